import type { Path } from "../../../definition/json.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import {
  checkExtension,
  child,
  entries,
  inferAttributes,
  type InferredAttributes,
  isRecord,
  isShownOnce,
  type SchemaRef,
} from "../schema/index.js";
import type { FieldDecision } from "../schema/request.js";
import type { Context } from "./context.js";
import { creatorOf, type Draft, type DraftWrite, isDefaulted, sendsChanges } from "./draft.js";
import { nounOf } from "./families.js";
import {
  dotted,
  fieldsOf,
  isUndescribed,
  itemsOf,
  overlap,
  parseWirePath,
  schemaAt,
  type Fields,
} from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import { attributeEntry, optionsFor } from "./options.js";
import type { Plan } from "./plan.js";
import { updateMaskOf } from "./update-mask.js";

type Decided = [path: string, FieldDecision];

/** The entries of `attributes`, without `write` and `slashes`, which are no business of the schemas. */
export function overridesOf({ reader, defaults }: Context, draft: Draft): Map<string, SchemaRef> {
  const overrides = [
    ...entries(child(defaults.ref, "attributes")),
    ...(draft.inherited ?? []),
    ...entries(child(draft.ref, "attributes")).filter(([path]) => !draft.handedToKinds?.has(path)),
  ];
  const problems = overrides.flatMap(
    ([, ref]) => checkExtension(reader.spec, attributeEntry, ref).diagnostics,
  );
  if (problems.length > 0) throw new DiagnosticError(problems);
  return new Map(
    overrides.map(([path, { node, pointer }]) => {
      const { write, slashes, ...rest } = isRecord(node)
        ? node
        : { write: undefined, slashes: undefined };
      return [path, { node: rest, pointer }];
    }),
  );
}

/** Where an attribute's value goes in the body of its own operation. */
export function writeEnvelope({ reader }: Context, { wire, field, operation }: DraftWrite): Path {
  const body = operation.body?.schema;
  const fields = fieldsOf(reader, body);
  if (field !== undefined) return field === false ? [] : parseWirePath(field, fields);
  return body && !fields.has(wire) ? [] : [wire];
}

/** The attributes that the bodies give. */
export function bodyAttributes(
  context: Context,
  plan: Plan,
  stated: ReadonlyMap<string, SchemaRef>,
): InferredAttributes {
  const { draft, bodies, object, bindings } = plan;
  const { reader } = context;
  const keys = [...bindings.bySlot.values()].flatMap((binding) =>
    binding.kind === "field" ? [String(binding.path[0])] : [],
  );
  // A reply that has little in common with the object is a task or a receipt.
  const { reply } = object.created;
  const isObject =
    2 * overlap(reply, object.read) >= reply.size ||
    keys.some((key) => reply.has(key) && !object.written.has(key));
  const update = draft.update && (bodies.update.request.schema ?? "empty");

  const hasCreate = draft.create !== undefined && draft.create !== draft.update;
  const create = hasCreate ? (bodies.create.request.schema ?? "empty") : undefined;
  const read = isUndescribed(reader, bodies.read.schema) ? undefined : bodies.read.schema;

  const created = isObject && reply.size > 0 ? bodies.create.reply.schema : undefined;
  const mask = updateMaskOf(context, draft);
  const isBodiless = !bodies.create.request.schema && !update;
  return inferAttributes(reader, {
    create,
    update,
    writtenAlone: writtenAlone(context, plan),
    read: read ?? (isBodiless ? "empty" : undefined),
    created,
    besideCreated: secretsBeside(context, plan, isObject),
    resource: { noun: nounOf(draft.item), isPartial: sendsChanges(draft) },
    defaulted: new Set(
      [...stated.keys()].filter(
        (path) => !draft.inherited?.has(path) && isDefaulted(context, draft, "attributes", path),
      ),
    ),
    overrides: stated,
    decisions: new Map([...serverKeys(context, plan), ...markerFields(context, plan)]),
    omit: [...constantFields(plan), ...(mask && "field" in mask ? [dotted(mask.field)] : [])],
    hoist: keys,
  });
}

/** The secrets at the top of the create's reply, if that is not the object itself. */
export function secretsBeside(
  { reader }: Context,
  { draft, bodies }: Plan,
  isObject = true,
): Map<string, SchemaRef> {
  const [envelope] = bodies.create.reply.path;
  if (isObject && envelope === undefined) return new Map();
  const fields = [...fieldsOf(reader, creatorOf(draft)?.reply?.schema)];
  return new Map(
    fields.filter(
      ([wire, ref]) => wire !== envelope && isShownOnce(reader, wire, reader.flatten(ref)),
    ),
  );
}

/** The object's fields that `fields` sets. An operation's own are named from the top of its body. */
function constantFields({ draft, bodies }: Plan): string[] {
  const own = (["create", "update"] as const).flatMap((role) => {
    const prefix = dotted([...bodies[role].request.path, ""]);
    const paths = Object.keys(optionsFor(draft.options, role).fields ?? {});
    return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  });
  return [...Object.keys(draft.options.fields ?? {}), ...own];
}

/** Finds the fields that only their own operation takes. */
function writtenAlone(context: Context, { draft, bodies, object }: Plan): Fields {
  const updated = fieldsOf(context.reader, bodies.update.request.schema);
  const fields = draft.writes.flatMap((write) => {
    const body = write.operation.body?.schema;
    const schema =
      schemaAt(context.reader, body, writeEnvelope(context, write)) ?? object.all.get(write.wire);
    return schema && !updated.has(write.wire) ? [[write.wire, schema] as const] : [];
  });
  return new Map(fields);
}

/** An id that the server chooses is not the author's because the update repeats it. */
function serverKeys({ reader }: Context, { bodies, bindings, object }: Plan): Decided[] {
  const reason = "create does not take this id, and the update only repeats it";
  const updated = fieldsOf(reader, bodies.update.request.schema);
  return [...bindings.bySlot].flatMap(([{ own }, binding]): Decided[] => {
    const wire = own && binding.kind === "field" && !binding.given ? dotted(binding.path) : "";
    const isEchoed = updated.has(wire) && !object.created.request.has(wire) && soundsLikeId(wire);
    return isEchoed ? [[wire, { setting: "computed", reason }]] : [];
  });
}

/** The fields that `upsert` and `remove` fill are not the author's to set. */
function markerFields({ reader }: Context, { draft, object }: Plan): Decided[] {
  const reason = "the upsert and remove of its list's write fill it";
  return draft.writes.flatMap(({ wire, upsert, remove }) => {
    const element = fieldsOf(reader, itemsOf(reader, object.all.get(wire)));
    return Object.keys(upsert ?? {})
      .filter((name) => element.has(name) && Object.hasOwn(remove ?? {}, name))
      .map((name): Decided => [`${wire}.${name}`, { setting: "ignore", reason }]);
  });
}
