import type { Path } from "../../../definition/json.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { own } from "../../../definition/records.js";
import { isGeneric } from "../../../definition/words.js";
import { type PathParameter, pathParameters } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { type SpecContext, skip, type SkipReason } from "../resources/context.js";
import type { OperationOptions } from "../resources/options.js";
import {
  type ParameterUse,
  soleUse,
  pathParameterOf,
  constantOf,
} from "../resources/parameter-uses.js";
import { defaultRefusals } from "../resources/replies.js";
import { buildRequest } from "../resources/request.js";
import { singular } from "../resources/resource-name.js";
import { attributeName } from "../schema/index.js";
import type { VersionedParent } from "./parent.js";

export const VERSION_SOURCE = "$version";

export interface VersionParameter {
  readonly position: string;
  readonly wire: string;
  /** A flat child calls the parameter by this name, and requests put a `$` before it. */
  readonly name: string;
  /** This attribute of the parent holds it. The version, a global and a constant have none. */
  readonly attribute?: string;
  readonly source: ParameterSource;
}

/** The version's own comes last. `sourceOf` says what fills a parameter in the parent's requests. */
export function versionParameters(
  parent: VersionedParent,
  sourceOf: (parameter: PathParameter, name: string) => ParameterSource | undefined,
): VersionParameter[] | SkipReason {
  const all = pathParameters({ segments: parent.version });
  const last = parent.carriers ? undefined : all.pop();
  const scope: VersionParameter[] = [];
  for (const parameter of all) {
    const { name: wire, position, noun } = parameter;
    const name = attributeName(isGeneric(wire) ? `${singular(noun)}_${wire}` : wire);
    // With a suffix, the version's path and the parent's differ in the parameter's own segment.
    const inItem = pathParameters({ segments: parent.item })[scope.length];
    const held =
      sourceOf(parameter, name) ??
      (parent.hasSuffix ? inItem && sourceOf(inItem, name) : undefined);
    if (held === undefined) {
      return skip(`the parent does not give {${wire}}`, `Put it on the path that has {${wire}}.`);
    }
    const isAttribute = typeof held === "string" && !held.startsWith("provider.");
    const source = isAttribute ? { attribute: held, source: `$${name}` } : { source: held };
    scope.push({ position, wire, name, ...source });
  }
  const { position = "", name: wire = "" } = last ?? {};
  return [...scope, { position, wire, name: "version", source: VERSION_SOURCE }];
}

export interface ScopedParts {
  readonly envelope?: Path;
  readonly requestEnvelope?: Path;
  /** This query or header parameter takes the version, where the path does not. */
  readonly versionIn?: SpecParameter | undefined;
  /** These path parameters have a stated value. */
  readonly given?: ReadonlyMap<string, ParameterSource>;
  readonly options?: OperationOptions;
}

/** The request needs nothing but the parent and a version. */
export function scopedOperation(
  context: SpecContext,
  scope: readonly VersionParameter[],
  operation: SpecOperation,
  { versionIn, given, ...parts }: ScopedParts = {},
): Operation | SkipReason {
  const sources = new Map<ParameterUse, ParameterSource>();
  const unfilled = (name: string): SkipReason =>
    skip(
      `nothing gives the parameter "${name}" of ${operation.source}`,
      "Give it a default, list it in the globals of x-terraform, or state it in the operation's parameters, query or headers.",
    );
  for (const { name, position } of pathParameters(operation.template)) {
    const known =
      scope.find((each) => each.position === position) ?? scope.find(({ wire }) => wire === name);
    const source = given?.get(name) ?? known?.source ?? globalSource(context, name);
    if (source === undefined) return unfilled(name);
    sources.set(soleUse(operation, pathParameterOf(operation, name)), source);
  }
  for (const parameter of operation.parameters) {
    const { name, in: place, required } = parameter;
    if (place !== "query" && place !== "header") continue;
    if (own(parts.options?.[place === "query" ? "query" : "headers"], name) !== undefined) continue;
    const global = parameter === versionIn ? VERSION_SOURCE : globalSource(context, name);
    if (global === undefined && (!required || context.supplied.has(name.toLowerCase()))) continue;
    const value = constantOf(context.reader, parameter);
    const constant = value === undefined ? undefined : { value };
    const source = global ?? scope.find(({ wire }) => wire === name)?.source ?? constant;
    if (source === undefined) return unfilled(name);
    sources.set(soleUse(operation, parameter), source);
  }
  const more = defaultRefusals(context, operation, parts.envelope);
  return buildRequest(operation, sources, { more, ...parts });
}

export function globalSource({ globals }: SpecContext, name: string): string | undefined {
  const global = globals.get(name);
  return global === undefined ? undefined : `provider.${global}`;
}
