import type { Path } from "../../../definition/json.js";
import {
  type Environment,
  isMarked,
  type VersionOperation,
  type Versions,
} from "../../../definition/versioning.js";
import { nearestWord } from "../../util/nearest-word.js";
import type { InferredType } from "../inferred-attribute.js";
import { collectionOf } from "../operations/path-template.js";
import type { SpecContext } from "../resources/context.js";
import { unwrap, type Unwrapped } from "../resources/envelope.js";
import { fieldsOf, parseWirePath, schemaAt } from "../resources/fields.js";
import { singular } from "../resources/resource-name.js";
import { child, defined, type SchemaRef } from "../schema/index.js";
import { refusal } from "./annotation.js";
import type { MappedChild } from "./child.js";
import { listedIn } from "./list-envelope.js";
import type { VersionParameter } from "./parameters.js";
import { type StatedOperation, statedOperation, type VersionedParent } from "./parent.js";
import { lacks, statusFields, versionFields } from "./version-fields.js";
import { VersionRequests } from "./version-requests.js";

export interface ParentContext {
  readonly parent: VersionedParent;
  readonly parameters: readonly VersionParameter[];
  readonly children: readonly MappedChild[];
  readonly versions: Versions;
  readonly numberType: InferredType;
  /** Where the reply to `live` holds the children, this says where it has those of one kind. */
  readonly placeInLive?: ((child: MappedChild) => Path | undefined) | undefined;
}

export function inferParentContext(
  context: SpecContext,
  parent: VersionedParent,
  parameters: readonly VersionParameter[],
  children: readonly MappedChild[],
): ParentContext {
  const { reader } = context;
  const { list, live, update, clone, validate, seal, discard } = parent.operations;
  const listed = list && listedVersions(context, parent, list);
  const known = fieldsOf(reader, listed?.schema);
  const inside = (body: SchemaRef | undefined, isRequest = false): Path =>
    unwrap(reader, body, { noun: "version", known, isRequest }).path;
  const requests = new VersionRequests(context, parent, parameters);
  const names = environmentNames(parent);
  const fields = versionFields(context, parent, listed?.schema);

  const environments = names.map((name): [string, Environment] => [
    name,
    environmentOf(context, parent, requests, name, listed?.schema),
  ]);
  const usual = environments.at(-1)?.[1];
  if (new Set(environments.map(([, { active }]) => JSON.stringify(active))).size < names.length) {
    const remedy = "Put {$environment} in fields.active, or give each environment its own.";
    throw refusal(
      context,
      parent,
      "nothing tells in which environment a version is live",
      remedy,
      "environments",
    );
  }
  const { activate, deactivate, ...status } =
    usual ?? environmentOf(context, parent, requests, undefined, listed?.schema);
  const draftName = requests.draftNameIn(clone);
  const envelope = inside(clone.spec.reply?.schema);
  const number = [...envelope, ...fields.number.split(".")];
  const cloned = draftName ? undefined : requests.resultOf(clone, number, "the new version");
  const verdict = validate && verdictOf(context, parent, validate);
  const writesMarker =
    update &&
    (JSON.stringify(update.options).includes("{$marker}") || (update.spec.body && fields.marker));
  const versions = defined<Versions>({
    parameters: Object.fromEntries(
      parameters.flatMap(({ name, attribute }) => (attribute ? [[name, attribute]] : [])),
    ),
    list: list && listed && requests.build("list", list, { envelope: listed.path }),
    live: live && {
      ...requests.build("live", live),
      result: requests.resultOf(live, parseWirePath(fields.number), "the live version"),
    },
    carried: parent.carriers && true,
    draftName,
    update: writesMarker
      ? requests.build("update", update, {
          requestEnvelope: inside(update.spec.body?.schema, true),
          filled: fields.marker,
        })
      : undefined,
    clone: {
      ...requests.build("clone", clone, { envelope }),
      ...(cloned && cloned !== number && { result: cloned }),
    },
    validate: validate && requests.build("validate", validate, { envelope: verdict?.envelope }),
    valid: verdict?.valid ?? (seal && parent.options.valid),
    seal: seal && sealOf(requests, seal),
    activate,
    deactivate,
    discard: discard && requests.build("discard", discard),
    fields: defined({
      number: fields.number,
      ...(!live && status),
      locked: fields.locked,
      marker: fields.marker,
    }),
    environments: usual && Object.fromEntries(environments),
  });
  if (parent.layout === "flat") checkFlat(context, parent, versions);
  const declared = live
    ? schemaAt(reader, live.spec.reply?.schema, versions.live?.result ?? [])
    : (schemaAt(reader, listed?.schema, parseWirePath(fields.number, known)) ??
      clone.spec.parameters.find((one) => one.name === parameters.at(-1)?.wire)?.schema);
  const isText = !declared || reader.flatten(declared).type === "string";
  const numberType: InferredType = isText ? { kind: "string" } : { kind: "number", integer: true };
  const placeInLive = live?.options.children ? placeIn(context, live) : undefined;
  return { parent, parameters, children, versions, numberType, placeInLive };
}

