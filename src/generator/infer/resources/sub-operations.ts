import type { Path } from "../../../definition/json.js";
import { PLAIN_ID } from "../../../definition/words.js";
import { saysCreate, saysUpdate } from "../operations/intent.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import { operationsOf, type SeparateWrite } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrap } from "./envelope.js";
import { dotted, fieldsOf, inputsOf, isScalar, isUndescribed, overlap } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import { isStatedFor } from "./stated.js";

// Operations below an item, such as `…/actions/resize`, that change a field which the update cannot.

export const EDITS =
  /(^|_)(resize|rename|retype|relabel|(re)?scale|tune|update|edit|modify|change|set|(re)?configure|upgrade|extend|expand|grow|move|attach|assign)(_|$)/;
/** These verbs make another object, or start this one afresh. */
export const NO_EDITS =
  /(^|_)(clone|copy|duplicate|fork|snapshots?|backups?|rebuild|reinstall|restore|reset|test|validate|check|preview|search|add|remove|delete)(_|$)/;
/** What lies below the item may have such a field of its own. */
const ANY_OBJECTS_FIELD =
  /^(name|title|description|type|kind|status|state|value|enabled|url|data)$/;
const SETTLING_KEYS = ["write", "forceNew", "ignore", "computed", "constant"];

/** An operation takes one form of request, or several where its body is a union. */
interface RequestForm {
  readonly operation: SpecOperation;
  /** The verb is made of the path's words below the item, and of the constants. */
  readonly verb: string;
  readonly path: Path;
  readonly schema: SchemaRef;
  readonly constants: Readonly<Record<string, string>>;
}

/** An operation takes a field. `write` is absent where nothing shows that it is safe to call. */
export interface FieldOperation {
  readonly wire: string;
  readonly operation: SpecOperation;
  readonly field: string | false;
  readonly write?: SeparateWrite;
}

/** Each field that create takes and the update does not gets its best operation, if there is one. */
export function findFieldOperations(
  context: SpecContext,
  mapping: ResourceMapping,
): FieldOperation[] {
  const { candidate } = mapping;
  const { reader } = context;
  const used = operationsOf(candidate);
  const forms = context.operations
    .below(candidate.item)
    .filter(({ operation }) => !used.includes(operation) && !operation.deprecated)
    .flatMap(({ operation, words }) => formsOf(reader, mapping, operation, words));
  if (forms.length === 0) return [];
  return createOnlyFields(context, mapping)
    .filter(([wire]) => !isGivenInUrl(mapping, wire))
    .flatMap(([wire, schema]) => {
      const found = forms.flatMap((form) => fieldOperation(reader, mapping, form, wire, schema));
      return found.find(({ write }) => write) ?? found[0] ?? [];
    });
}

/** The create takes these fields, the update does not, and no author has said what then happens. */
export function createOnlyFields(
  context: SpecContext,
  mapping: ResourceMapping,
): [wire: string, schema: SchemaRef][] {
  const { candidate, bodies, object } = mapping;
  const { reader } = context;
  const { create, update } = candidate;
  if (!create || create === update) return [];
  if (update && isUndescribed(reader, bodies.update.request.schema)) return [];
  const updated = [...inputsOf(reader, bodies.update.request.schema).keys()].map(attributeName);
  const isSettled = (wire: string): boolean =>
    SETTLING_KEYS.some((key) => isStatedFor(context, mapping, wire, key));
  return [...object.created.request]
    .filter(([wire]) => !updated.includes(attributeName(wire)))
    .filter(([wire]) => !isSettled(wire) && !PLAIN_ID.test(attributeName(wire)));
}

/** URLs need such a field before any reply gives it. */
export function isGivenInUrl({ bindings }: ResourceMapping, wire: string): boolean {
  return [...bindings.byUse.values()].some(
    (binding) => binding.kind === "field" && binding.given && dotted(binding.path) === wire,
  );
}

/** The operation requires a parameter that the resource has no value for. */
export function needsMore(
  { edition }: SchemaReader,
  { candidate }: ResourceMapping,
  operation: SpecOperation,
): boolean {
  const known = [candidate.read, edition >= 2 ? candidate.delete : undefined]
    .flatMap(
      (one) => one?.parameters.filter((each) => each.required || one === candidate.read) ?? [],
    )
    .map((each) => attributeName(each.name));
  return operation.parameters.some(
    (each) => each.required && each.in !== "path" && !known.includes(attributeName(each.name)),
  );
}

