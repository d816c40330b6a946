import type { Attributes } from "../../definition/attribute.js";
import type { Query } from "../../definition/data-source.js";
import type { Operation } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { refreshState } from "../lifecycle/refresh.js";
import { withDigests } from "../values/digest.js";
import { isList, isScalar, type ObjectValue } from "../values/value.js";

/** The result carries the filters that the configuration sets. */
export function filtered(operation: Operation, query: Query, config: ObjectValue): Operation {
  const set = Object.entries(query.filters ?? {}).flatMap(([name, { wire }]) => {
    const given = own(config, name);
    const texts = (isList(given) ? given : [given]).filter(isScalar).map(String);
    const separator = own(query.separators, name);
    const values = separator === undefined ? texts : [texts.join(separator)];
    return texts.length > 0 ? [[wire || name, { values }] as const] : [];
  });
  return { ...operation, query: { ...operation.query, ...Object.fromEntries(set) } };
}

/** The state holds a decoded reply with digests in place of write-only content. */
export function stateOf(attributes: Attributes, decoded: ObjectValue): ObjectValue {
  return refreshState(attributes, null, withDigests(attributes, decoded)).value;
}
