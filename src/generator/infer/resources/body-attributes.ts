import type { Path } from "../../../definition/json.js";
import { CONNECTS, SETTINGS } from "../../../definition/secret-words.js";
import { WRAPPER } from "../../../definition/words.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { isObject } from "../../load/pointer.js";
import {
  checkExtension,
  child,
  elements,
  entries,
  inferAttributes,
  type InferredAttributes,
  isShownOnce,
  nothingAt,
  type SchemaRef,
} from "../schema/index.js";
import { describedAsGenerated } from "../schema/described-behaviour.js";
import type { FieldDecision } from "../schema/request.js";
import {
  creatorOf,
  type ResourceCandidate,
  type SeparateWrite,
  isDefaulted,
  sendsChanges,
} from "./candidate.js";
import { parentCopies } from "./body-extras.js";
import type { SpecContext } from "./context.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import {
  dotted,
  fieldsOf,
  inputsOf,
  isUndescribed,
  itemsOf,
  overlap,
  parseWirePath,
  schemaAt,
  type FieldSchemas,
} from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import { newKeyField } from "./moves.js";
import { attributeEntry, optionsFor } from "./options.js";
import { schemaInCreate } from "./own-writes.js";
import { chosenKey } from "./told-key.js";
import { updateMaskOf } from "./update-mask.js";

type Decided = [path: string, FieldDecision];

const PATH_NAME: Decided = [
  "name",
  { setting: "computed", reason: "the server makes it from the id that the create's query gives" },
];

/** The entries of `attributes` lose `write` and `slashes`, which are no business of the schemas. */
export function overridesOf(
  { reader, defaults }: SpecContext,
  candidate: ResourceCandidate,
): Map<string, SchemaRef> {
  const overrides = [
    ...entries(child(defaults.ref, "attributes")),
    ...(candidate.inherited ?? []),
    ...entries(child(candidate.ref, "attributes")).filter(
      ([path]) => !candidate.handedToKinds?.has(path),
    ),
  ];
  const problems = overrides.flatMap(
    ([, ref]) => checkExtension(reader.spec, attributeEntry, ref).diagnostics,
  );
  if (problems.length > 0) throw new DiagnosticError(problems);
  const merged = new Map<string, SchemaRef>(
    overrides.map(([path, { node, pointer }]) => {
      const { write, slashes, ...rest } = isObject(node)
        ? node
        : { write: undefined, slashes: undefined };
      return [path, { node: rest, pointer }];
    }),
  );
  for (const listed of elements(child(candidate.ref, "forceNew"))) {
    const { node, pointer } = merged.get(String(listed.node)) ?? nothingAt(listed);
    merged.set(String(listed.node), { node: { forceNew: true, ...(node as object) }, pointer });
  }
  return merged;
}

/** The path leads to an attribute's value in the body of its own operation. */
export function writeEnvelope(
  { reader }: SpecContext,
  { wire, field, operation }: SeparateWrite,
): Path {
  const body = operation.body?.schema;
  const fields = fieldsOf(reader, body);
  if (field !== undefined) return field === false ? [] : parseWirePath(field, fields);
  return body && !fields.has(wire) ? [] : [wire];
}

export function bodyAttributes(
  context: SpecContext,
  mapping: ResourceMapping,
  stated: ReadonlyMap<string, SchemaRef>,
): InferredAttributes {
  const { candidate, bodies, object, bindings } = mapping;
  const { reader } = context;
  const keys = [...bindings.byUse.values()].flatMap((binding) =>
    binding.kind === "field" ? [String(binding.path[0])] : [],
  );
  // A reply that has little in common with the object is a task or a receipt.
  const { reply } = object.created;
  const showsObject =
    2 * overlap(reply, object.read) >= reply.size ||
    keys.some((key) => reply.has(key) && !object.written.has(key));
  const update = candidate.update && (bodies.update.request.schema ?? "empty");
  const hasCreate = candidate.create !== undefined && candidate.create !== candidate.update;
  const sent = bodies.openCreate ?? bodies.create.request.schema;
  const create = hasCreate ? (sent ?? "empty") : undefined;
  const read = isUndescribed(reader, bodies.read.schema) ? undefined : bodies.read.schema;
  const created = showsObject && reply.size > 0 ? bodies.create.reply.schema : undefined;
  const mask = updateMaskOf(context, candidate);
  const isBodiless = !bodies.create.request.schema && !update;
  return inferAttributes(reader, {
    create,
    update,
    flatInUpdate: bodies.flatInUpdate,
    writtenAlone: writtenAlone(context, mapping),
    read: read ?? (isBodiless ? "empty" : undefined),
    created,
    besideCreated: secretsBeside(context, mapping, showsObject),
    resource: { noun: subjectOf(context, candidate), isPartial: sendsChanges(candidate) },
    defaulted: new Set(
      [...stated.keys()].filter(
        (path) =>
          !candidate.inherited?.has(path) && isDefaulted(context, candidate, "attributes", path),
      ),
    ),
    overrides: stated,
    decisions: new Map([
      ...serverKeys(context, mapping),
      ...parentCopies(context, mapping).map(({ path }): Decided => [
        dotted(path),
        { setting: "computed", reason: "it repeats a parent's parameter" },
      ]),
      ...markerFields(context, mapping),
      ...renamingFields(context, mapping),
      ...describedAsGenerated(reader.edition < 2 ? "" : candidate.create?.bodyDescription)
        .filter((wire) => object.created.request.has(wire) && object.read.has(wire))
        .map((wire): Decided => [
          wire,
          { setting: "computed", reason: "the create's body says that the server makes it" },
        ]),
      ...matchedByUpsert(context, mapping),
      ...(chosenKey(context, candidate, object) ? [PATH_NAME] : []),
    ]),
    omit: [...constantFields(mapping), ...(mask && "field" in mask ? [dotted(mask.field)] : [])],
    hoist: keys,
  });
}

