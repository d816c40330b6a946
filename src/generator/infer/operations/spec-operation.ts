import { placeholdersIn } from "../../../definition/address.js";
import type { Method } from "../../../definition/operation.js";
import {
  child,
  type DanglingRef,
  elements,
  entries,
  type Resolved,
  rootRef,
  type SchemaReader,
  type SchemaRef,
} from "../schema/index.js";
import { withImpliedBodies } from "./implied-bodies.js";
import { replyMediaType } from "./media-type.js";
import { parsePath, type PathTemplate } from "./path-template.js";
import { type Content, contentOf, mediaTypes, readBody, type RequestBody } from "./request-body.js";
import { isParameterPlace, type Style } from "../../../definition/style.js";
import { readStyle, unusualStyle } from "./styles.js";

export interface SpecParameter {
  readonly name: string;
  readonly in: string;
  readonly required: boolean;
  readonly description?: string;
  readonly schema: SchemaRef;
  readonly example?: unknown;
  /** The style is absent where the default of its place writes it rightly. */
  readonly style?: Style | undefined;
}

export interface SpecOperation {
  readonly method: Method;
  readonly source: string;
  readonly template: PathTemplate;
  readonly pointer: string;
  readonly operationId?: string;
  readonly description?: string;
  /** This is the long description, also where there is a summary. */
  readonly details?: string;
  readonly deprecated: boolean;
  readonly security?: unknown;
  readonly parameters: readonly SpecParameter[];
  readonly body?: RequestBody;
  readonly bodyRequired: boolean;
  readonly bodyDescription?: string;
  /** The body has only these media types, which the runtime cannot write. */
  readonly unwritableBody?: string;
  readonly reply?: Content;
  /** The reply has only these media types, which hold no JSON. */
  readonly unreadableReply?: string;
  /** Only the successful ones are listed. */
  readonly statuses: readonly string[];
  readonly successes: ReadonlyMap<
    string,
    { readonly description: string; readonly hasBody: boolean }
  >;
  /** Each 4xx status has its description. */
  readonly refusals: ReadonlyMap<string, string>;
  readonly repliesWithLocation: boolean;
  /** The operation lists a redirect, and no success. */
  readonly onlyRedirects: boolean;
  /** Each response that it lists says that nobody may call it. */
  readonly isForbidden: boolean;
  /** These references to parameters or to the body are broken. */
  readonly dangling: readonly DanglingRef[];
  readonly danglingReply?: DanglingRef;
}

const METHODS: readonly Method[] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

export function trimmedText(node: unknown): string | undefined {
  return typeof node === "string" && node.trim() !== "" ? node.trim() : undefined;
}

export function readOperations(reader: SchemaReader): SpecOperation[] {
  return withImpliedBodies(reader, declaredOperations(reader));
}

function declaredOperations(reader: SchemaReader): SpecOperation[] {
  return entries(child(rootRef(reader.spec.document), "paths")).flatMap(([path, ref]) => {
    if (path.startsWith("x-")) return [];
    const item = reader.resolve(ref);
    return Object.keys(item.node).flatMap((key) => {
      const method = METHODS.find((name) => name.toLowerCase() === key);
      return method ? [readOperation(reader, method, path, item)] : [];
    });
  });
}

function isOnlyJsonPatch(method: Method, request: Resolved): boolean {
  const [only, ...others] = mediaTypes(request);
  return method === "PUT" && others.length === 0 && /json-patch/i.test(only ?? "");
}

