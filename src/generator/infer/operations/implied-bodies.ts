import type { SchemaReader } from "../schema/index.js";
import { saysUpdate } from "./intent.js";
import { isParameter, shapeOf } from "./path-template.js";
import type { SpecOperation } from "./spec-operation.js";

/** An "Update a thing" for which the spec forgets the body is taken to have one like the create's. */
export function withImpliedBodies(reader: SchemaReader, all: SpecOperation[]): SpecOperation[] {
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
    const takesQuery = parameters.some((each) => each.in === "query" && fields.has(each.name));
    return saysUpdate(operation) && !takesQuery ? { ...operation, body: encoding } : operation;
  });
}
