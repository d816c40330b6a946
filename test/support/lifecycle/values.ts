import { mapRecord } from "../../../src/definition/records.js";
import { isScalarType, isWritable } from "../../../src/definition/attribute-facts.js";
import type { Attribute, Type } from "../../../src/definition/attribute.js";
import { Decimal } from "../../../src/runtime/values/decimal.js";
import * as v from "../../../src/runtime/values/value.js";
import { UNKNOWN, type Value } from "../../../src/runtime/values/value.js";
import { memberType } from "../engine-rules.js";
import type { Dice } from "./dice.js";
import { CONDITIONAL, SCALARS } from "./schemas.js";

// Few words, so that elements often look alike. The spellings in one group are equal.
const WORDS = ["ant", "bee", "cow", "doe", "elk"];
const CASELESS = WORDS.map((word) => [word, word.toUpperCase()]);
const SPELLINGS = new Map<Type, Value[][]>([
  [SCALARS.text, [...WORDS, "ANT"].map((word) => [word])],
  [SCALARS.caseless, CASELESS],
  [CONDITIONAL, CASELESS],
  [SCALARS.version, [["6", "6.0"], ["6.1", "6.1.0"], ["6.10"]]],
  [SCALARS.unset, [["", "none"], ["ant"], ["bee"]]],
  [SCALARS.empty, [[""], ["ant"], ["bee"]]],
  [SCALARS.choice, [["up"], ["down"]]],
  [SCALARS.count, ["0", "1", "2", "9007199254740993"].map((digits) => [Decimal.from(digits)])],
  [SCALARS.flag, [[true], [false]]],
  [SCALARS.document, [['{"a":1,"b":2}', '{ "b": 2, "a": 1.0 }'], ['{"a":1}'], ["[1]"]]],
]);

/** The spellings that mean the same as a scalar in `parent`. The first is the server's. */
export function synonyms(type: Type, value: Value, parent?: Value) {
  if (type === CONDITIONAL && v.member(parent, "way") !== "up") return [value];
  const has = (group: Value[]) =>
    group.some((one) => String(one as string) === String(value as string));
  return SPELLINGS.get(type)?.find(has) ?? [value];
}

export function randomValue(dice: Dice, type: Type): Value {
  if (isScalarType(type)) return dice.pick(dice.pick(SPELLINGS.get(type)!));
  if (type.kind === "object") {
    const variant = dice.pick(["one", "two"]);
    return mapRecord(type.attributes, (attribute, name) => {
      if (attribute.variant) return name === variant ? randomValue(dice, attribute.type) : null;
      const isSet = attribute.mode === "required" || (isWritable(attribute) && dice.chance(65));
      return isSet ? randomValue(dice, attribute.type) : null;
    });
  }
  const elements = Array.from({ length: dice.below(4) }, () => randomValue(dice, type.element));
  if (type.kind === "list") return elements;
  return Object.fromEntries(elements.map((one) => [dice.pick(["x", "y", "constructor"]), one]));
}

/** The same value in other words and, where it means nothing, another order. */
export function reworded(dice: Dice, type: Type, value: Value, parent?: Value): Value {
  if (value === null) return null;
  if (v.isObject(value)) {
    return mapRecord(value, (one, key) => reworded(dice, memberType(type, key), one, value));
  }
  if (type.kind !== "list") return dice.pick(synonyms(type, value, parent));
  const elements = v.elementsOf(value).map((one) => reworded(dice, type.element, one));
  return type.identity ? dice.shuffle(elements) : elements;
}

type Rewrite = (type: Type, value: Value, attribute?: Attribute) => Value;

/** Rewrites one writable part, at any depth. */
function rewriteOne(
  dice: Dice,
  type: Type,
  value: Value,
  rewrite: Rewrite,
  attribute?: Attribute,
): Value {
  const keys = v
    .entriesOf(value)
    .map(([key]) => key)
    .filter((key) => {
      const inner = type.kind === "object" ? type.attributes[key]! : undefined;
      return !inner || (isWritable(inner) && !(inner.variant && v.member(value, key) === null));
    });
  const count = v.isList(value) ? value.length : keys.length;
  if (count === 0 || (attribute !== ROOT && dice.chance(25)))
    return rewrite(type, value, attribute);
  if (type.kind === "list") {
    const chosen = dice.below(count);
    return v
      .elementsOf(value)
      .map((one, index) => (index === chosen ? rewriteOne(dice, type.element, one, rewrite) : one));
  }
  const key = dice.pick(keys);
  const inner = type.kind === "object" ? type.attributes[key] : undefined;
  const part = rewriteOne(dice, memberType(type, key), v.member(value, key)!, rewrite, inner);
  return { ...(value as v.ObjectValue), [key]: part };
}

const ROOT: Attribute = { type: SCALARS.text, mode: "required" };

/** One edit: a new value, a removal, an insertion or a move. It may change nothing. */
export function edited(dice: Dice, root: Type, whole: Value) {
  const edit: Rewrite = (type, value, attribute) => {
    if (attribute?.mode === "optional" && !attribute.variant && dice.chance(35)) return null;
    if (type.kind !== "list" || !v.isList(value)) return randomValue(dice, type);
    if (dice.chance(20)) return dice.shuffle(value);
    const elements = [...value];
    const added = dice.chance(50) ? [randomValue(dice, type.element)] : [];
    elements.splice(dice.below(value.length + 1), 1 - added.length, ...added);
    return elements;
  };
  return rewriteOne(dice, root, whole, edit, ROOT) as v.ObjectValue;
}

/** With one part unknown, as a plan sees a value that comes from another resource. */
export function withUnknown(dice: Dice, root: Type, whole: Value) {
  return asDecoded(
    root,
    whole,
    rewriteOne(dice, root, whole, () => UNKNOWN, ROOT),
  ) as v.ObjectValue;
}

/** In a list shown as a map, an unknown entry has a key, and an unknown key hides the map. */
function asDecoded(type: Type, known: Value | undefined, value: Value): Value {
  if (v.isObject(value)) {
    return mapRecord(value, (one, key) =>
      asDecoded(memberType(type, key), v.member(known, key), one),
    );
  }
  if (type.kind !== "list" || !v.isList(value)) return value;
  const isMap = type.identity?.as === "map";
  if (isMap && value.some((one) => v.member(one, "name") === UNKNOWN)) return UNKNOWN;
  return value.map((one, index) => {
    const element = v.elementsOf(known)[index];
    if (!isMap || one !== UNKNOWN) return asDecoded(type.element, element, one);
    return mapRecord(element as v.ObjectValue, (part, key) => (key === "name" ? part : UNKNOWN));
  });
}
