import type { Attributes } from "../../definition/attribute.js";
import type { Query } from "../../definition/data-source.js";
import type { Operation } from "../../definition/operation.js";
import { refreshState } from "../lifecycle/refresh.js";
import { withDigests } from "../values/digest.js";
import type { ObjectValue } from "../values/value.js";

/** The result has the filters among its query parameters. */
export function filtered(operation: Operation, { filters = {} }: Query): Operation {
  const set = Object.entries(filters).map(([name, { wire }]) => [wire || name, name] as const);
  return { ...operation, query: { ...operation.query, ...Object.fromEntries(set) } };
}

/** The state holds a decoded reply with digests in place of write-only content. */
export function stateOf(attributes: Attributes, decoded: ObjectValue): ObjectValue {
  return refreshState(attributes, null, withDigests(attributes, decoded)).value;
}
