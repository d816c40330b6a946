import { isWritable } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import type { Operations } from "../../definition/operation.js";
import { own, pick } from "../../definition/records.js";
import { type Call, warning } from "../base/errors.js";
import { ApiError } from "../http/reply.js";
import type { Change } from "../lifecycle/remote.js";
import { isZero } from "../values/equality.js";
import { OPEN, type Secrecy, secrecyOf } from "../values/secrecy.js";
import { elementsOf, entriesOf, member, type ObjectValue, type Value } from "../values/value.js";
import { isSent } from "../wire/encode.js";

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

/** A whole update may erase what the server made and no read shows. If so, the user is warned. */
export function wouldErase(
  attributes: Attributes,
  { update, send, writes }: Operations,
  change: Change,
  held: ObjectValue,
  call: Call,
): boolean {
  if (update?.jsonPatch || send === "changed") return false;
  const inBody = pick(attributes, (name) => !own(writes, name));
  const type = { kind: "object", attributes: inBody } as const;
  const names = [...new Set(unshownOmissions(type, change.desired(held), held, OPEN))].join(", ");
  if (names === "") return false;
  const detail = `The create ignored a value, so the next plan has an update. That replaces the whole object, and the API does not show ${names}. Configure it first, or the server may erase it.`;
  call.report(warning("This update may erase values", detail));
  return true;
}

/** The desired value lacks these inputs, at any depth, and the read does not show them. */
function unshownOmissions(
  type: Type,
  desired: Value | undefined,
  held: Value | undefined,
  outer: Secrecy,
): string[] {
  if (type.kind === "list")
    return elementsOf(desired).flatMap((one, index) =>
      unshownOmissions(type.element, one, elementsOf(held)[index], outer),
    );
  if (type.kind === "map")
    return entriesOf(desired).flatMap(([key, one]) =>
      unshownOmissions(type.element, one, member(held, key), outer),
    );
  if (type.kind !== "object" || desired === null) return [];
  return Object.entries(type.attributes).flatMap(([name, attribute]) => {
    if (!isWritable(attribute) || !isSent(attribute, "update")) return [];
    const [value, shown] = [member(desired, name), member(held, name)] as const;
    const secrecy = secrecyOf(attribute, outer);
    if (value !== undefined)
      return unshownOmissions(attribute.type, value, shown, secrecy).map((one) => `${name}.${one}`);
    const isMasked = secrecy.masked && (shown ?? null) !== null;
    const isUnshown = attribute.returned === false || secrecy.sensitive || isMasked;
    return isUnshown && !attribute.variant ? [name] : [];
  });
}

/** The object was created all the same. Any failure but the update's own refusal is thrown on. */
export function warnOfRefusal(error: unknown, names: ReadonlySet<string>, call: Call): void {
  if (!(error instanceof ApiError)) throw error;
  const { isInDoubt, label } = error.reply;
  if (isInDoubt || label.startsWith("GET ")) throw error;
  const detail = `The create ignored ${[...names].join(", ")}, so an update followed.\n\n${error.detail}`;
  call.report(warning(error.summary, detail));
}
