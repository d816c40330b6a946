import type { Attributes } from "../../definition/attribute.js";
import type { Operations } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { ApiError } from "../http/reply.js";
import type { Change } from "../lifecycle/remote.js";
import { isZero } from "../values/equality.js";
import { member, type ObjectValue } from "../values/value.js";

// A spec often gives the create every field, although the server heeds some only in an update.

/** A configured value was ignored, and not respelt, if the server holds nothing or another fixed choice. */
export function ignoredByCreate(
  attributes: Attributes,
  { create, update }: Operations,
  change: Change,
  held: ObjectValue,
): string[] {
  if (!update || (update.method === create?.method && update.path === create.path)) return [];
  return change.unmet(held).filter((name) => {
    const { type, forceNew } = own(attributes, name) ?? {};
    if (!type || forceNew) return false;
    const isChoice = type.kind === "bool" || (type.kind === "string" && type.enum !== undefined);
    return isChoice || isZero(type, member(held, name) ?? null, undefined);
  });
}

/** The object was created all the same, and the check of the result names what it lacks. */
export function unlessRefused(error: unknown): void {
  if (!(error instanceof ApiError) || error.reply.isInDoubt) throw error;
}
