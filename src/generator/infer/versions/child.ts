import { placeholdersIn } from "../../../definition/address.js";
import { type Operation, sourceOf } from "../../../definition/operation.js";
import type { References } from "../../../definition/versioning.js";
import { visitOperations } from "../../../definition/visit.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { attributeAt, specNameOf, wireOf } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import {
  collectionOf,
  isParameter,
  pathParameters,
  type PathTemplate,
  type Segment,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Binding } from "../resources/bindings.js";
import { buildResource } from "../resources/build-resource.js";
import { operationsOf } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import { fieldsOf } from "../resources/fields.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { pathName, singular } from "../resources/resource-name.js";
import { withOmitted } from "../resources/update-body.js";
import { attributeName } from "../schema/index.js";
import { isBelow } from "./annotation.js";
import { keysOfRead } from "./attributes.js";
import { linkIndexOf } from "./link-index.js";
import { listedIn } from "./list-envelope.js";
import { scopedOperation, VERSION_SOURCE, type VersionParameter } from "./parameters.js";
import type { ParentContext } from "./parent-context.js";
import { carrierOf, type VersionedParent } from "./parent.js";
import { referencesOf } from "./references.js";

export interface MappedChild {
  readonly kind: string;
  readonly mapping: ResourceMapping;
}

export interface Child extends MappedChild {
  readonly resource: InferredResource;
  /** These attributes pick the child within a version. A singleton has none. */
  readonly keys: readonly string[];
  /** The kinds are named as in the annotation. */
  readonly references: References;
  readonly list?: Operation;
  /** The children are listed, or else read, for each child of this kind. */
  readonly holder?: string;
  /** The list lacks fields that a read has. */
  readonly summarised?: true;
  /** A kind that is no singleton has no list for this reason. */
  readonly unlisted?: string;
  readonly diagnostics: readonly Diagnostic[];
}

export function kindAt({ version, carriers }: VersionedParent, item: PathTemplate): string {
  const from = (at: number): string => pathName({ ...item, segments: item.segments.slice(at) });
  // Right below the path of carried versions, the last word of that path names the kind.
  return (carriers && from(version.length)) || from(version.length - 1);
}

export function leftOutKind(
  { kind, mapping }: MappedChild,
  reason: string,
): [SpecOperation, string][] {
  return operationsOf(mapping.candidate).map((each) => [
    each,
    `the kind "${kind}" is left out: ${reason}`,
  ]);
}

/** `parameters` say what fills the path as far as the version. */
export function buildChild(
  context: SpecContext,
  scope: ParentContext,
  { kind, mapping }: MappedChild,
  parameters: readonly VersionParameter[],
): Child {
  const supplied = new Map<Binding, Binding>();
  const { carriers = [] } = scope.parent;
  const wires = new Set(carriers);
  for (const [use, binding] of mapping.bindings.byUse) {
    const isCarrier = use.parameter.in !== "path" && carriers.includes(use.parameter.name);
    const known = isCarrier
      ? parameters.at(-1)
      : parameters.find(({ position }) => position === use.position);
    if (!known) continue;
    supplied.set(binding, { kind: "supplied", source: known.source });
    if (binding.kind === "field" && binding.path.length === 1) wires.add(String(binding.path[0]));
  }
  const byUse = new Map([...mapping.bindings.byUse].map(([s, b]) => [s, supplied.get(b) ?? b]));
  const built = buildResource(context, { ...mapping, bindings: { ...mapping.bindings, byUse } });
  const { read } = built.resource.operations;
  const ofParent = new Set(parameters.map(({ source }) => source));
  const keys = keysOfRead(read, built.resource.attributes).filter((name) => !ofParent.has(name));
  const repeats = repeatsScope(scope, mapping);
  const dropped = built.resource.attributes.filter((attribute) => {
    const wire = wireOf(attribute);
    if (wire === false || keys.includes(attribute.name)) return false;
    // A field that the author has renamed is the child's own.
    const isRenamed = attribute.name !== attributeName(wire);
    return wires.has(wire) || (!isRenamed && repeats(attribute));
  });
  const guesses = dropped
    .filter(({ mode }) => mode !== "computed")
    .map(({ name }) => ({
      about: ["attributes"],
      text: `"${name}" is taken to repeat the path, and is dropped.`,
    }));
  const carrying = (operation: Operation): Operation =>
    withCarrier(context, scope.parent, operation);
  const withoutDropped = withOmitted(built.resource, dropped.map(specNameOf));
  const index = linkIndexOf(context, mapping, keys, parameters);
  const resource = {
    ...withoutDropped,
    operations: visitOperations(
      { ...withoutDropped.operations, ...(index && { index }) },
      { operation: carrying },
    ),
    attributes: built.resource.attributes.filter((attribute) => !dropped.includes(attribute)),
    guesses: [...built.resource.guesses, ...guesses],
  };
  const listing = keys.length > 0 && listingOf(context, scope, mapping, resource, keys, parameters);
  const list = listing && listing.list && { list: carrying(listing.list) };
  const references = referencesOf(context, scope, { kind, mapping }, resource.attributes, keys);
  return {
    kind,
    mapping,
    resource,
    keys,
    references,
    ...listing,
    ...list,
    ...(index && { unlisted: undefined }),
    diagnostics: built.diagnostics,
  };
}

