import type { Path } from "../../../definition/json.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unknownField } from "../../diagnostics/schema-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { parsePath } from "../operations/path-template.js";
import { attributeName, type SchemaRef } from "../schema/index.js";
import type { Bodies } from "./bodies.js";
import { type ResourceCandidate, optionPlace } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { unwrap } from "./envelope.js";
import {
  type FieldSchemas,
  fieldsOf,
  inputsOf,
  isScalar,
  itemsOf,
  parseWirePath,
} from "./fields.js";
import { keyField } from "./key-field.js";
import type { ParameterUse } from "./parameter-uses.js";

export interface ObjectFields {
  readonly read: FieldSchemas;
  readonly created: { readonly request: FieldSchemas; readonly reply: FieldSchemas };
  /** Create or update takes these fields. */
  readonly written: FieldSchemas;
  readonly all: FieldSchemas;
  readonly schemaName?: string;
}

export function objectFields({ reader }: SpecContext, bodies: Bodies): ObjectFields {
  const read = fieldsOf(reader, bodies.read.schema);
  const request = inputsOf(reader, bodies.create.request.schema);
  const reply = fieldsOf(reader, bodies.create.reply.schema);
  return {
    read,
    created: { request, reply },
    schemaName: bodies.read.schema && reader.flatten(bodies.read.schema).name,
    written: new Map([...inputsOf(reader, bodies.update.request.schema), ...request]),
    all: new Map([...request, ...reply, ...read]),
  };
}

/** The author wrote the dotted path at `keys`. Below an undescribed object any path is taken. */
export function statedField(
  context: SpecContext,
  candidate: ResourceCandidate,
  object: ObjectFields,
  text: string,
  keys: readonly string[],
): Path {
  const { reader } = context;
  if (object.read.size === 0 && text.startsWith(".")) return [text];
  const path: (string | number)[] = [];
  let fields = object.all;
  let schema: SchemaRef | undefined;
  for (const step of parseWirePath(text, fields)) {
    const items = itemsOf(reader, schema);
    if (items) fields = fieldsOf(reader, (schema = items));
    // A name applied to an array means its first element.
    if (items && typeof step === "string") path.push(0);
    path.push(step);
    if (typeof step === "number") continue;
    schema = fields.get(step);
    if (!schema && fields.size > 0 && object.read.size > 0) {
      const nearest = nearestWord(step, fields.keys());
      const place = optionPlace(context, candidate, ...keys);
      throw new DiagnosticError([
        unknownField({ user: keys.join("."), field: text, nearest }, place),
      ]);
    }
    fields = fieldsOf(reader, schema);
  }
  return path;
}

/** A reply names the parent that a parameter picks in `PARENT_id`, or in a copy of the parent. */
export function parentField(
  { reader, operations }: SpecContext,
  { parameter, position, noun }: ParameterUse,
  object: ObjectFields,
): Path | undefined {
  const flat = [...object.read].find(
    ([name, schema]) =>
      attributeName(name) === `${noun}_${attributeName(parameter.name)}` &&
      isScalar(reader, schema),
  );
  if (flat) return [flat[0]];

  const { segments } = parsePath(position.replaceAll("{}", "{_}"));
  const parent = unwrap(reader, operations.at("GET", segments)?.reply?.schema, { noun }).schema;
  const fields = fieldsOf(reader, parent);
  if (!parent || fields.size === 0) return undefined;
  const [copy, ...others] = [...object.read].filter(
    ([, schema]) => reader.flatten(schema).identity === reader.flatten(parent).identity,
  );
  const written = fieldsOf(reader, operations.at("POST", segments.slice(0, -1))?.body?.schema);
  const key = keyField(reader, { parameter, noun, fields, written });
  return copy && others.length === 0 && key ? [copy[0], ...key] : undefined;
}

/** A parameter of this name says which state of the object a write is meant for. */
export function soundsLikeLock(name: string): boolean {
  return /^(version|revision|rev|etag|checksum|timestamp)$/.test(attributeName(name));
}

/** A reply may hold the parameter `version` as `version: { index: 7 }`. */
export function wrappedLock(
  { reader }: SpecContext,
  { read }: ObjectFields,
  name: string,
): Path | undefined {
  if (reader.edition < 2 || !soundsLikeLock(name)) return undefined;
  const [wire, schema] =
    [...read].find(([one]) => attributeName(one) === attributeName(name)) ?? [];
  const [only, ...others] = fieldsOf(reader, schema).keys();
  return wire === undefined || only === undefined || others.length > 0 ? undefined : [wire, only];
}
