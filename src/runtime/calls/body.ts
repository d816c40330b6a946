import { fromLiteral, stringifyJson, type Json } from "../values/json.js";
import { entriesOf } from "../values/value.js";
import { withJsonAt } from "../wire/json-path.js";
import type { ApiRequest } from "../http/types.js";
import type { Operation } from "../../definition/operation.js";
import { encodeForm, encodeMultipart } from "./forms.js";

function stepOf(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The body is the object in the operation's envelope, with its constants, in its media type. */
export function encodeBody(
  operation: Operation,
  object: Json | undefined,
  further?: Json,
): ApiRequest["body"] {
  const { mediaType = "application/json", requestEnvelope = [], fields = {} } = operation;
  const bare = further === undefined ? undefined : {};
  const json = [...entriesOf(further), ...entriesOf(fromLiteral(fields))].reduce<Json | undefined>(
    (body, [path, value]) => withJsonAt(body, path.split(".").map(stepOf), value as Json),
    object === undefined ? bare : withJsonAt(undefined, requestEnvelope, object),
  );
  if (mediaType === false || json === undefined) return undefined;
  if (mediaType.startsWith("multipart/form-data")) return encodeMultipart(json, operation);
  const isForm = mediaType.startsWith("application/x-www-form-urlencoded");
  return { mediaType, content: isForm ? encodeForm(json, operation) : stringifyJson(json) };
}