/** A noun such as `data` says nothing of what is stored, but its path may. An environment often holds secrets. */
function subjectOf({ reader, operations }: SpecContext, { item }: ResourceCandidate): string {
  const noun = nounOf(item);
  const isPayload = WRAPPER.test(noun) && /secret|vault/i.test(item.url);
  // An API that keeps secrets beside its variables says that those hold none.
  const hasSecrets = (): boolean =>
    operations.all.some(({ template }) =>
      template.url.startsWith(item.url.replace(/variables?\b.*$/i, "secret")),
    );
  const isVariable = reader.edition >= 2 && noun === "variable" && !hasSecrets();
  const owner = singular(snakeWords(item.segments.at(-3)?.text ?? ""));
  const isConnection = reader.edition >= 2 && SETTINGS.test(noun) && CONNECTS.test(owner);
  return isPayload ||
    isConnection ||
    isVariable ||
    /(^|_)(env|environment|(env|environment|config)_var(iable)?)$/.test(noun)
    ? "secret"
    : noun;
}

/** Secrets may lie at the top of the create's reply, where that is not the object itself. */
export function secretsBeside(
  { reader }: SpecContext,
  { candidate, bodies }: ResourceMapping,
  showsObject = true,
): Map<string, SchemaRef> {
  const [envelope] = bodies.create.reply.path;
  if (showsObject && envelope === undefined) return new Map();
  const fields = [...fieldsOf(reader, creatorOf(candidate)?.reply?.schema)];
  return new Map(
    fields.filter(
      ([wire, ref]) => wire !== envelope && isShownOnce(reader, wire, reader.flatten(ref)),
    ),
  );
}

/** `fields` sets these fields of the object. An operation's own are named from the top of its body. */
function constantFields({ candidate, bodies }: ResourceMapping): string[] {
  const own = (["create", "update"] as const).flatMap((role) => {
    const prefix = dotted([...bodies[role].request.path, ""]);
    const paths = Object.keys(optionsFor(candidate.options, role).fields ?? {});
    return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  });
  return [...Object.keys(candidate.options.fields ?? {}), ...own];
}

/** Only their own operation takes these fields. */
function writtenAlone(
  context: SpecContext,
  { candidate, bodies, object }: ResourceMapping,
): FieldSchemas {
  const updated = inputsOf(context.reader, bodies.update.request.schema);
  const fields = candidate.writes.flatMap((write) => {
    const body = write.operation.body?.schema;
    const schema =
      schemaInCreate(object, write) ??
      schemaAt(context.reader, body, writeEnvelope(context, write)) ??
      object.all.get(write.wire);
    return schema && !updated.has(write.wire) ? [[write.wire, schema] as const] : [];
  });
  return new Map(fields);
}

/** An id that the server chooses is not the author's because the update repeats it. */
function serverKeys(
  { reader }: SpecContext,
  { bodies, bindings, object }: ResourceMapping,
): Decided[] {
  const reason = "create does not take this id, and the update only repeats it";
  const updated = fieldsOf(reader, bodies.update.request.schema);
  return [...bindings.byUse].flatMap(([{ own }, binding]): Decided[] => {
    const wire = own && binding.kind === "field" && !binding.given ? dotted(binding.path) : "";
    const isEchoed = updated.has(wire) && !object.created.request.has(wire) && soundsLikeId(wire);
    if (bodies.openCreate && soundsLikeId(wire))
      return [
        [wire, { setting: "computed", reason: "the spec does not say that create takes this id" }],
      ];
    return isEchoed ? [[wire, { setting: "computed", reason }]] : [];
  });
}

/** An upsert makes another object for another value of a field that it matches by. */
function matchedByUpsert({ reader }: SpecContext, { candidate }: ResourceMapping): Decided[] {
  const { create, update, options } = candidate;
  const wires = reader.edition >= 2 && create === update ? (options.unique ?? []) : [];
  return wires.map((wire) => [
    wire,
    { setting: "forceNew", reason: "the upsert finds the object by it" },
  ]);
}

function renamingFields(context: SpecContext, mapping: ResourceMapping): Decided[] {
  const wire = newKeyField(context, mapping);
  const reason = "it would move the object away from the key that reads it";
  return wire === undefined ? [] : [[wire, { setting: "ignore", reason }]];
}

/** The fields that `upsert` and `remove` fill are not the author's to set. */
function markerFields({ reader }: SpecContext, { candidate, object }: ResourceMapping): Decided[] {
  const reason = "the upsert and remove of its list's write fill it";
  return candidate.writes.flatMap(({ wire, upsert, remove }) => {
    const element = fieldsOf(reader, itemsOf(reader, object.all.get(wire)));
    return Object.keys(upsert ?? {})
      .filter((name) => element.has(name) && Object.hasOwn(remove ?? {}, name))
      .map((name): Decided => [`${wire}.${name}`, { setting: "ignore", reason }]);
  });
}
