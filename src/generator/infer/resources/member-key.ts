import type { Path } from "../../../definition/json.js";
import { isGeneric } from "../../../definition/words.js";
import { attributeName } from "../schema/index.js";
import type { Context } from "./context.js";
import { creatorOf, type Draft } from "./draft.js";
import { referenceIn, soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";

export interface MemberKey {
  /** Where the create request holds it. Empty for the whole body. */
  readonly path: Path;
  readonly readFrom?: Path;
}

/**
 * The key of an object that exists, where create only links it. Any id in the reply may be the
 * link's own, so the parameter is what was sent.
 */
export function memberKey(
  { reader }: Context,
  draft: Draft,
  { read, created }: ObjectFields,
  parameter: string,
): MemberKey | undefined {
  const creator = creatorOf(draft);
  if (!creator?.body?.schema) return undefined;
  const { type, required } = reader.flatten(creator.body.schema);
  const word = attributeName(parameter);
  if (type === "string" || type === "integer") {
    const said = attributeName(creator.description ?? "").split("_");
    const speaksOfKey = said.includes("id") || said.includes(word);
    const isUntold = !creator.reply && !creator.repliesWithLocation;
    return speaksOfKey && isUntold && !draft.update && !draft.listed ? { path: [] } : undefined;
  }
  const sent = [...created.request.keys()].find((name) => attributeName(name) === word);
  if (sent === undefined || read.has(sent) || !soundsLikeId(word) || isGeneric(word)) {
    return undefined;
  }
  if (created.request.size > 1 && !required.has(sent)) return undefined;
  const readFrom = referenceIn(reader, sent, read);
  // A list can only be searched for what its elements show.
  return draft.listed && !readFrom ? undefined : { path: [sent], readFrom };
}
