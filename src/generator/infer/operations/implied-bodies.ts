import type { SchemaReader } from "../schema/index.js";
import { saysUpdate } from "./intent.js";
import { isParameter, shapeOf } from "./path-template.js";
import type { SpecOperation } from "./spec-operation.js";

/** A spec may forget the body of a write that cannot do without one. */
export function withImpliedBodies(reader: SchemaReader, all: SpecOperation[]): SpecOperation[] {
  const updated = withBodiesOfCreates(reader, all);
  return reader.edition < 2 ? updated : withBodiesOfReads(reader, updated);
}

/** A "Store a thing" at an item takes the object that the GET there gives. */
function withBodiesOfReads(reader: SchemaReader, all: SpecOperation[]): SpecOperation[] {
  const replies = new Map(
    all.flatMap(({ method, template, reply }) =>
      method === "GET" ? [[template.url, reply] as const] : [],
    ),
  );
  return all.map((operation) => {
    const { method, template, body, unwritableBody, parameters, description = "" } = operation;
    if ((method !== "PUT" && method !== "POST") || (body ?? unwritableBody)) return operation;
    const { mediaType, schema } = replies.get(template.url) ?? {};
    const stores =
      /^(store|upsert)s?\b/i.test(description) &&
      isParameter(template.segments.at(-1)) &&
      parameters.every((one) => one.in !== "query");
    return stores && mediaType && schema && reader.flatten(schema).type === "object"
      ? { ...operation, body: { mediaType, schema } }
      : operation;
  });
}

/** An "Update a thing" is taken to have a body like the create's. */
function withBodiesOfCreates(reader: SchemaReader, all: SpecOperation[]): SpecOperation[] {
  const creates = new Map(
    all.flatMap(({ method, template, body }) =>
      method === "POST" && body?.schema ? [[shapeOf(template.segments), body] as const] : [],
    ),
  );
  return all.map((operation) => {
    const { method, template, body, unwritableBody, parameters } = operation;
    if ((method !== "PUT" && method !== "PATCH") || (body ?? unwritableBody)) return operation;
    const create = creates.get(shapeOf(template.segments.slice(0, -1)));
    if (!create?.schema || !isParameter(template.segments.at(-1))) return operation;
    const { schema, ...encoding } = create;
    const fields = reader.allProperties(reader.flatten(schema));
    // A create that takes a batch says nothing of how one object is sent.
    const [only, ...others] = [...fields.values()].map((one) => reader.flatten(one));
    const element = reader.edition >= 2 && others.length === 0 ? only?.items : undefined;
    const isBatch = element && reader.flatten(element).properties.size > 0;
    const takesQuery = parameters.some((each) => each.in === "query" && fields.has(each.name));
    return saysUpdate(operation) && !takesQuery
      ? { ...operation, body: { ...encoding, ...(isBatch && { schema: element }) } }
      : operation;
  });
}
