import type { Json } from "../support/engine-output.js";
import { Refusal, type Request } from "./fake-api.js";

// What Fastly keeps of a write. The published spec gives the fields, and its Go client's recorded
// replies the quirks.

/** By name, the type of each field that a kind takes and its value in a new object. */
export type Fields = Record<string, { type: string; usual: unknown }>;

const ITEM = /^\/service\/\{\w+\}\/version\/\{\w+\}\/((?:logging\/)?\w+)\/\{\w+\}$/;
const SERVERS_OWN = ["service_id", "version", "id", "backends", "timestamp_format"];
const USUAL = { port: 80, weight: 100, connect_timeout: 1000, comment: "", request_condition: "" };

export function refusal(status: number, msg: string, detail: string) {
  return new Refusal(status, msg, { msg, detail });
}

export function fieldsLike(usual: Json): Fields {
  const typeOf = (value: unknown) => (value === null ? "string" : typeof value);
  return mapValues(usual, (value) => ({ type: typeOf(value), usual: value }));
}

/** Every kind that the spec reads by a name or an id, by its path in a version. */
export function kindsIn(spec: Json): Record<string, Fields> {
  const flat = ({ $ref, allOf = [], ...own }: Json): Json => {
    const target = $ref ? [spec.components.schemas[$ref.split("/").at(-1)]] : [];
    const parts = [...[...target, ...allOf].map(flat), own];
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    return Object.assign({}, ...parts, { properties });
  };
  const kinds = Object.entries<Json>(spec.paths).flatMap(([path, { get }]) => {
    const [, kind] = ITEM.exec(path) ?? [];
    const reply = kind && get?.responses[200].content?.["application/json"]?.schema;
    if (!reply || kind === "dictionary_info") return [];
    const fields = Object.entries<Json>(mapValues(flat(reply).properties, flat))
      .filter(([name, { readOnly }]) => !readOnly && !SERVERS_OWN.includes(name))
      .map(([name, { type, default: usual = USUAL[name] ?? null }]) => [
        name,
        { type: type === "integer" ? "number" : type, usual },
      ]);
    return [[kind, Object.fromEntries(fields)]];
  });
  return Object.fromEntries(kinds);
}

export function mapValues(object: Json, change: (value: Json) => unknown): Json {
  return Object.fromEntries(Object.entries(object).map(([name, one]) => [name, change(one)]));
}

/** A partial write, in which an empty value clears a field. */
export function written(old: Json, { headers, body = {} }: Request, takes: Fields) {
  if (!headers["content-type"]?.includes("x-www-form-urlencoded")) {
    throw refusal(400, "Bad request", "The body must be a form");
  }
  if (body.gzip_level && body.compression_codec) {
    throw refusal(400, "Bad request", "Cannot set both gzip_level and compression_codec");
  }
  const fields = Object.entries<string>(body).map(([name, text]) => {
    if (!(name in takes)) throw refusal(400, "Bad request", `Unknown field ${name}`);
    const { type, usual } = takes[name];
    if (text === "") return [name, usual === "" ? "" : null];
    if (name === "headers") return [name, probeHeaders(text)];
    if (name === "secret_key") return [name, text.replace(/\n$/, "")];
    if (type === "boolean") return [name, text === "1" || text === "true"];
    return [name, type === "number" ? Number(text) : text];
  });
  return { ...old, ...Object.fromEntries(fields) };
}

function probeHeaders(text: unknown) {
  if (typeof text !== "string" || !text.startsWith("[")) {
    throw refusal(400, "Bad request", "headers must be one JSON array");
  }
  const headers: string[] = JSON.parse(text);
  return headers.map((one) => one.replace(/\s*:\s*/, ": ")).sort();
}

export function asText(fields: Json) {
  return mapValues(fields, (value) =>
    typeof value === "number" || typeof value === "boolean" ? String(Number(value)) : value,
  );
}
