import qs from "qs";
import { mapRecord } from "../../definition/records.js";
import type { SpecOperation } from "../../generator/infer/operations/spec-operation.js";
import type { FlatSchema, SchemaReader, SchemaRef } from "../../generator/infer/schema/index.js";
import { Decimal, isList, isObject, type Json, tryParseJson } from "../../runtime/values/index.js";
import { type MockRequest, Refusal } from "./exchange.js";

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const FORM_LIMITS = { depth: 32, arrayLimit: 10_000, parameterLimit: Infinity };
const BOOLEANS = new Map([
  ["true", true],
  ["false", false],
]);

export function bareMediaType(mediaType: string | undefined): string {
  return (mediaType ?? "").replace(/;.*/s, "").trim().toLowerCase();
}

export function isForm({ headers }: MockRequest): boolean {
  return [FORM, MULTIPART].includes(bareMediaType(headers["content-type"]));
}

/** The body with no schema applied: a form holds only text. Undefined where there is none. */
export async function parseBody(request: MockRequest): Promise<Json | undefined> {
  const { headers, content } = request;
  const mediaType = bareMediaType(headers["content-type"]);
  if (mediaType === FORM) return qs.parse(String(content), FORM_LIMITS) as Json;
  if (content.length === 0) return undefined;
  const json =
    mediaType === MULTIPART ? await parseMultipart(request) : tryParseJson(String(content));
  if (json === undefined) throw new Refusal(400, "The body is neither JSON nor a form.");
  return json;
}

async function parseMultipart({ headers, content }: MockRequest): Promise<Json | undefined> {
  const message = new Response(new Uint8Array(content), {
    headers: { "content-type": headers["content-type"] ?? "" },
  });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- It buffers, as the mock does.
  const form = await message.formData().catch(() => undefined);
  if (!form) return undefined;
  const fields = [...form].map(async ([name, value]) => {
    return [name, typeof value === "string" ? value : await value.text()] as const;
  });
  return Object.fromEntries(await Promise.all(fields));
}

/** It gives the texts of a form or a parameter the types of their schema. The rest stays text. */
export function typed(
  reader: SchemaReader,
  ref: SchemaRef | undefined,
  json: Json,
  separator?: string,
): Json {
  if (!ref) return json;
  const schema = reader.flatten(ref);
  const shapes = [schema, ...(schema.union?.variants ?? []).map((v) => reader.flatten(v.schema))];
  const array = shapes.find(({ type }) => type === "array");
  const element = (one: Json): Json => typed(reader, array?.items, one);
  if (isList(json)) return json.map(element);
  if (isObject(json)) {
    const properties = reader.allProperties(schema);
    const values = shapes.find((shape) => shape.values)?.values;
    return mapRecord(json, (one, key) =>
      typed(reader, properties.get(key) ?? values, one, separator),
    );
  }
  if (typeof json !== "string") return json;
  const isStructure = schema.type === "array" || schema.type === "object";
  const document = isStructure && /^[[{]/.test(json) ? tryParseJson(json) : undefined;
  if (document !== undefined) return document;
  if (schema.type !== "array") return typedScalar(shapes, json);
  return json === "" ? [] : (separator ? json.split(separator) : [json]).map(element);
}

function typedScalar(shapes: readonly FlatSchema[], text: string): Json {
  const types = shapes.map(({ type }) => type);
  if (text === "") return types[0] === "string" ? "" : types[0] === "object" ? {} : null;
  if (types.includes("boolean") && BOOLEANS.has(text)) return BOOLEANS.get(text) ?? null;
  const listed = shapes.flatMap((shape) => shape.enum ?? []).find((one) => String(one) === text);
  if (typeof listed === "boolean") return listed;
  const isNumber =
    typeof listed === "number" || types.some((t) => t === "integer" || t === "number");
  return (isNumber ? Decimal.parse(text) : undefined) ?? text;
}

export function typedForm(reader: SchemaReader, { body }: SpecOperation, form: Json): Json {
  return typed(reader, body?.schema, form, body?.formLists === "comma" ? "," : undefined);
}
