import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { unusableVersions } from "../../diagnostics/version-codes.js";
import { suggest } from "../../diagnostics/wording.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import { isParameter, parsePath, shapeOf, type Segment } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { optionsFor, type RootOptions } from "../resources/options.js";
import { resourceName } from "../resources/resource-name.js";
import {
  checkExtension,
  checkExtensionNames,
  child,
  entries,
  rootRef,
  type SchemaRef,
} from "../schema/index.js";
import { type ParentOptions, versionedParent } from "./options.js";

const EXTENSION = "x-versioned-parent";
const METHODS = ["get", "post", "put", "patch", "delete"];

export interface Annotation {
  readonly name: string;
  readonly path: string;
  readonly item: readonly Segment[];
  readonly options: ParentOptions;
  readonly ref: SchemaRef;
}

export type ResourceEntries = NonNullable<RootOptions["resources"]>;

export function startsWith(path: readonly Segment[], prefix: readonly Segment[]): boolean {
  return shapeOf(path.slice(0, prefix.length)) === shapeOf(prefix);
}

export function isBelow(path: readonly Segment[], prefix: readonly Segment[]): boolean {
  return path.length > prefix.length && startsWith(path, prefix);
}

export function pathOf({ source }: SpecOperation): string {
  return source.slice(source.indexOf(" ") + 1);
}

export function refusal(
  { reader }: SpecContext,
  { path, ref }: Pick<Annotation, "path" | "ref">,
  problem: string,
  remedy: string,
  ...keys: string[]
): DiagnosticError {
  const place = placeAt(reader, child(ref, ...keys).pointer);
  return new DiagnosticError([unusableVersions({ path, problem, remedy }, place)]);
}

/** A parent has one annotation, however many paths name it. */
export function readAnnotations(context: SpecContext, stated: ResourceEntries): Annotation[] {
  const { reader } = context;
  const problems: Diagnostic[] = [];
  const parents = new Map<string, Annotation>();
  for (const [path, itemRef] of entries(child(rootRef(reader.spec.document), "paths"))) {
    if (path.startsWith("x-")) continue;
    const item = reader.resolve(itemRef);
    for (const owner of [item, ...METHODS.map((method) => item.field(method))]) {
      problems.push(...checkExtensionNames(reader.spec, owner));
      const ref = child(owner, EXTENSION);
      if (ref.node === undefined) continue;
      const { value, diagnostics } = checkExtension(reader.spec, versionedParent, ref);
      problems.push(...diagnostics);
      if (value === undefined || value === false) continue;
      const parent = typeof value === "string" ? named(context, stated, value, path, ref) : path;
      const { segments } = parsePath(parent);
      const options: ParentOptions = typeof value === "object" ? value : {};
      const earlier = parents.get(shapeOf(segments));
      if (earlier && typeof value !== "object") continue;
      if (earlier && Object.keys(earlier.options).length > 0) {
        throw refusal(context, { path, ref }, "it is set twice", "Keep one, on the path itself.");
      }
      const name = options.name ?? nameOf(context, stated, parent);
      parents.set(shapeOf(segments), { name, path: parent, item: segments, options, ref });
    }
  }
  if (problems.length > 0) throw new DiagnosticError(problems);
  return [...parents.values()];
}

/** An entry in `x-terraform` may have changed the name of the resource at an item path. */
function nameOf(
  { operations, reader }: SpecContext,
  stated: ResourceEntries,
  path: string,
): string {
  const template = parsePath(path);
  const entry = Object.entries(stated).find(([, options]) => {
    const read = options && operations.named(optionsFor(options, "read").operation ?? "");
    return read && shapeOf(read.template.segments) === shapeOf(template.segments);
  });
  return entry?.[0] ?? resourceName(template, reader.edition);
}

/** The result is the path of the resource above `path` that has this name. */
function named(
  context: SpecContext,
  stated: ResourceEntries,
  name: string,
  path: string,
  ref: SchemaRef,
): string {
  const { segments } = parsePath(path);
  const above = segments.flatMap((segment, at) => {
    const prefix = segments.slice(0, at + 1);
    const operation =
      context.operations.at("GET", prefix) ?? context.operations.at("DELETE", prefix);
    return isParameter(segment) && operation ? [pathOf(operation)] : [];
  });
  const names = above.map((each) => nameOf(context, stated, each));
  const found = above[names.indexOf(name)];
  if (found !== undefined) return found;
  const nearest = nearestWord(name, names);
  throw refusal(
    context,
    { path, ref },
    `no resource above it is named ${JSON.stringify(name)}`,
    suggest(nearest, "Put it on the parent's item path."),
  );
}
