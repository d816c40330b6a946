import type { Operations, ParameterSource } from "../../../definition/operation.js";
import { noSuchParameter } from "../errors.js";
import { isParameter } from "../operations/path-template.js";
import { isDefaulted, optionPlace } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { namesOf, type ParameterUse } from "./parameter-uses.js";

/** Ownership says whether a create looks for another's object first, and whose writes wait for each other. */
export function ownershipOf(
  context: SpecContext,
  mapping: ResourceMapping,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
): Pick<Operations, "singleton" | "adopt" | "lock"> {
  const { create, options } = mapping.candidate;
  const lock = lockOf(context, mapping, sources);
  return {
    ...(create && options.adopt !== false && isSingleton(mapping) && { singleton: true }),
    ...(create && options.adopt && { adopt: true }),
    ...(lock !== undefined && { lock }),
  };
}

/** Nothing but its parents picks the object. */
function isSingleton({ candidate: { read, listed }, bindings }: ResourceMapping): boolean {
  const isKeyed = [...bindings.byUse].some(
    ([{ parameter, nameIn, scopeField }, { kind }]) =>
      parameter.in !== "path" &&
      nameIn.has(read) &&
      !scopeField &&
      (kind === "field" || kind === "input"),
  );
  return !listed && !isKeyed && !isParameter(read.template.segments.at(-1));
}

function lockOf(
  context: SpecContext,
  { candidate }: ResourceMapping,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
): ParameterSource | undefined {
  const name = candidate.options.lock;
  if (name === undefined) return undefined;
  const [, source] = [...sources].find(([use]) => namesOf(use).includes(name)) ?? [];
  if (source !== undefined || isDefaulted(context, candidate, "lock")) return source;
  const known = [...sources.keys()].flatMap(namesOf);
  throw noSuchParameter(name, known, optionPlace(context, candidate, "lock"));
}
