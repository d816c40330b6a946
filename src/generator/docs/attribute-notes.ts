import type { Attribute, ListType, NumberType, Type } from "../../definition/attribute.js";
import { someOf } from "../diagnostics/wording.js";
import { hclString } from "../samples/hcl.js";
import { code, inline, sentence } from "./markdown.js";

const MAX_LISTED_VALUES = 50;
const ORDER_NOTE =
  "Its order means nothing, and the state may keep another, so refer to an element by its key or value and never by index.";

export function literal(value: string | number | boolean): string {
  return code(typeof value === "string" ? hclString(value) : String(value));
}

/** The description comes first, and then a sentence for each thing that the schema adds. */
export function attributeNotes(attribute: Attribute): string[] {
  const { type, mode, description = "", forceNew, returned, insteadOf, versionOf } = attribute;
  const own = [sentence(inline(description)), ...shapeNotes(type)];
  if (mode === "computed") return own;
  const isUnseen =
    returned === false &&
    (attribute.wire !== false || mode === "required") &&
    (insteadOf ?? versionOf) === undefined;
  return [
    ...own,
    ...limits(type),
    defaultNote(attribute),
    ...relationNotes(attribute),
    forceNew ? replacementNote(attribute) : "",
    isUnseen ? "The API never returns it, so a change made elsewhere does not show." : "",
  ];
}

function replacementNote({ changedBy, directsCreate, guardsData }: Attribute): string {
  if (guardsData) return "A plan refuses to change it, since a new object would lack the data.";
  if (directsCreate) return "It is only an option of the create, so a plan refuses to change it.";
  return changedBy === undefined
    ? "Changing it replaces the resource."
    : `A plan refuses to change it. ${code(changedBy)} does that in place.`;
}

function relationNotes(attribute: Attribute): string[] {
  const note = (start: string, names: readonly string[] = [], end = ""): string =>
    names.length > 0 ? `${start} ${names.map((name) => code(name)).join(", ")}${end}.` : "";
  return [
    note("Exactly one of", attribute.exactlyOneOf, " must be set"),
    note("At least one of", attribute.atLeastOneOf, " must be set"),
    note("Conflicts with", attribute.conflictsWith),
    note("Must be set together with", attribute.requiredWith),
  ];
}

function defaultNote({ mode, default: value, impliesDefault }: Attribute): string {
  const isShown = mode === "optional" && value !== undefined && typeof value !== "object";
  return isShown ? `${impliesDefault ? "The" : "The API's"} default is ${literal(value)}.` : "";
}

function shapeNotes(type: Type): string[] {
  if (type.kind === "json") return ["JSON, as `jsonencode` writes it."];
  if (type.kind !== "list" || !type.identity) return [];
  const { as, keys } = type.identity;
  if (as === "map") return [`Each key is the element's ${code(keys.join())}.`];
  return as === "list" ? [ORDER_NOTE] : [];
}

function limits(type: Type): string[] {
  switch (type.kind) {
    case "string":
      if (type.enum) return [allowed(type.enum)];
      return [
        size(type.minLength, type.maxLength, "character"),
        type.pattern === undefined ? "" : `Must match ${code(type.pattern)}.`,
      ];
    case "number":
      return [type.enum ? allowed(type.enum) : range(type)];
    case "list":
    case "map": {
      const { minItems, maxItems } = type as Partial<ListType>;
      const each = limits(type.element).filter(Boolean).join(" ");
      return [size(minItems, maxItems, "element"), each && `Each element: ${each}`];
    }
    default:
      return [];
  }
}

function allowed(values: readonly (string | number)[]): string {
  return `${values.length === 1 ? "Must be" : "One of"} ${someOf(values.map(literal), MAX_LISTED_VALUES)}.`;
}

function size(min: number | undefined, max: number | undefined, noun: string): string {
  const unit = (max ?? min) === 1 ? noun : `${noun}s`;
  if (min === undefined) return max === undefined ? "" : `At most ${max} ${unit}.`;
  if (max === undefined) return `At least ${min} ${unit}.`;
  return min === max ? `Exactly ${min} ${unit}.` : `From ${min} to ${max} ${unit}.`;
}

function range({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: NumberType): string {
  const bounds = Object.entries({
    "at least": minimum,
    "more than": exclusiveMinimum,
    "at most": maximum,
    "less than": exclusiveMaximum,
  }).flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`]));
  return bounds.length > 0 ? `Must be ${bounds.join(" and ")}.` : "";
}