function readOperation(
  reader: SchemaReader,
  method: Method,
  path: string,
  item: Resolved,
): SpecOperation {
  const operation = reader.resolve(item.field(method.toLowerCase()));
  const declared = [item, operation]
    .flatMap((owner) => elements(owner.field("parameters")))
    .map((ref) => reader.resolve(ref));
  const request = reader.resolve(operation.field("requestBody"));
  const body = readBody(reader, request, method === "PATCH" || isOnlyJsonPatch(method, request));
  const responses = entries(operation.field("responses"));
  const successes = responses.filter(([status]) => status.startsWith("2"));
  const answers = successes.length > 0 ? successes : responses.filter(([s]) => s === "default");
  const replies = answers.map(([, ref]) => reader.resolve(ref));
  const contents = answers.flatMap(([, ref]) => replyOf(reader, ref) ?? []);
  const reply = contents.find(({ schema }) => schema) ?? contents[0];
  const template = parsePath(path);
  const parameters = readParameters(reader, declared);
  return {
    method,
    source: `${method} ${path}`,
    template,
    pointer: operation.pointer,
    operationId: trimmedText(operation.node.operationId),
    description: trimmedText(operation.node.summary) ?? trimmedText(operation.node.description),
    details: trimmedText(operation.node.description),
    deprecated: operation.node.deprecated === true,
    security: operation.node.security,
    parameters: reader.edition < 2 ? parameters : withShownQuery(template, parameters),
    body,
    bodyRequired: request.node.required === true,
    bodyDescription: trimmedText(request.node.description),
    unwritableBody: body ? undefined : trimmedText(mediaTypes(request).join(", ")),
    reply,
    unreadableReply: reply ? undefined : trimmedText(replies.flatMap(mediaTypes).join(", ")),
    statuses: successes.map(([status]) => status),
    successes: new Map(
      successes.map(([status, ref]) => {
        const { description, content } = reader.resolve(ref).node;
        return [
          status,
          { description: trimmedText(description) ?? "", hasBody: content !== undefined },
        ];
      }),
    ),
    refusals: new Map(
      responses
        .filter(([status]) => status.startsWith("4"))
        .map(([status, ref]) => [status, trimmedText(reader.resolve(ref).node.description) ?? ""]),
    ),
    repliesWithLocation: replies.some((each) =>
      entries(each.field("headers")).some(([name]) => name.toLowerCase() === "location"),
    ),
    onlyRedirects: replies.length === 0 && responses.some(([status]) => /^30[12378]$/.test(status)),
    isForbidden:
      responses.length > 0 &&
      responses.every(
        ([status, ref]) =>
          /^(403|410|501)$/.test(status) ||
          (status === "405" && /\bnot\b/i.test(String(reader.resolve(ref).node.description))),
      ),
    dangling: [operation, ...declared, request]
      .flatMap(({ dangling }) => dangling ?? [])
      // The path itself tells all that is needed of a parameter that it names.
      .filter(({ target }) => !path.includes(`{${target.slice(target.lastIndexOf("/") + 1)}}`)),
    danglingReply: reply ? undefined : replies.find(({ dangling }) => dangling)?.dangling,
  };
}

/** A response may wrongly refer straight to a schema, which is then that of its JSON. */
function replyOf(reader: SchemaReader, response: SchemaRef): Content | undefined {
  const resolved = reader.resolve(response);
  const isSchema = reader.edition >= 2 && resolved.pointer.startsWith("#/components/schemas/");
  const content = contentOf(reader, resolved, replyMediaType);
  return content ?? (isSchema ? { mediaType: "application/json", schema: response } : undefined);
}

/** In `/things?id={thing}` and `/things?id=id`, the query shows where a parameter goes, whatever its `in` says. */
function withShownQuery({ url, query }: PathTemplate, all: SpecParameter[]): SpecParameter[] {
  const shown = [...new URLSearchParams(query)].filter(
    ([name, value]) => value === name || placeholdersIn(value).length > 0,
  );
  return all.map((one) => {
    const isMisplaced = one.in === "path" && !placeholdersIn(url).includes(one.name);
    const [name] =
      shown.find(([key, value]) =>
        isMisplaced ? value === `{${one.name}}` : one.in === "query" && key === one.name,
      ) ?? [];
    return name === undefined ? one : { ...one, name, in: "query", required: true };
  });
}

function styleOf(reader: SchemaReader, place: string, parameter: Resolved): Style | undefined {
  const { style, explode, allowReserved } = parameter.node;
  if (!isParameterPlace(place) || (style ?? explode ?? allowReserved) === undefined)
    return undefined;
  const stated = readStyle(place, parameter.node);
  if (!unusualStyle(place, stated, false)) return undefined;
  const flat = reader.flatten(parameter.field("schema"));
  const isScalar =
    flat.type !== "array" && flat.type !== "object" && !flat.union && flat.properties.size === 0;
  return unusualStyle(place, stated, isScalar);
}

/** An operation's parameter replaces its path's. */
function readParameters(reader: SchemaReader, declared: readonly Resolved[]): SpecParameter[] {
  const parameters = new Map<string, SpecParameter>();
  for (const parameter of declared) {
    const { name, in: place, required, description } = parameter.node;
    if (typeof name !== "string" || typeof place !== "string") continue;
    parameters.set(`${place} ${name}`, {
      name,
      in: place,
      required: required === true,
      description: trimmedText(description),
      schema: parameter.field("schema"),
      example: parameter.node.example,
      style: styleOf(reader, place, parameter),
    });
  }
  return [...parameters.values()];
}