export function hasSameType(reader: SchemaReader, one: SchemaRef, other: SchemaRef): boolean {
  const typeOf = (schema: SchemaRef): string | undefined =>
    reader.flatten(schema).type?.replace("integer", "number");
  return typeOf(one) === typeOf(other);
}

function formsOf(
  reader: SchemaReader,
  { candidate, object }: ResourceMapping,
  operation: SpecOperation,
  words: string,
): RequestForm[] {
  const body = operation.body?.schema;
  if (!body || operation.method === "GET" || operation.method === "DELETE") return [];
  const variants = reader.flatten(body).union?.variants.map(({ schema }) => schema) ?? [body];
  return variants.flatMap((variant) => {
    const hints = { noun: nounOf(candidate.item), known: object.all, isRequest: true };
    const { path, schema = variant } = unwrap(reader, variant, hints);
    const { properties, required } = reader.flatten(schema);
    const constants = [...properties].flatMap(([name, field]) => {
      const [value, ...others] = reader.flatten(field).enum ?? [];
      const isTag = required.has(name) && typeof value === "string" && others.length === 0;
      return isTag ? [[name, value] as const] : [];
    });
    const verb = snakeWords([words, ...path, ...constants.map(([, value]) => value)].join(" "));
    const form = { operation, verb, path, schema, constants: Object.fromEntries(constants) };
    return NO_EDITS.test(verb) ? [] : [form];
  });
}

function fieldOperation(
  reader: SchemaReader,
  mapping: ResourceMapping,
  { operation, verb, path, schema, constants }: RequestForm,
  wire: string,
  own: SchemaRef,
): FieldOperation[] {
  const { object } = mapping;
  const name = attributeName(wire);
  const isNamed = singular(verb) === singular(name);
  const fields = fieldsOf(reader, schema);
  const hasOwnType = (other: SchemaRef): boolean => hasSameType(reader, own, other);
  // The one field of `PATCH …/role` may be called `newRoleName`.
  const isSole = (each: string): boolean =>
    fields.size === 1 &&
    isScalar(reader, own) &&
    attributeName(each).includes(name) &&
    !soundsLikeId(each);
  const [sent] =
    [...fields].find(
      ([each, field]) =>
        ([name, `new_${name}`].includes(attributeName(each)) || (isNamed && isSole(each))) &&
        !Object.hasOwn(constants, each) &&
        hasOwnType(field),
    ) ?? [];
  const isAlike = overlap(fields, fieldsOf(reader, own)) === fields.size;
  const isWholeBody = isNamed && operation.method !== "POST" && isAlike && path.length === 0;
  if (sent === undefined && !(isWholeBody && hasOwnType(schema))) return [];
  // A POST on a plural adds to a collection, whose objects have fields of their own.
  const isPlural = singular(verb) !== verb;
  // A PUT of several fields would reset the others.
  const isPartial =
    operation.method === "PATCH" || (operation.method === "PUT" && fields.size === 1);
  const edits =
    EDITS.test(verb) ||
    (isPartial && !ANY_OBJECTS_FIELD.test(name) && saysUpdate(operation)) ||
    (isNamed && (operation.method !== "POST" || isScalar(reader, own)));
  if (!edits && (isPlural || saysCreate(operation))) return [];

  const at = (field: string): string => dotted([...path, field]);
  const field = sent === undefined ? false : at(sent);
  const needed = [...(sent === undefined ? [] : reader.flatten(schema).required)].filter(
    (each) => each !== sent && !Object.hasOwn(constants, each),
  );
  // A switch that the object does not hold, such as `force`, stays off.
  const switches = needed.filter((each) => {
    const flag = fields.get(each);
    return flag && reader.flatten(flag).type === "boolean" && !object.read.has(each);
  });
  const others = needed.filter((each) => !switches.includes(each));
  const fixed = [...Object.entries(constants), ...switches.map((each) => [each, false] as const)];
  const isHeld = (each: string): boolean => {
    const held = object.read.get(each);
    return held !== undefined && isScalar(reader, held);
  };
  if (!edits || needsMore(reader, mapping, operation) || !others.every(isHeld))
    return [{ wire, operation, field }];
  const write: SeparateWrite = {
    wire,
    operation,
    field,
    afterCreate: false,
    fields: Object.fromEntries(fixed.map(([key, value]) => [at(key), value])),
    companions: Object.fromEntries(others.map((each) => [at(each), each])),
  };
  return [{ wire, operation, field, write }];
}
