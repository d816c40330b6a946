import type { InferredAttribute } from "../inferred-attribute.js";
import type { SpecParameter } from "../operations/spec-operation.js";
import { isScalar, type FieldSchemas } from "../resources/fields.js";
import { SchemaContext } from "./context.js";
import { conventionsOf } from "./conventions.js";
import type { FlatSchema } from "./flat-schema.js";
import { isJsonApi, withContentAtTop } from "./json-api.js";
import { Lifts } from "./lift.js";
import { RESERVED_NAMES } from "./names.js";
import { Overrides } from "./overrides.js";
import type { AttributeRequest, Body, InferredAttributes } from "./request.js";
import type { SchemaReader } from "./schema-reader.js";
import type { SchemaRef } from "./schema-ref.js";
import { attributesOf } from "./to-attributes.js";
import { growTree } from "./tree.js";
import {
  ANYTHING,
  isOpen,
  mapSides,
  schemasOf,
  typeKindOf,
  undescribedAt,
  withProperties,
  type BodySchemas,
  NO_FIELDS,
} from "./value-schemas.js";

const WHOLE_BODY = "value";

export function inferAttributes(
  reader: SchemaReader,
  request: AttributeRequest,
): InferredAttributes {
  const lifts = new Lifts(request.overrides);
  const decisions = new Map([...lifts.decisions, ...(request.decisions ?? [])]);
  const alone = request.writtenAlone ?? new Map<string, SchemaRef>();
  const isReadOnly = !request.create && !request.update && alone.size === 0;
  const flat = (body: Body | undefined): FlatSchema | undefined =>
    typeof body === "object" ? reader.flatten(body) : undefined;
  const declared = {
    create: flat(request.create),
    update: flat(request.update),
    read: flat(request.read),
  };
  const conventions = conventionsOf(reader, declared);
  if (request.flatInUpdate !== undefined) {
    const reason = "the update takes its members flat";
    conventions.set(request.flatInUpdate, { settings: { updateAs: "." }, reason });
  }
  const context = new SchemaContext(reader, isReadOnly, request.resource, decisions, conventions);
  const overrides = new Overrides(request.overrides);
  const [create, update, read] = [request.create, request.update, request.read].map((body) =>
    body === "empty" ? NO_FIELDS : body && context.use(body),
  );
  const bodies = { create, update: withFields(update, alone), read };
  const created = withFields(
    request.created && reader.flatten(request.created),
    request.besideCreated,
  );
  const described = schemasOf(bodies).find((schema) => typeKindOf(reader, schema) !== "json");
  const whole = !described || typeKindOf(reader, described) !== "object";
  const sides = whole
    ? wrapBodies(request, bodies)
    : lifts.addTo(context, fillBodies(reader, bodies, described));

  const root = growTree(context, overrides, {
    ...sides,
    read: sides.read ?? ANYTHING,
    created: whole ? undefined : created,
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
  if (isJsonApi(reader, declared)) root.members = withContentAtTop(root.members);

  const taken = new Set([...RESERVED_NAMES, ...(request.taken ?? [])]);
  const attributes = attributesOf(context, root, taken);
  if (!request.ignoreUnmatchedOverrides) overrides.reportUnmatched(context, request.defaulted);
  return resultOf(context, attributes);
}

/** A parameter gets the attribute that a required field would. It is text unless it is a typed scalar. */
export function inferParameter(
  reader: SchemaReader,
  { name, schema, description }: SpecParameter,
  override: SchemaRef | undefined,
): InferredAttributes {
  const context = new SchemaContext(reader, false);
  const overrides = new Overrides(new Map(override && [[name, override]]));
  const isTyped = reader.flatten(schema).type !== undefined && isScalar(reader, schema);
  const value: FlatSchema = isTyped
    ? context.use(schema)
    : { ...undescribedAt(schema), type: "string" };
  const parameter = { ...value, keywords: new Map(value.keywords).set("description", description) };
  const names = new Set([name]);
  const create = {
    ...withProperties(undescribedAt(schema), new Map([[name, schema]])),
    required: names,
  };
  const top = { create, read: ANYTHING, parameter, path: "", top: true, hoist: names };
  const root = growTree(context, overrides, { ...top, pending: overrides.all });
  return resultOf(context, attributesOf(context, root, RESERVED_NAMES));
}

function resultOf(
  { diagnostics, dangling }: SchemaContext,
  attributes: InferredAttribute[],
): InferredAttributes {
  return { attributes, diagnostics: [...diagnostics.values()], dangling: [...dangling.values()] };
}

function withFields(body: FlatSchema | undefined, more?: FieldSchemas): FlatSchema | undefined {
  return more?.size ? withProperties(body ?? ANYTHING, more) : body;
}

/** Each body becomes the one field of an object. */
function wrapBodies(request: AttributeRequest, bodies: BodySchemas): BodySchemas {
  return mapSides(bodies, (schema, side) => {
    const ref = request[side];
    if (typeof ref !== "object" || (schema.closed && schema.properties.size === 0 && !schema.union))
      return schema;
    const required = new Set(schema.type === "array" ? [WHOLE_BODY] : []);
    return { ...withProperties(undescribedAt(ref), new Map([[WHOLE_BODY, ref]])), required };
  });
}

/** A first request that names no fields is taken to accept those that another body names. */
function fillBodies(reader: SchemaReader, bodies: BodySchemas, described: FlatSchema): BodySchemas {
  const first = bodies.create ? "create" : "update";
  return mapSides(bodies, (schema, side) => {
    if (typeKindOf(reader, schema) === "object" || !isOpen(schema)) return schema;
    return side === first ? { ...described, required: schema.required } : ANYTHING;
  });
}
