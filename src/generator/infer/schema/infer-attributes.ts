import { Context } from "./context.js";
import type { FlatSchema } from "./flat-schema.js";
import { Lifts } from "./lift.js";
import { RESERVED_NAMES } from "./names.js";
import { Overrides } from "./overrides.js";
import type { AttributeRequest, InferredAttributes } from "./request.js";
import type { SchemaReader } from "./schema-reader.js";
import {
  ANYTHING,
  isOpen,
  mapSides,
  schemasOf,
  shapeOf,
  withProperties,
  type Sides,
} from "./slot.js";
import { attributesOf } from "./to-model.js";
import { growTree } from "./tree.js";

/** The attribute that holds a body which is no object. */
const WHOLE_BODY = "value";

export function inferAttributes(
  reader: SchemaReader,
  request: AttributeRequest,
): InferredAttributes {
  const context = new Context(reader, !request.create && !request.update, request.resource);
  const lifts = new Lifts(context, request.overrides);
  const overrides = new Overrides(lifts.overrides);
  const [create, update, read] = [request.create, request.update, request.read].map(
    (ref) => ref && context.use(ref),
  );
  const bodies = { create, update, read };
  const described = schemasOf(bodies).find((schema) => shapeOf(reader, schema) !== "json");
  const whole = !described || shapeOf(reader, described) !== "object";
  const sides = whole
    ? wrapBodies(request, bodies)
    : lifts.addTo(fillBodies(reader, bodies, described));

  const root = growTree(context, overrides, {
    ...sides,
    read: sides.read ?? ANYTHING,
    created: whole || !request.created ? undefined : reader.flatten(request.created),
    path: "",
    pending: overrides.all,
    top: true,
    held: new Set(request.omit),
    hoist: new Set(request.hoist),
  });
  root.members = root.members.map(({ field, node }) => {
    const options = { ...field.options, ...(whole && ({ inline: true } as const)) };
    return { field: lifts.place({ ...field, options }), node };
  });

  const taken = new Set([...RESERVED_NAMES, ...(request.taken ?? [])]);
  const attributes = attributesOf(context, root, taken);
  if (!request.ignoreUnmatchedOverrides) overrides.reportUnmatched(context, request.defaulted);
  return {
    attributes,
    diagnostics: [...context.diagnostics.values()],
    dangling: [...context.dangling.values()],
  };
}

/** Makes each body the one field of an object. */
function wrapBodies(request: AttributeRequest, bodies: Sides): Sides {
  return mapSides(bodies, (schema, side) => {
    const ref = request[side];
    if (!ref || (schema.closed && schema.properties.size === 0 && !schema.union)) return schema;
    const required = new Set(schema.type === "array" ? [WHOLE_BODY] : []);
    return { ...withProperties(ANYTHING, new Map([[WHOLE_BODY, ref]])), required };
  });
}

/** A first request that names no fields is taken to accept those that another body names. */
function fillBodies(reader: SchemaReader, bodies: Sides, described: FlatSchema): Sides {
  const first = bodies.create ? "create" : "update";
  return mapSides(bodies, (schema, side) => {
    if (shapeOf(reader, schema) === "object" || !isOpen(schema)) return schema;
    return side === first ? { ...described, required: schema.required } : ANYTHING;
  });
}
