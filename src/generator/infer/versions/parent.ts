import type { Method } from "../../../definition/operation.js";
import { suggest } from "../../diagnostics/wording.js";
import { nearestWord } from "../../util/nearest-word.js";
import { operationNamed } from "../errors.js";
import { isParameter, parsePath, type Segment, shapeOf } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { snakeWords } from "../resources/resource-name.js";
import { child } from "../schema/index.js";
import { type Annotation, isBelow, refusal, startsWith } from "./annotation.js";

export interface VersionOperations {
  readonly list: SpecOperation;
  readonly update: SpecOperation | undefined;
  readonly clone: SpecOperation;
  readonly validate: SpecOperation | undefined;
  readonly activate: SpecOperation;
  readonly deactivate: SpecOperation | undefined;
}

export interface VersionedParent extends Annotation {
  readonly layout: "nested" | "flat";
  readonly version: readonly Segment[];
  readonly operations: VersionOperations;
}

const WRITES: readonly Method[] = ["PUT", "POST", "PATCH"];

function pathText(segments: readonly Segment[]): string {
  return segments.map(({ text }) => `/${text}`).join("");
}

export function resolveParent(context: SpecContext, annotation: Annotation): VersionedParent {
  const version = versionPath(context, annotation);
  const { operations } = context;

  const optional = (
    role: keyof VersionOperations,
    usual: SpecOperation | undefined,
  ): SpecOperation | undefined => {
    const text = annotation.options[role];
    if (typeof text !== "string") return text === false ? undefined : usual;
    return operationNamed(context, text, child(annotation.ref, role));
  };
  const first = (methods: readonly Method[], path: readonly Segment[]): SpecOperation | undefined =>
    methods.map((method) => operations.at(method, path)).find(Boolean);
  const below = (word: string): Segment[] => [...version, ...parsePath(word).segments];
  const required = (
    role: keyof VersionOperations,
    methods: readonly Method[],
    path: Segment[],
  ): SpecOperation => {
    const found = optional(role, first(methods, path));
    if (found) return found;
    const problem = `the spec has no ${role} operation at ${pathText(path)}`;
    throw refusal(context, annotation, problem, `Name it there: ${role}: METHOD path.`);
  };

  const lists = ["version", "versions"].map((word) => [
    ...annotation.item,
    ...parsePath(word).segments,
  ]);
  const collection = version.slice(0, -1);
  const listed = [collection, ...lists].find((path) => operations.at("GET", path));
  return {
    ...annotation,
    layout: annotation.options.layout ?? "nested",
    version,
    operations: {
      list: required("list", ["GET"], listed ?? collection),
      update: optional("update", first(["PATCH", "PUT"], version)),
      clone: required("clone", WRITES, below("clone")),
      validate: optional("validate", first(["GET", ...WRITES], below("validate"))),
      activate: required("activate", WRITES, below("activate")),
      deactivate: optional("deactivate", first(WRITES, below("deactivate"))),
    },
  };
}

function versionPath(context: SpecContext, annotation: Annotation): readonly Segment[] {
  const { item, options } = annotation;
  const candidates = context.operations.all
    .filter(({ template }) => isBelow(template.segments, item))
    .flatMap(({ template: { segments } }) =>
      segments.flatMap((segment, at) =>
        at >= item.length && isParameter(segment) ? [segments.slice(0, at + 1)] : [],
      ),
    );
  if (options.version === undefined) {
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

/** This says whether an operation is one of those that manage the versions themselves. */
export function managesVersions(parent: VersionedParent, operation: SpecOperation): boolean {
  const { segments } = operation.template;
  const { version, item, operations } = parent;
  const isAtVersion = segments.length > item.length && startsWith(version, segments);
  return isAtVersion || Object.values(operations).includes(operation);
}
