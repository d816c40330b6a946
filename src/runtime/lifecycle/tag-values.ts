import type { Type } from "../../definition/attribute.js";
import { elementsOf, entriesOf, hasUnknown, isList, UNKNOWN, type Value } from "../values/value.js";

/** Tags are keyed in the same way in both forms: in a list, each is its own key. */
export type Tags = ReadonlyMap<string, Value>;

export function tagsOf(value: Value | undefined): Tags {
  const texts = elementsOf(value).filter((one) => typeof one === "string");
  return new Map(isList(value) ? texts.map((text) => [text, text]) : entriesOf(value));
}

export function tagsValue({ kind }: Type, tags: Tags): Value {
  return kind === "list" ? [...tags.values()] : Object.fromEntries(tags);
}

export function tagsWhere(tags: Tags, test: (key: string, value: Value) => boolean): Tags {
  return new Map([...tags].filter(([key, value]) => test(key, value)));
}

/** While this holds, nothing says which tags the value has. */
export function hasUnknownKeys(value: Value | undefined): boolean {
  return value === UNKNOWN || (isList(value) && hasUnknown(value));
}