/** A request names the draft by its carrier, where its path does not. */
function withCarrier(
  context: SpecContext,
  parent: VersionedParent,
  operation: Operation,
): Operation {
  const spec = context.operations.named(sourceOf(operation));
  const carrier = spec && carrierOf(context, parent, spec);
  if (!carrier) return operation;
  const key = carrier.in === "query" ? "query" : carrier.in === "header" ? "headers" : "fieldsFrom";
  return { ...operation, [key]: { ...operation[key], [carrier.name]: VERSION_SOURCE } };
}

/** Some fields only repeat the parent's id or the version, and are not the child's own. */
function repeatsScope(
  { parent, parameters }: ParentContext,
  { object }: ResourceMapping,
): (field: InferredAttribute) => boolean {
  const noun = singular(parent.item.at(-2)?.text ?? parent.name);
  const ofParent = parameters.slice(0, -1).map(({ name }) => name);
  const ids = new Set(ofParent.length > 0 || !parent.carriers ? [`${noun}_id`, ...ofParent] : []);
  const word = singular(parent.version.at(-2)?.text ?? "version");
  const words = parent.carriers ? [] : parent.hasSuffix ? ["version"] : ["version", word];
  const versions = new Set(
    words.flatMap((each) => [each, `${each}_id`, `${each}_number`, `${noun}_${each}`]),
  );
  const namesParent = [...object.all.keys()].some((wire) => ids.has(attributeName(wire)));
  return ({ name, mode, type, options }) => {
    if (type.kind !== "string" && type.kind !== "number") return false;
    // A `version` that the author chooses, such as a protocol's, is the child's own.
    const isChosen = !namesParent || type.enum !== undefined || options.default !== undefined;
    return ids.has(name) || (versions.has(name) && (mode === "computed" || !isChosen));
  };
}

/** The holder is the nearest kind above a child. Some of the child's keys name one of that kind. */
function holderOf(
  { parent, children }: ParentContext,
  { segments }: PathTemplate,
  read: Operation,
  keys: readonly string[],
): { kind: string; keys: string[] } | undefined {
  const [holder] = children
    .map(({ kind, mapping }) => ({ kind, path: mapping.candidate.item.segments }))
    .filter(({ path }) => isBelow(segments, path) && isParameter(path.at(-1)))
    .sort((a, b) => b.path.length - a.path.length);
  if (!holder) return undefined;
  const count = (path: readonly Segment[]): number => pathParameters({ segments: path }).length;
  const names = placeholdersIn(read.path).slice(count(parent.version), count(holder.path));
  const areKeys = names.length > 0 && names.every((name, at) => name === keys[at]);
  return areKeys ? { kind: holder.kind, keys: names } : undefined;
}

function listingOf(
  context: SpecContext,
  scope: ParentContext,
  { candidate, object }: ResourceMapping,
  { attributes, operations }: InferredResource,
  keys: readonly string[],
  parameters: readonly VersionParameter[],
): Pick<Child, "list" | "holder" | "summarised" | "unlisted"> {
  const { parent } = scope;
  const holder = holderOf(scope, candidate.item, operations.read, keys);
  const { keys: held = [] } = holder ?? {};
  // One that every holder always has is no extra, and could not be deleted.
  const isOptional = operations.create && operations.delete && !operations.singleton;
  if (holder && held.length === keys.length && isOptional) return { holder: holder.kind };
  const collection = candidate.listed
    ? candidate.read
    : (context.operations.at("GET", collectionOf(candidate.item), candidate.item.variant) ??
      (candidate.create && context.operations.at("GET", candidate.create.template.segments)));
  const listed =
    collection && collection !== candidate.read && listedIn(context.reader, collection);
  const envelope = candidate.listed ? operations.read.envelope : listed ? listed.path : false;
  if (!collection || envelope === false) return { unlisted: "no operation lists them" };
  const carrier = carrierOf(context, parent, collection);
  if (parent.carriers && !carrier) return { unlisted: `${collection.source} lists only live ones` };
  const versionIn = collection.parameters.find((one) => one === carrier);
  const above = pathParameters({ segments: parent.version }).length;
  const given = new Map(
    pathParameters(collection.template).flatMap(({ name }, at) => {
      const key = held[at - above];
      return key === undefined ? [] : [[name, key] as const];
    }),
  );
  const list = scopedOperation(context, parameters, collection, { envelope, versionIn, given });
  // Keys with slashes form a tree, of which a list shows one level.
  if ("kind" in list || (parent.carriers && operations.read.slashes))
    return { unlisted: `${collection.source} lists only a part of them` };

  const fields = fieldsOf(context.reader, listed ? listed.schema : undefined);
  const isListed = (attribute: InferredAttribute | undefined): boolean => {
    const wire = attribute && (attribute.options.readFrom?.[0] ?? wireOf(attribute));
    return typeof wire === "string" && (fields.size === 0 || fields.has(wire));
  };
  const isHeld = holder !== undefined && given.size === held.length && held.length < keys.length;
  if (!isHeld && given.size > 0) return { unlisted: "no operation lists them" };
  const ownKeys = isHeld ? keys.slice(held.length) : keys;
  const hasKeys = ownKeys.every((key) =>
    isListed(attributeAt(attributes, key.split(".")[0] ?? "")),
  );
  if (!hasKeys) return { unlisted: `${collection.source} lacks their ${ownKeys.join(" and ")}` };
  const summarised = attributes.some(
    (each) => object.read.has(wireOf(each) || "") && !isListed(each),
  );
  return { list, ...(isHeld && { holder: holder.kind }), ...(summarised && { summarised }) };
}
