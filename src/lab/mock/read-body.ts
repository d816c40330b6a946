import { mapRecord } from "../../definition/records.js";
import type { SpecOperation } from "../../generator/infer/operations/spec-operation.js";
import type { FlatSchema, SchemaReader, SchemaRef } from "../../generator/infer/schema/index.js";
import { Decimal, isList, isObject, type Json, tryParseJson } from "../../runtime/values/index.js";
import { type MockRequest, Refusal } from "./exchange.js";
import {
  asItIs,
  namesOf,
  type EncodedPairs,
  pairsIn,
  readBrackets,
  readPairs,
} from "./read-styles.js";

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";

export function bareMediaType(mediaType: string | undefined): string {
  return (mediaType ?? "").replace(/;.*/s, "").trim().toLowerCase();
}

export function isForm({ headers }: MockRequest): boolean {
  return [FORM, MULTIPART].includes(bareMediaType(headers["content-type"]));
}

/** A body has no schema applied yet: a form holds only text, and also comes as its pairs. */
export interface ParsedBody {
  readonly json: Json | undefined;
  readonly pairs?: EncodedPairs;
}

export async function parseBody(request: MockRequest): Promise<ParsedBody> {
  const { headers, content } = request;
  const mediaType = bareMediaType(headers["content-type"]);
  if (mediaType === FORM) return formOf(pairsIn(String(content), "&"));
  if (content.length === 0) return { json: undefined };
  const body =
    mediaType === MULTIPART
      ? await parseMultipart(request)
      : { json: tryParseJson(String(content)) };
  if (body?.json === undefined) throw new Refusal(400, "The body is neither JSON nor a form.");
  return body;
}

function formOf(pairs: EncodedPairs): ParsedBody {
  return { json: readBrackets(pairs), pairs };
}

async function parseMultipart({ headers, content }: MockRequest): Promise<ParsedBody | undefined> {
  const message = new Response(new Uint8Array(content), {
    headers: { "content-type": headers["content-type"] ?? "" },
  });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- It buffers, as the mock does.
  const form = await message.formData().catch(() => undefined);
  if (!form) return undefined;
  const fields = [...form].map(async ([name, value]) => {
    return [name, typeof value === "string" ? value : await value.text()] as const;
  });
  return formOf({ all: await Promise.all(fields), decode: asItIs });
}

/** The texts of a form or a parameter get the types of their schema. The rest stays text. */
export function typed(reader: SchemaReader, ref: SchemaRef | undefined, json: Json): Json {
  if (!ref) return json;
  const schema = reader.flatten(ref);
  const shapes = [schema, ...(schema.union?.variants ?? []).map((v) => reader.flatten(v.schema))];
  const array = shapes.find(({ type }) => type === "array");
  const element = (one: Json): Json => typed(reader, array?.items, one);
  if (isList(json)) return json.map(element);
  if (isObject(json)) {
    const properties = reader.allProperties(schema);
    const values = shapes.find((shape) => shape.values)?.values;
    return mapRecord(json, (one, key) => typed(reader, properties.get(key) ?? values, one));
  }
  if (typeof json !== "string") return json;
  const document =
    schema.type === "object" && json.startsWith("{") ? tryParseJson(json) : undefined;
  if (document !== undefined) return document;
  if (schema.type !== "array") return typedScalar(shapes, json);
  return json === "" ? [] : [element(json)];
}

function typedScalar(shapes: readonly FlatSchema[], text: string): Json {
  const types = shapes.map(({ type }) => type);
  if (text === "") return types[0] === "string" ? "" : types[0] === "object" ? {} : null;
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  const listed = shapes.flatMap((shape) => shape.enum ?? []).find((one) => String(one) === text);
  if (typeof listed === "boolean") return listed;
  const isNumber =
    typeof listed === "number" || types.some((t) => t === "integer" || t === "number");
  return (isNumber ? Decimal.parse(text) : undefined) ?? text;
}

/** Each field is read as its own encoding says. */
export function typedForm(
  reader: SchemaReader,
  { body }: SpecOperation,
  { json = {}, pairs }: ParsedBody,
): Json {
  if (!body?.schema || !pairs || !isObject(json)) return json;
  const properties = reader.allProperties(reader.flatten(body.schema));
  const fields = new Map(Object.entries(json));
  for (const [name, encoding] of Object.entries(body.encoding ?? {})) {
    if ("contentType" in encoding) {
      const parse = (one: Json): Json =>
        typeof one === "string" ? (tryParseJson(one) ?? one) : one;
      const given = fields.get(name);
      if (given === undefined || !encoding.contentType.includes("json")) continue;
      const isMany =
        !encoding.whole && reader.flatten(properties.get(name) ?? body.schema).type === "array";
      fields.set(
        name,
        isMany && given !== "" ? (isList(given) ? given : [given]).map(parse) : parse(given),
      );
      continue;
    }
    const value = { name, style: encoding, schema: properties.get(name) };
    const isOwn = ([key]: EncodedPairs["all"][number]): boolean =>
      key === name || !properties.has(key);
    const own = { ...pairs, all: pairs.all.filter(isOwn) };
    const read = fields.get(name) === "" ? undefined : readPairs(reader, value, own);
    if (read === undefined) continue;
    for (const key of namesOf(reader, value, own)) if (!properties.has(key)) fields.delete(key);
    fields.set(name, read);
  }
  return typed(reader, body.schema, Object.fromEntries(fields));
}
