import type { Method } from "../../../definition/operation.js";
import { suggest } from "../../diagnostics/wording.js";
import { nearestWord } from "../../util/nearest-word.js";
import { operationNamed } from "../errors.js";
import {
  collectionOf,
  isParameter,
  parsePath,
  type Segment,
  shapeOf,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { fieldsOf } from "../resources/fields.js";
import { snakeWords } from "../resources/resource-name.js";
import { child, type SchemaRef } from "../schema/index.js";
import { type Annotation, isBelow, refusal, startsWith } from "./annotation.js";
import type { LongForm } from "./options.js";

export interface StatedOperation {
  readonly spec: SpecOperation;
  readonly options: LongForm;
  readonly ref: SchemaRef;
}

type OptionalRole = "list" | "live" | "update" | "validate" | "seal" | "deactivate" | "discard";
export type VersionRole = OptionalRole | "clone" | "activate";

export type VersionOperations = Readonly<
  Record<OptionalRole, StatedOperation | undefined> & Record<"clone" | "activate", StatedOperation>
>;

export interface VersionedParent extends Annotation {
  readonly layout: "nested" | "flat";
  /** The children lie below this path. */
  readonly version: readonly Segment[];
  /** Where the path holds no version, requests carry it under one of these names. */
  readonly carriers: readonly string[] | undefined;
  /** The version is a suffix of the parent's own segment. */
  readonly hasSuffix: boolean;
  readonly operations: VersionOperations;
}

const WRITES: readonly Method[] = ["PUT", "POST", "PATCH"];
const SHARED_CANDIDATE =
  "Name it there: clone: METHOD path. An API that has only one candidate configuration, which all users share, cannot be managed: anybody's commit would put a half-written change live.";

function pathText(segments: readonly Segment[]): string {
  return segments.map(({ text }) => `/${text}`).join("");
}

/** An operation has a short or a long form. `usual` stands in for one that is not named. */
export function statedOperation(
  context: SpecContext,
  given: string | false | LongForm | undefined,
  ref: SchemaRef,
  usual: SpecOperation | undefined,
): StatedOperation | undefined {
  if (given === false) return undefined;
  const options = typeof given === "string" ? { operation: given } : (given ?? {});
  const { operation: text } = options;
  const spec = text === undefined ? usual : operationNamed(context, text, ref);
  return spec && { spec, options, ref };
}

export function resolveParent(context: SpecContext, annotation: Annotation): VersionedParent {
  const { item, options } = annotation;
  const carried = typeof options.version === "object" ? options.version : undefined;
  const version = carried
    ? carriedPath(context, annotation, carried.below)
    : versionPath(context, annotation);
  const { operations } = context;

  const first = (methods: readonly Method[], path: readonly Segment[]): SpecOperation | undefined =>
    methods.map((method) => operations.at(method, path)).find(Boolean);
  const below = (word: string): Segment[] => [...version, ...parsePath(word).segments];
  const optional = (role: VersionRole, usual?: SpecOperation): StatedOperation | undefined => {
    const found = statedOperation(context, options[role], child(annotation.ref, role), usual);
    if (found ?? !options[role]) return found;
    const remedy = "Name it there: operation: METHOD path.";
    throw refusal(context, annotation, `${role} has no operation`, remedy, role);
  };
  const required = (
    role: VersionRole,
    methods: readonly Method[],
    path: Segment[],
  ): StatedOperation => {
    const found = optional(role, first(methods, path));
    if (found) return found;
    const problem = `the spec has no ${role} operation at ${pathText(path)}`;
    const remedy =
      role === "clone" && carried ? SHARED_CANDIDATE : `Name it there: ${role}: METHOD path.`;
    throw refusal(context, annotation, problem, remedy);
  };

  const lists = ["version", "versions"].map((word) => [...item, ...parsePath(word).segments]);
  const collection = version.slice(0, -1);
  const listed = [collection, ...lists].find((path) => operations.at("GET", path));
  const live = optional("live");
  const clone = required("clone", WRITES, below("clone"));
  if (carried && !live) {
    const remedy = "Name the read that tells it: live: { operation: GET path, returns: FIELD }.";
    throw refusal(context, annotation, "nothing says which version is live", remedy, "version");
  }
  const discard = optional("discard");
  // The drafts are listed beside the path that deletes one.
  const drafts = discard && operations.at("GET", collectionOf(discard.spec.template));
  const isMarked = JSON.stringify(clone.options).includes("{$marker}");
  const usualUpdate = first(["PATCH", "PUT"], version);
  const needsUpdate = !carried && !isMarked && usualUpdate !== clone.spec;
  const usual = (methods: readonly Method[], word: string): SpecOperation | undefined =>
    carried ? undefined : first(methods, below(word));
  const parent: VersionedParent = {
    ...annotation,
    layout: options.layout ?? "nested",
    version,
    carriers: carried?.in,
    hasSuffix: !carried && version.length === item.length,
    operations: {
      live,
      list: live ? optional("list", drafts) : required("list", ["GET"], listed ?? collection),
      update: optional("update", needsUpdate ? usualUpdate : undefined),
      clone,
      validate: optional("validate", usual(["GET", ...WRITES], "validate")),
      seal: optional("seal"),
      activate: required("activate", WRITES, below("activate")),
      deactivate: optional("deactivate", usual(WRITES, "deactivate")),
      discard,
    },
  };
  checkCombination(context, parent);
  return parent;
}

function checkCombination(context: SpecContext, parent: VersionedParent): void {
  const { layout, operations, options } = parent;
  const [problem, remedy, key] =
    layout === "flat" && operations.live
      ? [
          "the flat layout needs a list of numbered versions, and not live",
          "Use layout: nested.",
          "layout",
        ]
      : layout === "flat" && options.environments
        ? ["flat children cannot tell which environment to read", "Use layout: nested.", "layout"]
        : operations.live && options.environments
          ? [
              "live tells only one version, and not one for each environment",
              "Remove live, and give list and fields.active.",
              "environments",
            ]
          : [];
  if (problem && remedy && key) throw refusal(context, parent, problem, remedy, key);
}

function carriedPath(
  context: SpecContext,
  annotation: Annotation,
  path: string,
): readonly Segment[] {
  const { segments } = parsePath(path);
  if (context.operations.all.some(({ template }) => isBelow(template.segments, segments)))
    return segments;
  const remedy = "Give the path that the children's paths start with.";
  throw refusal(
    context,
    annotation,
    `the spec has no path below ${path}`,
    remedy,
    "version",
    "below",
  );
}

/** `path` starts with `item`, whose last segment goes on with more text and a parameter. */
function hasSuffixAt(path: readonly Segment[], item: readonly Segment[]): boolean {
  const [head, own] = [shapeOf(path.slice(0, item.length)), shapeOf(item)];
  return head !== own && head.startsWith(own) && head.endsWith("{}");
}

function versionPath(context: SpecContext, annotation: Annotation): readonly Segment[] {
  const { item, options } = annotation;
  const candidates = context.operations.all.flatMap(({ template: { segments } }) => {
    if (hasSuffixAt(segments, item)) return [segments.slice(0, item.length)];
    return (isBelow(segments, item) ? segments : []).flatMap((segment, at) =>
      at >= item.length && isParameter(segment) ? [segments.slice(0, at + 1)] : [],
    );
  });
  if (typeof options.version !== "string") {
    const found = candidates.find(
      (path) =>
        path.length === item.length + 2 && /^versions?$/.test(snakeWords(path.at(-2)?.text ?? "")),
    );
    if (found) return found;
    throw refusal(
      context,
      annotation,
      `the spec has no path ${pathText(item)}/version/{…} or ${pathText(item)}/versions/{…}`,
      "Put it on the parent's item path, and give the path of one version as its version key.",
    );
  }
  const { segments } = parsePath(options.version);
  if (candidates.some((path) => shapeOf(path) === shapeOf(segments))) return segments;
  const nearest = nearestWord(options.version, new Set(candidates.map(pathText)));
  throw refusal(
    context,
    annotation,
    `${options.version} is no path of the spec that lies below it and ends in a parameter`,
    suggest(nearest, "Give the path of one version."),
    "version",
  );
}

export function managesVersions(parent: VersionedParent, operation: SpecOperation): boolean {
  const { segments } = operation.template;
  const { version, item, operations, carriers, hasSuffix } = parent;
  // A branch or a transaction has a use apart from the provider's drafts.
  if (carriers) return false;
  const isAtVersion =
    (segments.length > item.length && startsWith(version, segments)) ||
    (hasSuffix && shapeOf(segments) === shapeOf(version));
  return isAtVersion || Object.values(operations).some((one) => one?.spec === operation);
}

/** The carrier is the parameter or the body's field by which a request can name a draft. */
export function carrierOf(
  { reader }: SpecContext,
  { carriers = [] }: VersionedParent,
  { parameters, body }: SpecOperation,
): { in: string; name: string } | undefined {
  const fields = [...fieldsOf(reader, body?.schema).keys()].map((name) => ({ in: "body", name }));
  const places = [
    ...parameters.filter((one) => one.in === "query" || one.in === "header"),
    ...fields,
  ];
  return carriers.flatMap((name) =>
    places.filter((one) => one.name.toLowerCase() === name.toLowerCase()),
  )[0];
}

/** Such an operation works on the children of one version. */
export function isInVersion(
  context: SpecContext,
  parent: VersionedParent,
  operation: SpecOperation,
): boolean {
  if (!startsWith(operation.template.segments, parent.version)) return false;
  return !parent.carriers || carrierOf(context, parent, operation) !== undefined;
}
