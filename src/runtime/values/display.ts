import {
  attributeAt,
  comparedAttributes,
  hasGeneratedKey,
} from "../../definition/attribute-facts.js";
import type { ListType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import {
  elementsOf,
  entriesOf,
  isScalar,
  isSet,
  member,
  UNKNOWN,
  type Value,
  valueAt,
} from "./value.js";

const MAX_SHOWN = 200;
const SENSITIVE = "(sensitive value)";

function spell(type: Type, value: Value | undefined): string {
  if (value === null || value === undefined) return "null";
  if (value === UNKNOWN) return "(known after apply)";
  if (isScalar(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  if (type.kind === "list") {
    const shown = elementsOf(value).slice(0, MAX_SHOWN);
    return `[${shown.map((element) => spell(type.element, element)).join(", ")}]`;
  }
  const members =
    type.kind === "map"
      ? entriesOf(value).map(([key, one]) => `${JSON.stringify(key)} = ${spell(type.element, one)}`)
      : comparedAttributes(type.kind === "object" ? type.attributes : {})
          .filter(([name]) => isSet(value, name))
          .map(([name, attribute]) => {
            const text = attribute.sensitive
              ? SENSITIVE
              : spell(attribute.type, member(value, name));
            return `${name} = ${text}`;
          });
  return `{ ${members.join(", ")} }`;
}

/**
 * The value is shown as HCL, cut short, and without its sensitive parts. A provider shows only keys
 * with it, since any other value may have come from a sensitive variable.
 */
export function showValue(type: Type, value: Value | undefined, sensitive: boolean): string {
  const text = sensitive ? SENSITIVE : spell(type, value);
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** An element is named by the keys that its author wrote, or else by its position. */
export function showElement(
  type: ListType,
  value: Value | undefined,
  index: number,
  sensitive: boolean,
): string {
  const { element, identity } = type;
  const attributes = element.kind === "object" ? element.attributes : {};
  const written = hasGeneratedKey(type) ? [] : (identity?.keys ?? []);
  const keys = written.flatMap((key) => {
    const [attribute, part] = [attributeAt(attributes, key), valueAt(value, key)];
    if (sensitive || !attribute || attribute.sensitive || !isScalar(part)) return [];
    return [`${key} = ${showValue(attribute.type, part, false)}`];
  });
  return keys.length > 0 ? keys.join(", ") : `the element at ${String(index)}`;
}

export function showPath(path: Path): string {
  const steps = path.map((step) =>
    typeof step === "string" && /^[a-z_]\w*$/i.test(step)
      ? `.${step}`
      : `[${JSON.stringify(step)}]`,
  );
  return steps.join("").replace(/^\./, "");
}
