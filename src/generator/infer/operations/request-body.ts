import type { Operation } from "../../../definition/operation.js";
import {
  child,
  entries,
  type Resolved,
  type SchemaReader,
  type SchemaRef,
} from "../schema/index.js";
import { isForm, isMultipart, jsonPatchMediaType, requestMediaType } from "./media-type.js";

export interface Content {
  readonly mediaType: string;
  /** It is absent where the spec does not describe the content. */
  readonly schema?: SchemaRef;
}

export type RequestBody = Content & Pick<Operation, "formLists" | "jsonPatch">;

export function mediaTypes(owner: Resolved): string[] {
  return entries(owner.field("content")).map(([type]) => type);
}

/** Since OpenAPI 3.2 it may be a `$ref`. */
function mediaOf(reader: SchemaReader, owner: Resolved, mediaType: string): Resolved {
  return reader.resolve(child(owner.field("content"), mediaType));
}

export function contentOf(
  reader: SchemaReader,
  owner: Resolved,
  choose: typeof requestMediaType,
): Content | undefined {
  const mediaType = choose(mediaTypes(owner));
  if (mediaType === undefined) return undefined;
  const media = mediaOf(reader, owner, mediaType);
  // Read as a schema, a broken reference is reported like any other.
  const schema = media.dangling ? child(owner.field("content"), mediaType) : media.field("schema");
  return schema.node === undefined ? { mediaType } : { mediaType, schema };
}

export function readBody(
  reader: SchemaReader,
  request: Resolved,
  isPatch: boolean,
): RequestBody | undefined {
  const content = contentOf(reader, request, requestMediaType);
  if (isPatch && (!content || listsEdits(reader, content))) {
    const mediaType = jsonPatchMediaType(mediaTypes(request)) ?? content?.mediaType;
    return mediaType === undefined ? undefined : { mediaType, jsonPatch: true };
  }
  if (!content || uploadsFile(reader, content)) return undefined;
  if (!isForm(content.mediaType)) return content;
  const encoding = mediaOf(reader, request, content.mediaType).field("encoding");
  return { ...content, formLists: formLists(reader, content, encoding) };
}

function fieldSchemas(reader: SchemaReader, { schema }: Content): [string, SchemaRef][] {
  return schema ? [...reader.allProperties(reader.flatten(schema))] : [];
}

function listsEdits(reader: SchemaReader, { schema }: Content): boolean {
  const items = schema && reader.flatten(schema).items;
  const fields = items && reader.allProperties(reader.flatten(items));
  return fields !== undefined && fields.has("op") && fields.has("path");
}

/** OpenAPI's default is to repeat the name. A form that nests has brackets throughout. */
function formLists(
  reader: SchemaReader,
  content: Content,
  encoding: SchemaRef,
): RequestBody["formLists"] {
  const fields = fieldSchemas(reader, content).map(([, ref]) => reader.flatten(ref));
  const styles = entries(encoding).map(([, ref]) => reader.resolve(ref).node);
  const nests = fields.some(
    (field) => (field.items ? reader.flatten(field.items) : field).type === "object",
  );
  if (nests || styles.some(({ style }) => style === "deepObject")) return undefined;
  if (!fields.some(({ type }) => type === "array")) return undefined;
  return styles.some(({ explode }) => explode === false) ? "comma" : "repeat";
}

/** The runtime writes a multipart form's fields as text, never as files. */
function uploadsFile(reader: SchemaReader, content: Content): boolean {
  if (!isMultipart(content.mediaType)) return false;
  const fields = fieldSchemas(reader, content);
  const isFile = ([name, field]: [string, SchemaRef]): boolean => {
    const { keywords } = reader.flatten(reader.flatten(field).items ?? field);
    return (
      keywords.get("format") === "binary" || keywords.has("contentMediaType") || name === "file"
    );
  };
  return fields.length === 0 || fields.some(isFile);
}
