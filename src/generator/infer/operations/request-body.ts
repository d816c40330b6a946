import type { Operation } from "../../../definition/operation.js";
import {
  child,
  entries,
  type Resolved,
  type SchemaReader,
  type SchemaRef,
} from "../schema/index.js";
import { isForm, isMultipart, jsonPatchMediaType, requestMediaType } from "./media-type.js";
import { mapRecord, own } from "../../../definition/records.js";
import type { FieldEncoding } from "../../../definition/style.js";
import { readEncoding } from "./styles.js";

export interface Content {
  readonly mediaType: string;
  /** The schema is absent where the spec does not describe the content. */
  readonly schema?: SchemaRef;
  readonly example?: unknown;
}

export type RequestBody = Content &
  Pick<Operation, "encoding" | "formLists" | "jsonPatch"> & {
    /** A JSON Patch lies in this field of the body. */
    readonly patchField?: string;
  };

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
  const [named] = entries(media.field("examples"));
  const example = media.node.example ?? (named && reader.resolve(named[1]).node.value);
  return {
    mediaType,
    ...(schema.node !== undefined && { schema }),
    ...(example !== undefined && { example }),
  };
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
  const [patchField] =
    (content &&
      fieldSchemas(reader, content).find(([, schema]) =>
        listsEdits(reader, { ...content, schema }),
      )) ??
    [];
  if (isPatch && content && patchField !== undefined && reader.edition >= 2) {
    return { mediaType: content.mediaType, jsonPatch: true, patchField };
  }
  if (!content) return undefined;
  if (!isForm(content.mediaType) && !isMultipart(content.mediaType)) return content;
  const encoding = mediaOf(reader, request, content.mediaType).field("encoding");
  const form = { ...content, ...formEncoding(reader, content, encoding) };
  return uploadsFile(reader, form) ? undefined : form;
}

function fieldSchemas(reader: SchemaReader, { schema }: Content): [string, SchemaRef][] {
  return schema ? [...reader.allProperties(reader.flatten(schema))] : [];
}

function listsEdits(reader: SchemaReader, { schema }: Content): boolean {
  const items = schema && reader.flatten(schema).items;
  const fields = items && reader.allProperties(reader.flatten(items));
  return fields !== undefined && fields.has("op") && fields.has("path");
}

/**
 * An encoding is about its own field alone. OpenAPI's default for a list is to repeat the name, but
 * a form that nests without saying how has brackets throughout.
 */
function formEncoding(
  reader: SchemaReader,
  content: Content,
  ref: SchemaRef,
): Pick<RequestBody, "encoding" | "formLists"> {
  const stated = mapRecord(Object.fromEntries(entries(ref)), (each) =>
    readEncoding(reader.resolve(each).node),
  );
  const fields = fieldSchemas(reader, content).map(([name, schema]) => {
    const { type, items } = reader.flatten(schema);
    const nests = (items ? reader.flatten(items).type : type) === "object";
    return { isList: type === "array", nests, encoding: own(stated, name) };
  });
  const isDeep = (one: FieldEncoding | undefined): boolean =>
    one !== undefined && "style" in one && one.style === "deepObject";
  const isUrlEncoded = isForm(content.mediaType);
  const repeats =
    isUrlEncoded &&
    fields.some(({ isList, encoding }) => isList && !isDeep(encoding)) &&
    !fields.some(({ nests, encoding }) => nests && !encoding);
  // The runtime's default for a form is `deepObject`.
  const encoding = mapRecord(stated, (one) =>
    isUrlEncoded && !repeats && isDeep(one) ? undefined : one,
  );
  return {
    ...(Object.keys(encoding).length > 0 && { encoding }),
    ...(repeats && { formLists: "repeat" }),
  };
}

/** The runtime writes a multipart form's field as a file only where the author names that file. */
function uploadsFile(reader: SchemaReader, content: RequestBody): boolean {
  if (!isMultipart(content.mediaType)) return false;
  const fields = fieldSchemas(reader, content);
  const isFile = ([name, field]: [string, SchemaRef]): boolean => {
    if (own(own(content.encoding, name), "fileName") !== undefined) return false;
    const { keywords } = reader.flatten(reader.flatten(field).items ?? field);
    return (
      keywords.get("format") === "binary" || keywords.has("contentMediaType") || name === "file"
    );
  };
  return fields.length === 0 || fields.some(isFile);
}
