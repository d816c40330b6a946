import { soundsSecret } from "../../../definition/secret-words.js";
import { attributeName, type SchemaRef } from "../schema/index.js";
import { operationsOf, type SeparateWrite, type WriteCall } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { dotted, inputsOf, isScalar } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import type { ObjectFields } from "./object-fields.js";
import { findPair } from "./opposites.js";
import { snakeWords } from "./resource-name.js";
import {
  createOnlyFields,
  findFieldOperations,
  hasSameType,
  isGivenInUrl,
  needsMore,
} from "./sub-operations.js";
import { takingInUrl } from "./value-in-url.js";

type Found = Omit<SeparateWrite, "wire">;

/** Each field that only the create takes gets the write that changes it in place, if there is one. */
export function inferWrites(context: SpecContext, mapping: ResourceMapping): SeparateWrite[] {
  const inBody = findFieldOperations(context, mapping).flatMap(({ write }) => write ?? []);
  if (context.reader.edition < 2) return inBody;
  const used = operationsOf(mapping.candidate);
  const others = createOnlyFields(context, mapping)
    .filter(([wire]) => !inBody.some((write) => write.wire === wire))
    .flatMap(([wire, schema]): SeparateWrite[] => {
      const found = isParameter(mapping, wire)
        ? renameOfKey(context, mapping, wire, schema)
        : (callInUrl(context, mapping, wire) ??
          findPair(context, mapping, wire, schema) ??
          jointWrite(context, mapping, wire) ??
          asCompanion(mapping, inBody, wire));
      if (!found || used.includes(found.operation)) return [];
      return [{ companions: {}, ...found, wire, afterCreate: false }];
    });
  return [...inBody, ...others];
}

/** Where a write's body is not the field's value, or has another name for it, the create describes it. */
export function schemaInCreate(
  { created, all }: ObjectFields,
  { wire, opposite, parameter, renames }: SeparateWrite,
): SchemaRef | undefined {
  const isElsewhere = (opposite ?? parameter ?? renames) !== undefined;
  return isElsewhere ? (created.request.get(wire) ?? all.get(wire)) : undefined;
}

function isParameter(mapping: ResourceMapping, wire: string): boolean {
  return isGivenInUrl(mapping, wire) || keyOf(mapping) === wire;
}

function keyOf({ bindings }: ResourceMapping): string | undefined {
  const [, binding] = [...bindings.byUse].findLast(([{ own }]) => own) ?? [];
  return binding?.kind === "field" ? dotted(binding.path) : undefined;
}

function callInUrl(
  context: SpecContext,
  mapping: ResourceMapping,
  wire: string,
  name?: string,
): WriteCall | undefined {
  const found = takingInUrl(context, mapping, wire, name).find((one) => one.isCallable);
  return found && { operation: found.operation, parameter: found.parameter };
}

/** A rename may say `name` for a key such as `username`, unless the create takes a `name` too. */
function renameOfKey(
  context: SpecContext,
  mapping: ResourceMapping,
  wire: string,
  schema: SchemaRef,
): Found | undefined {
  const { reader, operations } = context;
  const { candidate, object } = mapping;
  if (keyOf(mapping) !== wire || soundsLikeId(wire)) return undefined;
  const own = attributeName(wire);
  const hasName = [...object.created.request.keys()].map(attributeName).includes("name");
  const names = own.endsWith("name") && !hasName ? [own, "name"] : [own];
  const inBody = operations.below(candidate.item).flatMap(({ operation, words }): WriteCall[] => {
    const [[field, type] = [], ...more] = inputsOf(reader, operation.body?.schema);
    const isRename = /^(actions?_)?rename$/.test(snakeWords(words)) && !operation.deprecated;
    if (!isRename || field === undefined || !type || more.length > 0) return [];
    const isKey =
      names.includes(attributeName(field).replace(/^new_/, "")) &&
      hasSameType(reader, type, schema);
    return isKey && !needsMore(reader, mapping, operation) ? [{ operation, field }] : [];
  });
  const [call] = [
    ...names.flatMap((one) => callInUrl(context, mapping, wire, one) ?? []),
    ...inBody,
  ];
  return call && { ...call, renames: true };
}

/** `PUT …/nameDescription` writes each field that it names, and is sent the others as they should be. */
function jointWrite(
  { reader, operations }: SpecContext,
  mapping: ResourceMapping,
  wire: string,
): Found | undefined {
  const { candidate, object } = mapping;
  return operations.below(candidate.item).flatMap(({ operation, words }): Found[] => {
    const { method, body, deprecated } = operation;
    if ((method !== "PUT" && method !== "PATCH") || !body?.schema || deprecated) return [];
    const fields = inputsOf(reader, body.schema);
    let rest = `_${snakeWords(words)}_`;
    const named = [...fields.keys()]
      .sort((a, b) => b.length - a.length)
      .filter((field) => rest !== (rest = rest.replace(`_${snakeWords(field)}_`, "_")));
    if (named.length < 2 || !named.includes(wire) || !/^_(and_)*$/.test(rest)) return [];
    const { required } = reader.flatten(body.schema);
    const sent = [...fields].filter(
      ([field]) => field === wire || required.has(field) || object.all.has(field),
    );
    const isHeld = ([field, schema]: [string, SchemaRef]): boolean => {
      const held = object.read.get(field);
      return !!held && isScalar(reader, held) && hasSameType(reader, held, schema);
    };
    if (!sent.every(isHeld) || needsMore(reader, mapping, operation)) return [];
    const others = sent.flatMap(([field]) => (field === wire ? [] : [[field, field] as const]));
    return [{ operation, field: wire, companions: Object.fromEntries(others) }];
  })[0];
}

/** A PUT or PATCH stores a field that it requires, unless that only says which object is meant. */
function asCompanion(
  { object }: ResourceMapping,
  writes: readonly SeparateWrite[],
  wire: string,
): Found | undefined {
  if (soundsLikeId(wire) || /(name|^type|^kind|^email)$/.test(attributeName(wire)))
    return undefined;
  return writes.flatMap(({ wire: other, operation, field, fields, companions = {} }): Found[] => {
    const entries = Object.entries(companions);
    const [path] = entries.find(([, each]) => each === wire) ?? [];
    const isShown = object.read.has(other) && !soundsSecret(attributeName(other));
    if (path === undefined || !field || !isShown || operation.method === "POST") return [];
    const rest = Object.fromEntries(entries.filter(([each]) => each !== path));
    return [{ operation, field: path, fields, companions: { ...rest, [field]: other } }];
  })[0];
}
