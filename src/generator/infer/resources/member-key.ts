import type { Path } from "../../../definition/json.js";
import { isGeneric } from "../../../definition/words.js";
import { attributeName } from "../schema/index.js";
import { creatorOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { referenceIn, soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";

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
  const sent = [...created.request.keys()].find((name) => attributeName(name) === word);
  if (sent === undefined || read.has(sent) || !soundsLikeId(word) || isGeneric(word)) {
    return undefined;
  }
  if (created.request.size > 1 && !required.has(sent)) return undefined;
  const readFrom = referenceIn(reader, sent, read);
  // A list can only be searched for what its elements show.
  return candidate.listed && !readFrom ? undefined : { path: [sent], readFrom };
}
