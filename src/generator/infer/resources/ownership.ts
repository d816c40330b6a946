import type { Operations, ParameterSource } from "../../../definition/operation.js";
import { noSuchParameter } from "../errors.js";
import { isParameter } from "../operations/path-template.js";
import type { Context } from "./context.js";
import { isDefaulted, optionPlace } from "./draft.js";
import type { Plan } from "./plan.js";
import { namesOf, type Slot } from "./slots.js";

/** Whether a create looks for another's object first, and whose writes wait for each other. */
export function ownershipOf(
  context: Context,
  plan: Plan,
  sources: ReadonlyMap<Slot, ParameterSource>,
): Pick<Operations, "singleton" | "adopt" | "lock"> {
  const { create, options } = plan.draft;
  const lock = lockOf(context, plan, sources);
  return {
    ...(create && options.adopt !== false && isSingleton(plan) && { singleton: true }),
    ...(create && options.adopt && { adopt: true }),
    ...(lock !== undefined && { lock }),
  };
}

/** Nothing but its parents picks the object. */
function isSingleton({ draft: { read, listed }, bindings }: Plan): boolean {
  const isKeyed = [...bindings.bySlot].some(
    ([{ parameter, uses, scopeField }, { kind }]) =>
      parameter.in !== "path" &&
      uses.has(read) &&
      !scopeField &&
      (kind === "field" || kind === "input"),
  );
  return !listed && !isKeyed && !isParameter(read.template.segments.at(-1));
}

function lockOf(
  context: Context,
  { draft }: Plan,
  sources: ReadonlyMap<Slot, ParameterSource>,
): ParameterSource | undefined {
  const name = draft.options.lock;
  if (name === undefined) return undefined;
  const [, source] = [...sources].find(([slot]) => namesOf(slot).includes(name)) ?? [];
  if (source !== undefined || isDefaulted(context, draft, "lock")) return source;
  const known = [...sources.keys()].flatMap(namesOf);
  throw noSuchParameter(name, known, optionPlace(context, draft, "lock"));
}
