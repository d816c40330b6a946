import { saysCreate } from "../operations/intent.js";
import type { ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";

// A create that does not tell the new object's key leaves that object behind, outside the state.

/** This says whether a reply that the spec does not describe is likely to tell the key all the same. */
export function mayTellUndescribed(
  { reader }: SpecContext,
  { create, listed, lookup, ref }: ResourceCandidate,
  key: string,
): boolean {
  if (!create || ref.node !== undefined || reader.edition < 2) return true;
  // A task names what it made, and a lookup finds it.
  if (lookup ?? create.statuses.includes("202")) return true;
  if (!soundsLikeId(key) || create.statuses.includes("204")) return false;
  // A 201 has a Location, if there is a URL that reads the object.
  return create.reply !== undefined || (create.statuses.includes("201") && !listed);
}

/** Where the spec shows no id at all, only a reply that it shows to wrap an object is trusted to hold one. */
export function mayHideId({ reader }: SpecContext, candidate: ResourceCandidate): boolean {
  if (candidate.ref.node !== undefined || reader.edition < 2) return true;
  return fieldsOf(reader, candidate.create?.reply?.schema).size > 0;
}

/** This gives the name by which the collection can be searched for a new object, if there is one. */
export function searchableName(
  { reader, operations }: SpecContext,
  { create }: ResourceCandidate,
  { created }: ObjectFields,
): string | undefined {
  if (!create || !saysCreate(create)) return undefined;
  const list = operations.at("GET", create.template.segments);
  const shown = fieldsOf(reader, unwrapList(reader, list?.reply?.schema)?.schema);
  return [...created.request.keys()].find((wire) => /^name$/i.test(wire) && shown.has(wire));
}
