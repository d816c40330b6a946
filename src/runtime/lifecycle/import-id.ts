import { PLACEHOLDER, placeholdersIn } from "../../definition/address.js";
import { attributeAt, isSecretPart } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { ProviderError } from "../base/errors.js";
import { fromFlatText, toFlatText } from "../values/flat-text.js";
import { shortDigest } from "../values/secrecy.js";
import { isScalar, member, type ObjectValue, valueAt, withValueAt } from "../values/value.js";
import { formatId, parseId } from "./id-format.js";
import { withAddress } from "./location.js";
import type { ManagedResource } from "./types.js";

/** An object that needs no id to be found has this one. Its import takes any id. */
const SINGLETON_ID = "singleton";

/** The result is undefined while a part of the address is null or unknown. */
export function formatImportId(address: readonly string[], state: ObjectValue): string | undefined {
  const parts = address.map((name) => toFlatText(valueAt(state, name)));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const escaped = parts.map((part) => part.replace(/\/|%(?=2F|25)/gi, encodeURIComponent));
  return address.length === 0 ? SINGLETON_ID : escaped.join("/");
}

/** An object can be found once each part of its address is known. */
export function isFindable(address: readonly string[], state: ObjectValue): boolean {
  return formatImportId(address, state) !== undefined;
}

/** The engines print every id, so a digest takes the place of each secret. */
export function shownImportId(
  attributes: Attributes,
  address: readonly string[],
  state: ObjectValue,
): string | undefined {
  const format = attributes[importIdAttribute(attributes) ?? ""]?.idFormat;
  const shown = (format === undefined ? address : placeholdersIn(format))
    .filter((name) => isSecretPart(attributes, name))
    .reduce((object, name) => {
      const part = toFlatText(valueAt(object, name));
      if (part === undefined) return object;
      return withValueAt(object, name, `sha256:${shortDigest(part)}`);
    }, state);
  return format === undefined ? formatImportId(address, shown) : formatId(format, shown);
}

/** Other resources may refer to the id that another provider stored, so it stays while it can. */
export function lastingId(
  attributes: Attributes,
  address: readonly string[],
  before: ObjectValue,
  after: ObjectValue,
): ObjectValue {
  const name = importIdAttribute(attributes);
  const id = name === undefined ? undefined : member(before, name);
  const isInPlace = formatImportId(address, before) === formatImportId(address, after);
  const isOpen = !address.some((part) => isSecretPart(attributes, part));
  return name !== undefined && isScalar(id) && isInPlace && isOpen ? { [name]: id } : {};
}

/** A state that another provider wrote may hold a part of the address only inside its id. */
export function withAddressFromId(
  attributes: Attributes,
  address: readonly string[],
  state: ObjectValue,
): ObjectValue {
  const name = importIdAttribute(attributes) ?? "";
  const id = member(state, name);
  if (typeof id !== "string" || isFindable(address, state)) return state;
  const format = attributes[name]?.idFormat ?? address.map((part) => `{${part}}`).join("/");
  // A known part may hold the separator, so it is no placeholder.
  const rest = format.replace(PLACEHOLDER, (placeholder, part: string) => {
    const known = valueAt(state, part);
    return isScalar(known) && id.includes(String(known)) && !/[{}]/.test(String(known))
      ? String(known)
      : placeholder;
  });
  return withAddress(withAddress(state, address, parseId(attributes, rest, id)), address, state);
}

/** An id in one of the resource's own formats becomes the usual one. */
export function usualImportId(
  { schema, address = [], scope }: ManagedResource,
  id: string,
): string {
  const { attributes, importIds = [] } = schema;
  const parts = importIds.map((format) => parseId(attributes, format, id)).find(Boolean);
  if (parts) return scopedImportId(address, scope, parts) ?? id;
  if (importIds.length === 0 || id.split("/").length === address.length) return id;
  throw new ProviderError("Invalid import id", `Write the id as ${importIds.join(" or ")}.`);
}

/** The parts of the scope follow the address, up to the last one that is set. */
function scopedAddress(
  address: readonly string[],
  scope: readonly string[] = [],
  state: ObjectValue = {},
): string[] {
  const end = scope.findLastIndex((name) => isScalar(valueAt(state, name)));
  return [...address, ...scope.slice(0, end + 1)];
}

/** This id imports the object. An unset part of its scope is empty. */
export function scopedImportId(
  address: readonly string[],
  scope: readonly string[] | undefined,
  state: ObjectValue,
): string | undefined {
  const unset = (scope ?? []).filter((name) => !isScalar(valueAt(state, name)));
  const filled = unset.reduce((object, name) => withValueAt(object, name, ""), state);
  return formatImportId(scopedAddress(address, scope, state), filled);
}

/** In an import id, the parts of `scope` may follow those of the address. */
export function parseImportId(
  attributes: Attributes,
  address: readonly string[],
  id: string,
  scope: readonly string[] = [],
): ObjectValue {
  const names = [...address, ...scope];
  const parts = names.length === 1 ? [id] : id.split("/");
  const form = address.join("/") + scope.map((name) => `[/${name}]`).join("");
  const refuse = (problem: string): ProviderError =>
    new ProviderError(
      "Invalid import id",
      `The id ${problem}. Write ${form}, with %2F for a / inside a value.`,
    );
  const isWhole = address.every((_, index) => parts[index]) && parts.length <= names.length;
  if (address.length > 0 && !isWhole) {
    throw refuse(`does not have ${String(address.length)} non-empty parts`);
  }
  return names.reduce<ObjectValue>((object, name, index) => {
    const text = (parts[index] ?? "").replace(/%2F|%25/gi, decodeURIComponent);
    if (text === "" || (address.length === 0 && id === SINGLETON_ID)) return object;
    const type = attributeAt(attributes, name)?.type;
    const value = type && fromFlatText(type, text);
    if (value === undefined) throw refuse(`has no ${type?.kind ?? "value"} for ${name}`);
    return withValueAt(object, name, value);
  }, {});
}

export function importIdAttribute(attributes: Attributes): string | undefined {
  return Object.keys(attributes).find((name) => attributes[name]?.importId);
}

/** An object without an attribute for the import id stays as it is. */
export function withImportId(
  attributes: Attributes,
  address: readonly string[],
  object: ObjectValue,
  state: ObjectValue = object,
): ObjectValue {
  const name = importIdAttribute(attributes);
  return name === undefined
    ? object
    : { ...object, [name]: shownImportId(attributes, address, state) ?? null };
}
