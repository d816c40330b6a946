import { isGeneric } from "../../../definition/words.js";
import { isRepeatHeader, isRequestId } from "../access/repeats.js";
import { collectionOf, isParameter, pathParameters, shapeOf } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { guessPaging } from "../paging/guess-paging.js";
import { attributeName, type SchemaReader, nothingAt } from "../schema/index.js";
import { keyInBatch } from "./batch-delete.js";
import { carriesValue, creatorOf, operationsOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { isScalar } from "./fields.js";
import { idInQuery, isKeyOf, keyInQuery } from "./key-field.js";
import type { ObjectFields } from "./object-fields.js";
import { optionsFor } from "./options.js";
import { picksAnother } from "./other-nouns.js";
import { singular } from "./resource-name.js";
import { chosenKey } from "./told-key.js";
import { updateMaskOf } from "./update-mask.js";

/** A use is one value that requests carry outside their body, under whichever names they give it. */
export interface ParameterUse {
  readonly parameter: SpecParameter;
  /** For a path parameter, this is the shape of the path up to it. */
  readonly position: string;
  /** The noun is what the path calls the object that the parameter picks, in the singular. */
  readonly noun: string;
  /** The parameter picks the object itself, not a parent. */
  readonly own: boolean;
  /** This field holds an optional parameter that says where the object is. */
  readonly scopeField?: string | undefined;
  /** The parameter has the value of this other use. */
  readonly repeats?: ParameterUse | undefined;
  /** Each operation that has the parameter may call it otherwise. */
  readonly nameIn: Map<SpecOperation, string>;
}

export function namesOf(use: ParameterUse): string[] {
  return [...new Set(use.nameIn.values())];
}

export function findParameterUses(
  context: SpecContext,
  candidate: ResourceCandidate,
  object: ObjectFields,
): ParameterUse[] {
  const inPaths = pathUses(context, candidate);
  const key = inPaths.findLast(({ own }) => own);
  const { item, delete: remove } = candidate;
  const needsKey = remove && key && !key.nameIn.has(remove) && context.reader.edition >= 2;
  const parameter = needsKey
    ? (remove.parameters.find((one) => isKeyOf(item, one)) ??
      keyInBatch(context.reader, item, remove))
    : undefined;
  const others = otherUses(context, candidate, object);
  if (!remove || !parameter) return [...inPaths, ...others];
  const repeat = { ...soleUse(remove, parameter), repeats: key };
  return [...inPaths, ...others.filter((use) => use.parameter !== parameter), repeat];
}

function pathUses({ reader }: SpecContext, candidate: ResourceCandidate): ParameterUse[] {
  const uses: ParameterUse[] = [];
  const collection = shapeOf(collectionOf(candidate.item));
  const inItem = new Set(pathParameters(candidate.item).map(({ position }) => position));
  for (const operation of operationsOf(candidate)) {
    const parameters = pathParameters(operation.template);
    for (const { name, position, noun } of parameters) {
      if (carriesValue(candidate, operation, name)) continue;
      // A create path that goes on after `{id}` means a parent's id, not the new object's.
      const namesParent =
        operation === creatorOf(candidate) && position !== shapeOf(operation.template.segments);
      const isAnothers =
        reader.edition >= 2 &&
        operation === candidate.create &&
        !namesParent &&
        picksAnother(candidate.item, operation.template);
      const free = uses.filter(({ nameIn, own }) => !nameIn.has(operation) && !(own && isAnothers));
      // In `/badges/{issuer}/{id}`, the place of the item's `{id}` holds another parameter.
      const comesLater = ({ parameter, own }: ParameterUse): boolean =>
        own && parameter.name !== name && parameters.at(-1)?.name === parameter.name;
      let use =
        free.find((each) => each.position === position && !comesLater(each)) ??
        free.find(
          (each) => each.parameter.name === name && !(each.own && namesParent && isGeneric(name)),
        );
      if (!use) {
        use = {
          parameter: pathParameterOf(operation, name),
          position,
          noun: singular(noun),
          own:
            !isAnothers &&
            inItem.has(position) &&
            position.length > collection.length &&
            !uses.some(comesLater),
          nameIn: new Map(),
        };
        uses.push(use);
      }
      use.nameIn.set(operation, name);
    }
  }
  return uses;
}

/** A read or a delete carries no object, so the fields of its body are like parameters. */
function bodyParameters(
  reader: SchemaReader,
  candidate: ResourceCandidate,
  operation: SpecOperation,
): SpecParameter[] {
  const isRead = operation === candidate.read && operation.method !== "GET";
  if (!operation.body?.schema || !(isRead || operation === candidate.delete)) return [];
  const { properties, required } = reader.flatten(operation.body.schema);
  const constants = optionsFor(candidate.options, isRead ? "read" : "delete").fields ?? {};
  const scalars = [...properties].filter(
    ([name, schema]) => isScalar(reader, schema) && !Object.hasOwn(constants, name),
  );
  // Where the URL does not say which object is meant, the body must.
  const needsKey = required.size === 0 && !operation.template.segments.some(isParameter);
  const key = needsKey ? scalars.find(([name]) => isGeneric(name))?.[0] : undefined;
  return scalars.map(([name, schema]) => ({
    name,
    in: "body",
    required: required.has(name) || name === key,
    schema,
  }));
}

/**
 * An optional parameter stands for a field if the read and a write of the object both take it. On
 * the read alone it is a way to view the object.
 */
function scopeFieldOf(
  reader: SchemaReader,
  candidate: ResourceCandidate,
  { written }: ObjectFields,
  { name, in: place }: SpecParameter,
): string | undefined {
  const takesIt = (operation: SpecOperation | undefined): boolean =>
    operation?.parameters.some((each) => each.name === name && each.in === place) ?? false;
  if (!takesIt(candidate.read) || !(takesIt(candidate.update) || takesIt(candidate.delete)))
    return undefined;
  const wanted = attributeName(place === "header" ? name.replace(/^x-/i, "") : name);
  if (/^(version|revision|rev|etag)$/.test(wanted)) return undefined;
  return [...written].find(
    ([wire, schema]) =>
      attributeName(wire) === wanted &&
      ["string", "integer"].includes(reader.flatten(schema).type ?? ""),
  )?.[0];
}

/** The read may take in its query a key that the create lacks, so that only the server can tell it. */
function learntKey(
  { item, create, read, listed }: ResourceCandidate,
  { created }: ObjectFields,
): SpecParameter | undefined {
  if (!create) return undefined;
  // The path of the create lacks the last segment, which stands for the key.
  if (create.template.segments.length === item.segments.length - 1) return keyInQuery(read);
  const id = listed || isParameter(item.segments.at(-1)) ? undefined : idInQuery(read);
  const taken = [...create.parameters.map(({ name }) => name), ...created.request.keys()];
  return id && !taken.map(attributeName).includes(attributeName(id.name)) ? id : undefined;
}

/** Outside the path, a parameter is used if it is required, addresses the object, or has a stated value. */
function otherUses(
  context: SpecContext,
  candidate: ResourceCandidate,
  object: ObjectFields,
): ParameterUse[] {
  const { reader, globals, supplied } = context;
  const mask = updateMaskOf(context, candidate);
  const declared = operationsOf(candidate).flatMap((operation) =>
    [...operation.parameters, ...bodyParameters(reader, candidate, operation)]
      .filter(({ in: place }) => ["query", "header", "cookie", "body"].includes(place))
      .filter(({ name }) => !carriesValue(candidate, operation, name))
      .filter(({ name }) => !(mask && "query" in mask && mask.query === name))
      .map((parameter) => ({
        operation,
        parameter,
        position: `${parameter.in} ${parameter.name}`,
      })),
  );
  const isStated = ({ name }: SpecParameter): boolean =>
    globals.has(name) || Object.hasOwn(candidate.options.parameters ?? {}, name);
  // A header may sound like a credential and be a field by which the read addresses the object.
  const isAddress = (name: string): boolean =>
    reader.edition >= 2 &&
    candidate.read.parameters.some(
      (one) =>
        one.required &&
        !supplied.has(one.name.toLowerCase()) &&
        object.written.has(one.name) &&
        attributeName(one.name) === attributeName(name),
    );
  const isRuntimes = ({ name, in: place }: SpecParameter): boolean =>
    (supplied.has(name.toLowerCase()) && !isAddress(name)) ||
    (place === "header" && (isRepeatHeader(name) || (reader.edition >= 2 && isRequestId(name))));
  const isRequired = (position: string): boolean =>
    declared.some((each) => each.position === position && each.parameter.required);
  const learnt = reader.edition >= 2 ? learntKey(candidate, object) : undefined;

  const chosen = chosenKey(context, candidate, object);
  const uses = new Map<string, ParameterUse>();
  for (const { operation, parameter, position } of declared) {
    const stated = isStated(parameter);
    if (!stated && isRuntimes(parameter)) continue;
    const field = stated ? undefined : scopeFieldOf(reader, candidate, object, parameter);
    if (!stated && !parameter.required && field === undefined && parameter !== chosen) continue;
    const use = uses.get(position) ?? {
      parameter: parameter === chosen ? { ...parameter, required: true } : parameter,
      position,
      noun: "",
      own: operation === candidate.read && (parameter.in === "body" || parameter === learnt),
      scopeField: isRequired(position) ? undefined : field,
      nameIn: new Map(),
    };
    uses.set(position, use);
    use.nameIn.set(operation, parameter.name);
  }
  return [...uses.values()];
}

/** A value replaces the object only if it is part of its address, or of what the create makes. */
export function needsNewObject(
  { reader }: SpecContext,
  candidate: ResourceCandidate,
  { parameter, nameIn, own }: ParameterUse,
): boolean {
  const [creates, reads, updates, deletes] = [
    creatorOf(candidate),
    candidate.read,
    candidate.update,
    candidate.delete,
  ].map((each) => each !== undefined && nameIn.has(each));
  if (reader.edition < 2 || parameter.in === "path" || own)
    return creates || reads || !candidate.update;
  if (reads) return [creates, updates, deletes].includes(true);
  return creates === true && parameter.in !== "header" && parameter.in !== "cookie";
}

/** A search through a whole list can take it in any order that the parameter allows. */
export function anyOrder(
  reader: SchemaReader,
  { name, in: place, schema }: SpecParameter,
): string | undefined {
  const isOrder =
    place === "query" &&
    /^((sort|order)(_by|_order|_direction)?|direction)$/.test(attributeName(name));
  const [first] = (isOrder ? reader.flatten(schema).enum : undefined) ?? [];
  // With other words, a `direction` or an `order` may be a filter.
  const isSorting =
    name.includes("sort") || /by$/i.test(name) || /^(asc|desc)/i.test(String(first));
  return typeof first === "string" && isSorting ? first : undefined;
}

/** A list may require the parameters that page or sort it. This gives their values for its first page. */
export function firstPageValue(
  { reader }: SpecContext,
  { read, listed }: ResourceCandidate,
  { parameter, nameIn }: ParameterUse,
): string | undefined {
  if (reader.edition < 2 || !listed || nameIn.size > 1 || !nameIn.has(read)) return undefined;
  const { page, firstPage = 1, offset, size, pageSize } = guessPaging(reader, read, []);
  const values = new Map([
    [page, firstPage],
    [offset, 0],
    [size, pageSize],
  ]);
  return values.get(parameter.name)?.toString() ?? anyOrder(reader, parameter);
}

/** A spec need not declare the parameters that its path names. */
export function pathParameterOf(operation: SpecOperation, name: string): SpecParameter {
  const declared = operation.parameters.find((each) => each.in === "path" && each.name === name);
  return { name, in: "path", schema: nothingAt(operation), ...declared, required: true };
}

/** Only this operation has the parameter. */
export function soleUse(operation: SpecOperation, parameter: SpecParameter): ParameterUse {
  const nameIn = new Map([[operation, parameter.name]]);
  return { parameter, position: "", noun: "", own: false, nameIn };
}

/** Such a header says how to talk to the server, and nothing of an object. */
export function isProtocolHeader({ name, in: place }: SpecParameter): boolean {
  return place === "header" && /^(accept-.+|content-language|cache-control)$/i.test(name);
}

/** The constant is the one value that a parameter allows, its default, or a protocol header's example. */
export function constantOf(reader: SchemaReader, parameter: SpecParameter): string | undefined {
  const flat = reader.flatten(parameter.schema);
  const example =
    reader.edition >= 2 && isProtocolHeader(parameter)
      ? (parameter.example ?? reader.resolve(parameter.schema).node.example)
      : undefined;
  const value = flat.enum?.length === 1 ? flat.enum[0] : (flat.keywords.get("default") ?? example);
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}
