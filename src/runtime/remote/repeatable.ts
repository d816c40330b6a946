import { addressOf } from "../../definition/address.js";
import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation, Operations } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { isFindable, shownImportId } from "../lifecycle/import-id.js";
import { type Call, codedError, ProviderError, warning } from "../base/errors.js";
import { sameScalar } from "../values/equality.js";
import { isScalar, type ObjectValue } from "../values/value.js";
import { isSent } from "../wire/encode.js";
import { intercepted } from "../calls/intercepted.js";
import { isGarbled, notJson } from "../http/reply.js";
import type { ResourceApi } from "../calls/resource-api.js";
import type { Write } from "./steps.js";

/** An update sets fields to fixed values, whatever its method. A JSON Patch may move or append. */
export function repeatableUpdate(update: Operation): Operation {
  return { idempotent: update.jsonPatch !== true, ...update };
}

/**
 * A create is harmless to repeat only as a PUT to the object's own address. Where the configuration
 * is enough to find the object, a read tells whether a create whose reply was lost took effect.
 */
export function repeatableCreate(
  api: ResourceApi,
  { create, read, lookup }: Operations & { readonly create: Operation },
  write: Write,
  call: Call,
): Operation {
  const finder = [read, lookup].find(
    (one) => one && isFindable(addressOf(api.attributes, one), write.at),
  );
  const wasApplied = finder && (() => confirm(api, { create, read, finder }, write, call));
  const idempotent = create.method === "PUT" && create.path === read.path && !read.find;

  return intercepted({ idempotent, ...create }, async (request, _, send) => {
    const reply = await send({ ...request, wasApplied });
    const isNeeded = finder !== read && reply.status < 300 && reply.headers.location === undefined;
    if (!isNeeded || !isGarbled(reply) || (await wasApplied?.())) return reply;
    throw notJson(
      reply,
      "The object may exist and is not in the state: if it does, import it.",
      "unknown",
    );
  });
}

/** If the object is there, its address is recorded. */
async function confirm(
  api: ResourceApi,
  { create, read, finder }: Record<"create" | "read" | "finder", Operation>,
  { at, desired, record }: Write,
  call: Call,
): Promise<boolean> {
  const lost = `The reply to ${create.method} ${create.path} was lost`;
  const name = `"${shownImportId(api.attributes, addressOf(api.attributes, finder), at) ?? ""}"`;
  const found = await api.read(finder, at, call).catch((error: unknown) => {
    if (!(error instanceof ProviderError)) throw error;
    const doubt = `${lost}, so ${name} may exist: if it does, import it.`;
    throw error.withDetail(`${doubt} ${error.detail}`, "unknown");
  });
  if (!found) return false;
  const others = differences(api.attributes, desired, found);
  if (others.length > 0) {
    const detail = `${lost}. ${name} exists, but differs from what was sent in ${others.join(", ")}. If it is yours, import it.`;
    throw codedError("not-ours", "The object may be somebody else's", detail, "unknown");
  }
  if (finder !== read) record(found);
  const detail = `${lost}. ${name} exists with the values that were sent, and is now in the state. What only that reply holds, such as a generated secret, ismissing.`;
  call.report(warning("A create was confirmed by a read", detail));
  return true;
}

/** Only top-level scalars that were sent, and that a read shows, are compared. */
function differences(attributes: Attributes, sent: ObjectValue, found: ObjectValue): string[] {
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const { type, sensitive, returned = true } = attribute;
    const [ours, theirs] = [own(sent, name), own(found, name)];
    if (sensitive || !returned || !isSent(attribute, "create") || !isScalarType(type)) return [];
    const differs =
      isScalar(ours) && isScalar(theirs) && !sameScalar(type, ours, theirs, undefined);
    return differs ? [name] : [];
  });
}
