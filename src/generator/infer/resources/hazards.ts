import { missedUpdate } from "./changers.js";
import { skip, type SkipReason, type SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { soundsLikeLock } from "./object-fields.js";

// A resource may fit its operations and still do harm. An author's entry overrules these guesses.

export function whyHazardous(
  context: SpecContext,
  mapping: ResourceMapping,
): SkipReason | undefined {
  const { ref, create, read } = mapping.candidate;
  if (context.reader.edition < 2 || ref.node !== undefined || !create) return undefined;
  const [lock] =
    [...mapping.bindings.byUse].find(
      ([{ parameter, nameIn }, { kind }]) =>
        kind === "input" &&
        soundsLikeLock(parameter.name) &&
        !nameIn.has(create) &&
        !nameIn.has(read),
    ) ?? [];
  if (lock) {
    const { name } = lock.parameter;
    const reason = `a write needs its current ${name}, which no field holds`;
    return skip(reason, "Name that field in x-terraform.", { parameters: { [name]: "FIELD" } });
  }
  const missed = missedUpdate(context, mapping);
  if (!missed) return undefined;
  const reason = `${missed.source} seems to update it, in a way that the provider cannot follow`;
  const remedy = "If it has no update, give its create operation in x-terraform.";
  return skip(reason, remedy, { create: create.source });
}
