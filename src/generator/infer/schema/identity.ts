import { hasAttribute } from "../../../definition/attribute-facts.js";
import type { Identity } from "../../../definition/attribute.js";
import { unusableKeys } from "../../diagnostics/schema-codes.js";
import { specNameOf } from "../attribute-edits.js";
import { finishType } from "../finish.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { SchemaContext } from "./context.js";
import { foreignKeysOf, setFormatOf } from "./foreign-keys.js";
import { identifyingKeys } from "./extensions.js";
import {
  extensionsOf,
  hasInput,
  leadOf,
  schemasOf,
  type BodySchemas,
  type ValueSchemas,
} from "./value-schemas.js";

const EXTENSION = "x-identifying-keys";

export interface DeclaredKeys extends Identity {
  /** The spec has this keyword, and no `x-identifying-keys`. */
  readonly impliedBy?: string | undefined;
  readonly pointer: string;
}

/**
 * The extension may be on an array or on its items. Items that are arrays keep theirs. Once the
 * elements' type is known, another tool's keys count only if a state holds them all.
 */
export function keysOf(
  context: SchemaContext,
  list: ValueSchemas,
  element: BodySchemas,
  type?: InferredType,
): DeclaredKeys | undefined {
  if (leadOf(list).type !== "array") return undefined;
  const onItems = leadOf(element).type === "array" ? [] : extensionsOf(element, EXTENSION);
  const onList = extensionsOf(list, EXTENSION);
  const format = onList.length === 0 && setFormatOf(context.reader, schemasOf(list));
  if (format)
    return {
      keys: [],
      as: "set",
      extra: "drift",
      pointer: format.pointer,
      impliedBy: "format: set",
    };
  const [ref] = [...onList, ...onItems];
  const value = ref && context.check(identifyingKeys, ref);
  if (!ref) {
    const foreign = foreignKeysOf(context.reader, list, element);
    if (type?.kind === "object" && !foreign?.keys.every((key) => isInState(type, key)))
      return undefined;
    return foreign && { ...foreign, as: "list", extra: "drift", pointer: leadOf(list).pointer };
  }
  if (!value) return undefined;
  const {
    keys = [],
    as = "list",
    extra = "drift",
  } = Array.isArray(value) ? { keys: value } : value;
  return { keys, as, extra, pointer: ref.pointer };
}

/** An attribute that is no array takes no keys, but an object's schema may serve as items elsewhere. */
export function refuseKeys(
  context: SchemaContext,
  schemas: ValueSchemas,
  type: InferredType,
): void {
  const shared = type.kind === "object" || type.kind === "json";
  if (schemasOf(schemas).some((schema) => schema.type === "array")) return;
  for (const { pointer } of extensionsOf(schemas, EXTENSION)) {
    const owner = pointer.slice(0, pointer.lastIndexOf("/"));
    if (shared && owner !== schemas.override?.pointer && !/\/properties\/[^/]+$/.test(owner))
      continue;
    const remedy = "Put it on an array or on its items.";
    context.report(
      unusableKeys,
      { path: schemas.path, problem: "it is no array", remedy },
      pointer,
    );
  }
}

export function identityOf(
  context: SchemaContext,
  schemas: ValueSchemas,
  declared: DeclaredKeys,
  element: InferredType,
): Identity | undefined {
  const { as, extra, pointer, impliedBy: extension } = declared;
  const refuse = (problem: string, remedy: string): void => {
    context.report(unusableKeys, { extension, path: schemas.path, problem, remedy }, pointer);
  };
  if (declared.keys.length > 0 && element.kind !== "object") {
    refuse("its elements have no fields", "Use [] to identify them by their value.");
    return undefined;
  }
  const chains = [...new Set(declared.keys)].map((key) =>
    findKey(element, key, (known) => {
      context.reportUnknownField(EXTENSION, key, known, pointer);
    }),
  );
  if (!chains.every((chain) => chain !== undefined)) return undefined;
  if (chains.flat().some(({ options }) => options.writeOnly)) {
    refuse("a key has the rule sha256, so the state does not hold it", "Choose another key.");
  }
  if (as === "set" && hasAttribute(finishType(element), ({ writeOnly }) => writeOnly === true)) {
    refuse("Terraform allows no write-only attribute in a set", "Use as: list or as: map.");
  }
  const [key, ...more] = chains.flat();
  const written = key?.mode !== "computed" || !hasInput(schemas);
  if (as === "map" && (more.length > 0 || key?.type.kind !== "string" || !written)) {
    refuse("a map needs one key, a string field that the author writes", "Use as: list.");
  }
  return { keys: chains.map((chain) => chain.map(({ name }) => name).join(".")), as, extra };
}

function isInState(element: InferredType, key: string): boolean {
  return findKey(element, key)?.every(({ options }) => !options.writeOnly) ?? false;
}

/** The result has each attribute along the dotted wire path. A literal name is tried first. */
function findKey(
  element: InferredType,
  key: string,
  onUnknown?: (known: string[]) => void,
): InferredAttribute[] | undefined {
  const chain: InferredAttribute[] = [];
  for (let rest = key, type = element; ;) {
    const fields = (type.kind === "object" ? type.attributes : []).filter(
      ({ mode, options }) => mode !== "carried" && !options.inline && !options.digestOf,
    );
    const whole = fields.find((field) => specNameOf(field) === rest);
    if (whole) return [...chain, whole];
    const next = fields.find(
      (field) => field.type.kind === "object" && rest.startsWith(`${specNameOf(field)}.`),
    );
    if (!next) {
      const head = key.slice(0, key.length - rest.length);
      onUnknown?.(fields.map((field) => head + specNameOf(field)));
      return undefined;
    }
    chain.push(next);
    rest = rest.slice(specNameOf(next).length + 1);
    type = next.type;
  }
}
