import type { Path } from "../../../definition/json.js";
import { isGeneric } from "../../../definition/words.js";
import { attributeName } from "../schema/index.js";
import { creatorOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { isScalar } from "./fields.js";
import { referenceIn, soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { nounOf } from "./resource-name.js";

const LINK =
  /(^|_)(member|membership|collaborator|participant|follower|watcher|assignee|assignment|subscriber|link|favou?rite)$/;
const SAYS_WHOSE =
  /^(?:the |an? )?(?:id of (?:the |an? )?(\w+)|(\w+)(?:'s)?[ _]id)(?: to \w+)?\W*$/i;

export interface MemberKey {
  /** The create request holds it here. The path is empty for the whole body. */
  readonly path: Path;
  readonly readFrom?: Path;
}

/**
 * A create may only link an object that exists. Any id in the reply may be the link's own, so the
 * parameter is what was sent.
 */
export function memberKey(
  { reader }: SpecContext,
  candidate: ResourceCandidate,
  { read, created }: ObjectFields,
  parameter: string,
): MemberKey | undefined {
  const creator = creatorOf(candidate);
  if (!creator?.body?.schema) return undefined;
  const { type, required } = reader.flatten(creator.body.schema);
  const word = attributeName(parameter);
  if (type === "string" || type === "integer") {
    const said = attributeName(creator.description ?? "").split("_");
    const speaksOfKey = said.includes("id") || said.includes(word);
    const isUntold = !creator.reply && !creator.repliesWithLocation;
    return speaksOfKey && isUntold && !candidate.update && !candidate.listed
      ? { path: [] }
      : undefined;
  }
  const target = reader.edition >= 2 ? describedTarget(candidate, parameter) : undefined;
  const linked = [...created.request.keys()].find((name) => attributeName(name) === target);
  if (linked !== undefined && (created.request.size === 1 || required.has(linked))) {
    const readFrom = read.has(linked) ? undefined : referenceIn(reader, linked, read);
    if (readFrom || read.has(linked) || !candidate.listed) return { path: [linked], readFrom };
  }
  const hasNoId = [...read.keys(), ...created.reply.keys()].every((name) => !soundsLikeId(name));
  const [bare] =
    [...created.request].find(
      ([name, one]) =>
        `${attributeName(name)}_id` === word && required.has(name) && isScalar(reader, one),
    ) ?? [];
  if (reader.edition >= 2 && hasNoId && bare && read.has(bare)) return { path: [bare] };
  const sent = [...created.request.keys()].find((name) => attributeName(name) === word);
  if (sent === undefined || read.has(sent) || !soundsLikeId(word) || isGeneric(word)) {
    return undefined;
  }
  if (created.request.size > 1 && !required.has(sent)) return undefined;
  const readFrom = referenceIn(reader, sent, read);
  // A list can only be searched for what its elements show.
  return candidate.listed && !readFrom ? undefined : { path: [sent], readFrom };
}

/** A link's `{id}` may be its own or its target's. "The id of the user" gives `user_id`. */
function describedTarget(
  { item, read, delete: remove }: ResourceCandidate,
  parameter: string,
): string | undefined {
  const noun = nounOf(item);
  if (!LINK.test(noun)) return undefined;
  const { description = "" } =
    (remove ?? read).parameters.find((one) => one.in === "path" && one.name === parameter) ?? {};
  const [, after, before] = SAYS_WHOSE.exec(description) ?? [];
  const whose = (after ?? before)?.toLowerCase();
  // The description of a parent's id is often copied to all the ids below it.
  const isInPath = item.segments.some(({ text }) => whose && text.toLowerCase().includes(whose));
  return whose === undefined || isInPath ? undefined : `${whose}_id`;
}