/** Flat children are in the state before they are live, so a later run must tell what became of a draft. */
function checkFlat(context: SpecContext, parent: VersionedParent, versions: Versions): void {
  const { fields: stated = {}, update } = parent.options;
  const lacking = [
    ["locked", "which versions have been live", versions.fields.locked, stated.locked],
    [
      "marker",
      "which drafts are the provider's",
      isMarked(versions) || undefined,
      update === false ? update : stated.marker,
    ],
  ] as const;
  for (const [role, what, found, given] of lacking) {
    if (found !== undefined || given === false) continue;
    const write = role === "marker" ? ", with an update or a clone that writes it" : "";
    const remedy = `Use layout: nested, or name the field: fields: { ${role}: FIELD }${write}. With ${role}: false, a change can be lost with a failed run.`;
    throw refusal(context, parent, `the flat layout must know ${what}`, remedy, "layout");
  }
}

/** A list of drafts that was only guessed at may turn out to be none. */
function listedVersions(
  context: SpecContext,
  parent: VersionedParent,
  { spec, options }: StatedOperation,
): Unwrapped | undefined {
  const { reader } = context;
  if (options.envelope !== undefined) {
    const path = parseWirePath(options.envelope || "");
    return { path, schema: schemaAt(reader, spec.reply?.schema, [...path, 0]) };
  }
  const listed = listedIn(reader, spec);
  if (listed ?? (parent.operations.live && parent.options.list === undefined)) return listed;
  const remedy = "Name the operation that lists the versions, or correct its reply.";
  throw refusal(context, parent, `${spec.source} answers with no list`, remedy, "list");
}

function environmentNames({ options: { environments = [] } }: VersionedParent): string[] {
  return Array.isArray(environments) ? environments : Object.keys(environments);
}

function environmentOf(
  context: SpecContext,
  parent: VersionedParent,
  requests: VersionRequests,
  environment: string | undefined,
  version: SchemaRef | undefined,
): Environment {
  const { environments = [] } = parent.options;
  const own = (Array.isArray(environments) ? undefined : environments[environment ?? ""]) ?? {};
  const build = (role: "activate" | "deactivate"): VersionOperation | undefined => {
    const shared = parent.operations[role];
    const ref = child(parent.ref, "environments", environment ?? "", role);
    const stated =
      own[role] === undefined ? shared : statedOperation(context, own[role], ref, shared?.spec);
    // An environment that names no other operation adds to the shared one.
    const isAdded = stated && shared && stated.options.operation === undefined;
    const merged = isAdded
      ? { ...stated, options: { ...shared.options, ...stated.options } }
      : stated;
    return merged && requests.build(role, merged, { environment });
  };
  const activate =
    build("activate") ?? requests.build("activate", parent.operations.activate, { environment });
  const stated = { ...parent.options.fields, ...own.fields };
  return defined({
    activate,
    deactivate: build("deactivate"),
    ...statusFields(context, parent, version, { stated, environment }),
  });
}

function sealOf(requests: VersionRequests, seal: StatedOperation): VersionOperation {
  const { envelope, returns } = seal.options;
  const operation = requests.build("seal", seal, { envelope: parseWirePath(envelope || "") });
  if (returns === undefined) return operation;
  return { ...operation, result: requests.resultOf(seal, [], "what it made") };
}

function placeIn({ reader }: SpecContext, live: StatedOperation): ParentContext["placeInLive"] {
  const envelope = parseWirePath(live.options.envelope || "");
  const fields = [...fieldsOf(reader, schemaAt(reader, live.spec.reply?.schema, envelope)).keys()];
  return ({ kind, mapping }) => {
    const collection = collectionOf(mapping.candidate.item).at(-1)?.text ?? kind;
    const isOfKind = (name: string): boolean =>
      [singular(kind), singular(collection)].includes(singular(name));
    const field = fields.length === 0 ? collection : fields.find(isOfKind);
    return field === undefined ? undefined : [...envelope, field];
  };
}

/** The result is undefined where the status code alone is the verdict. */
function verdictOf(
  context: SpecContext,
  parent: VersionedParent,
  { spec: { reply, statuses, source }, options }: StatedOperation,
): { envelope: Unwrapped["path"]; valid: NonNullable<Versions["valid"]> } | undefined {
  const stated = parent.options.valid;
  if (!stated && statuses.length > 0 && statuses.every((code) => code === "204")) return undefined;
  const valid = stated ?? { status: "ok" };
  if (options.envelope !== undefined)
    return { envelope: parseWirePath(options.envelope || ""), valid };
  const missingIn = (schema: SchemaRef | undefined): string | undefined =>
    Object.keys(valid).find((field) => lacks(context, schema, field));
  const missing = missingIn(reply?.schema);
  if (missing === undefined) return { envelope: [], valid };
  const inner = unwrap(context.reader, reply?.schema, { noun: "validation" });
  if (missingIn(inner.schema) === undefined) return { envelope: inner.path, valid };
  // A spec may describe only a part of the reply, so the author's word stands unless it is a slip.
  const nearest = nearestWord(missing, fieldsOf(context.reader, reply?.schema).keys(), 2);
  if (stated && nearest === undefined) return { envelope: [], valid };
  const remedy = stated
    ? `Did you mean "${nearest ?? ""}"?`
    : "Say there what a valid draft's reply holds: valid: { FIELD: VALUE }, or {} if any success will do.";
  const problem = `the reply to ${source} has no field "${missing}"`;
  throw refusal(context, parent, problem, remedy, "valid", missing);
}
