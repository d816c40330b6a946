import type { Attributes, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import {
  canonicalJson,
  elementsOf,
  entriesOf,
  hasMaskForm,
  isList,
  isObject,
  isZero,
  type Json,
  member,
  showPath,
  showValue,
  type Value,
} from "../../runtime/values/index.js";
import { isUnreadable } from "../sandbox/rewrite.js";
import type { EnginePlanChange } from "./workspace.js";

export interface ValueDifference {
  readonly path: Path;
  /** The text reads `path: before -> after`, without secrets. */
  readonly text: string;
  /** No read gives this value, so it differs after any import. */
  readonly unreadable: boolean;
  /** The value is an ordered set in another order, which a plan shows only beside a real change. */
  readonly isReorder: boolean;
}

interface Sides {
  readonly before: Value;
  readonly after: Value;
  readonly unknown: Value;
}

interface DifferencePosition {
  readonly path: Path;
  readonly sensitive: boolean;
  readonly unreadable: boolean;
}

/** The result holds the known values that a plan changes. */
export function differences(attributes: Attributes, change: EnginePlanChange): ValueDifference[] {
  const sides = { before: change.before, after: change.after, unknown: change.after_unknown };
  const root = { path: [], sensitive: false, unreadable: false };
  return walk({ kind: "object", attributes }, sides, root);
}

function below(sides: Sides, key: string | number): Sides {
  const at = (value: Value): Value =>
    (typeof key === "number" ? elementsOf(value)[key] : member(value, key)) ?? null;
  return { before: at(sides.before), after: at(sides.after), unknown: at(sides.unknown) };
}

function walk(type: Type, sides: Sides, position: DifferencePosition): ValueDifference[] {
  const { before, after, unknown } = sides;
  if (unknown === true || canonicalJson(before as Json) === canonicalJson(after as Json)) return [];
  if (type.kind === "object" && isObject(after)) {
    return Object.entries(type.attributes).flatMap(([name, attribute]) =>
      walk(attribute.type, below(sides, name), {
        path: [...position.path, name],
        sensitive: position.sensitive || attribute.sensitive === true,
        unreadable: position.unreadable || isUnreadable(attribute, type.attributes),
      }),
    );
  }
  if (type.kind === "list" || type.kind === "map") {
    const keys = sharedKeys(before, after);
    const isShownWhole = position.sensitive || (isList(after) && type.element.kind !== "object");
    if (keys && !isShownWhole) {
      return keys.flatMap((key) =>
        walk(type.element, below(sides, key), { ...position, path: [...position.path, key] }),
      );
    }
  }
  const shown = (value: Value): string => show(type, value, position.sensitive);
  const isHidden = position.sensitive && (before === null || before === "" || hasMaskForm(before));
  // A server may leave a zero out, and the engine takes no null for a configured value.
  const isOmittedZero = before === null && after !== null && isZero(type, after, undefined);
  const text = `${showPath(position.path)}: ${shown(before)} -> ${shown(after)}`;
  const sorted = (list: Value): string =>
    elementsOf(list)
      .map((one) => canonicalJson(one as Json))
      .sort()
      .join();
  const isSet =
    type.kind === "list" && type.identity !== undefined && isList(before) && isList(after);
  const isReorder = isSet && sorted(before) === sorted(after);
  const unreadable = position.unreadable || isHidden || isOmittedZero;
  return [{ path: position.path, text, unreadable, isReorder }];
}

/** The engine holds a list that is shown as a map as an object. */
function show(type: Type, value: Value, sensitive: boolean): string {
  const asMap = type.kind === "list" && isObject(value);
  return showValue(asMap ? { kind: "map", element: type.element } : type, value, sensitive);
}

/** The result is undefined unless both have the same members. */
function sharedKeys(before: Value, after: Value): (string | number)[] | undefined {
  const keysOf = (value: Value): (string | number)[] =>
    isList(value) ? [...value.keys()] : entriesOf(value).map(([key]) => key);
  const [left, right] = [keysOf(before), keysOf(after)];
  const isSame = before !== null && after !== null && left.join("\n") === right.join("\n");
  return isSame ? left : undefined;
}
