import type { Operations, ParameterSource } from "../../../definition/operation.js";
import { noSuchParameter } from "../errors.js";
import { isParameter } from "../operations/path-template.js";
import { attributeName } from "../schema/index.js";
import { isDefaulted, optionPlace } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { namesOf, type ParameterUse } from "./parameter-uses.js";

const POSITION = /(^|_)(index|idx|position|ordinal)$/;
const SAYS_POSITION = /\b((zero|one|0|1)[- ](based|indexed)|position)\b/i;

/** Ownership says whether a create looks for another's object first, and whose writes wait for each other. */
export function ownershipOf(
  context: SpecContext,
  mapping: ResourceMapping,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
): Pick<Operations, "singleton" | "adopt" | "lock" | "position"> {
  const { create, options } = mapping.candidate;
  const lock = lockOf(context, mapping, sources);
  const [use, position] = [...sources].findLast(([{ own }]) => own) ?? [];
  const shifts = use && (options.positional ?? isPosition(context, mapping, use));
  return {
    ...(shifts && typeof position === "string" && !position.includes(".") && { position }),
    ...(create && options.adopt !== false && isSingleton(mapping) && { singleton: true }),
    ...(create && options.adopt && { adopt: true }),
    ...(lock !== undefined && { lock }),
  };
}

/** A position is a sibling's as soon as an earlier object is deleted. */
function isPosition(
  { reader }: SpecContext,
  { candidate, bindings }: ResourceMapping,
  use: ParameterUse,
): boolean {
  const { name, schema, description = "" } = use.parameter;
  const binding = bindings.byUse.get(use);
  const key = binding?.kind === "field" ? String(binding.path.at(-1)) : name;
  const signs = [POSITION.test(attributeName(key)), SAYS_POSITION.test(description)];
  // A text may be the name of a search index, so it takes both signs.
  const isText = reader.flatten(schema).type === "string";
  return !!candidate.delete && (isText ? signs.every(Boolean) : signs.some(Boolean));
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
