import type { ApiClient } from "../http/types.js";
import { HttpRemote } from "../remote/http-remote.js";
import { ResourceApi } from "../calls/resource-api.js";
import type { Call } from "../base/errors.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { keyOf } from "../values/fingerprint.js";
import { isList, isObject, type ObjectValue, type Value } from "../values/value.js";
import type { Kind } from "../../definition/versioning.js";

/** A kind together with its attribute in the parent. */
export interface TypedKind extends Kind {
  readonly name: string;
  readonly type: Type;
}

export function childAttributes({ type }: TypedKind): Attributes {
  const child = type.kind === "list" ? type.element : type;
  return child.kind === "object" ? child.attributes : {};
}

/** A kind's value as a list, which for a singleton has one child or none. */
export function childrenIn(value: Value | undefined): ObjectValue[] {
  if (isList(value)) return value.filter(isObject);
  return isObject(value) ? [value] : [];
}

/** Such a child's key holds the key of the child above it, and no version lists it. */
export function isBelowAnother({ type, list }: TypedKind): boolean {
  return !list && type.kind === "list" && (type.identity?.keys.length ?? 0) > 1;
}

export function childRemote(kind: TypedKind, client: () => ApiClient): HttpRemote {
  return new HttpRemote(childAttributes(kind), kind.operations, client);
}

/** A kind's children in one version. Where they cannot be listed, those of `expected` that exist. */
export async function readKind(
  kind: TypedKind,
  client: () => ApiClient,
  expected: readonly ObjectValue[],
  call: Call,
): Promise<Value> {
  const { type, list, operations } = kind;
  const remote = childRemote(kind, client);
  if (type.kind !== "list") return remote.read({}, call);
  const api = new ResourceApi(childAttributes(kind), client, operations.gone);
  const listed = list && (await api.list(list, {}, call));
  if (listed && !kind.summarised) return listed;
  const byKey = new Map(
    (listed ?? expected).map((child) => [keyOf(type, child, undefined), child]),
  );
  byKey.delete(undefined);
  const reads = [...byKey.values()].map(async (child) => {
    const observed = await remote.read(child, call);
    const address = Object.entries(child).filter(([name]) => remote.address.includes(name));
    return observed && { ...Object.fromEntries(address), ...observed };
  });
  return (await Promise.all(reads)).filter((child) => child !== null);
}
