import { randomUUID } from "node:crypto";
import type { Operation } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { encodePairs } from "../http/query.js";
import type { ApiRequest } from "../http/types.js";
import { type Json, stringifyJson } from "../values/json.js";
import { isList, isObject, isScalar } from "../values/value.js";
import {
  bracketedFields,
  type FormField,
  plainValues,
  styledFields,
  styledText,
} from "./styles.js";

interface MultipartField extends FormField {
  readonly contentType?: string | undefined;
  readonly fileName?: string | undefined;
}

const JSON_TYPE = "application/json";

/** An encoding applies to each element of a list, and each is a part of its own. */
function documents(name: string, json: Json, stated?: string): MultipartField[] {
  return (isList(json) ? json : [json]).map((one) => {
    const contentType = stated ?? (isScalar(one) ? undefined : JSON_TYPE);
    const text = contentType?.includes("json") ? stringifyJson(one) : styledText(one);
    return { name, texts: [text], contentType };
  });
}

function isFlat(json: Json): boolean {
  const isLeaf = (one: Json): boolean => !isList(one) && !isObject(one);
  return isLeaf(json) || Object.values<Json>(json as Record<string, Json>).every(isLeaf);
}

/** `unstated` writes a field that has no encoding. An empty field is how a form clears a value. */
function partsOf(
  body: Json,
  { encoding }: Operation,
  unstated: (name: string, json: Json) => MultipartField[],
): MultipartField[] {
  return Object.entries(isObject(body) ? body : {}).flatMap(([name, json]) => {
    const write = (stated = own(encoding, name)): MultipartField[] => {
      if (json === null) return [];
      if (!stated) return unstated(name, json);
      if ("contentType" in stated) {
        const { contentType, whole, fileName } = stated;
        return documents(name, whole ? [json] : json, contentType).map((one) => ({
          ...one,
          fileName,
        }));
      }
      return isFlat(json) ? styledFields(name, json, stated) : bracketedFields(name, json);
    };
    const parts = write();
    return parts.length > 0 ? parts : [{ name, texts: [""] }];
  });
}

export function encodeForm(body: Json, operation: Operation): string {
  const unstated = (name: string, json: Json): MultipartField[] =>
    operation.formLists && isList(json) && isFlat(json)
      ? documents(name, json)
      : bracketedFields(name, json);
  return partsOf(body, operation, unstated)
    .flatMap((part) => encodePairs(part.name, part.texts, part))
    .join("&");
}

function quoted(name: string): string {
  return `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

/** The body follows RFC 7578. `FormData` is of no use, because it rewrites the line ends of text. */
export function encodeMultipart(body: Json, operation: Operation): ApiRequest["body"] {
  const boundary = randomUUID();
  const parts = partsOf(body, operation, documents).flatMap((part) => {
    const file = part.fileName === undefined ? "" : `; filename=${quoted(part.fileName)}`;
    const head = [
      `--${boundary}`,
      `Content-Disposition: form-data; name=${quoted(part.name)}${file}`,
      ...(part.contentType === undefined ? [] : [`Content-Type: ${part.contentType}`]),
    ];
    return plainValues(part).flatMap((value) => [
      Buffer.from([...head, "", ""].join("\r\n")),
      Buffer.from(value, file ? "base64" : "utf8"),
      Buffer.from("\r\n"),
    ]);
  });
  return {
    mediaType: `multipart/form-data; boundary=${boundary}`,
    content: Buffer.concat([...parts, Buffer.from(`--${boundary}--\r\n`)]),
  };
}
