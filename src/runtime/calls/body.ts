import { Decimal } from "../values/decimal.js";
import { fromLiteral, stringifyJson, type Json } from "../values/json.js";
import { entriesOf, isList, isObject, isScalar, type Value } from "../values/value.js";
import { withJsonAt } from "../wire/json-path.js";
import type { ApiRequest } from "../http/types.js";
import type { Operation } from "../../definition/operation.js";

type Body = ApiRequest["body"];

/** A form has only text, so it says "empty" with `name=`. */
function formValue(value: Value): unknown {
  if (isList(value)) {
    if (value.length === 0) return "";
    // Without indexes, nothing would show where one object ends and the next begins.
    return value.every(isScalar) ? value.map(String) : Object.fromEntries(value.entries());
  }
  if (isObject(value) && Object.keys(value).length === 0) return "";
  return value instanceof Decimal ? String(value) : value;
}

async function encodeForm(json: Json, { formLists }: Operation): Promise<string> {
  const { default: qs } = await import("qs");
  return qs.stringify(json, {
    arrayFormat: formLists ?? "brackets",
    filter: (name, value: Value) => (name === "" ? value : formValue(value)),
  });
}

async function encodeMultipart(json: Json): Promise<Body> {
  const form = new FormData();
  for (const [name, value] of entriesOf(json)) {
    form.append(name, isScalar(value) ? String(value) : stringifyJson(value as Json));
  }
  const encoded = new Response(form);
  const mediaType = encoded.headers.get("content-type") ?? "";
  return { mediaType, content: new Uint8Array(await encoded.arrayBuffer()) };
}

function stepOf(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The body is the object in the operation's envelope, with its constants, in its media type. */
export async function encodeBody(
  operation: Operation,
  object: Json | undefined,
  further?: Json,
): Promise<Body> {
  const { mediaType = "application/json", requestEnvelope = [], fields = {} } = operation;
  const bare = further === undefined ? undefined : {};
  const json = [...entriesOf(further), ...entriesOf(fromLiteral(fields))].reduce<Json | undefined>(
    (body, [path, value]) => withJsonAt(body, path.split(".").map(stepOf), value as Json),
    object === undefined ? bare : withJsonAt(undefined, requestEnvelope, object),
  );
  if (mediaType === false || json === undefined) return undefined;
  if (mediaType.startsWith("multipart/form-data")) return encodeMultipart(json);
  const isForm = mediaType.startsWith("application/x-www-form-urlencoded");
  return { mediaType, content: isForm ? await encodeForm(json, operation) : stringifyJson(json) };
}
