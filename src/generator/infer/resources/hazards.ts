import { attributeName } from "../schema/index.js";
import { missedUpdate } from "./changers.js";
import { skip, type SkipReason, type SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { soundsLikeLock } from "./object-fields.js";

// A resource may fit its operations and still do harm. An author's entry overrules these guesses.

const POSITION = /(^|_)(index|idx|position|ordinal)$/;

export function whyHazardous(
  context: SpecContext,
  mapping: ResourceMapping,
): SkipReason | undefined {
  const { ref, create, read, delete: remove } = mapping.candidate;
  if (context.reader.edition < 2 || ref.node !== undefined || !create) return undefined;
  if (remove && isAtPosition(context, mapping)) {
    const reason = `its key is a position, so ${remove.source} may hit another object`;
    const remedy = "If positions never shift, give its create operation in x-terraform.";
    return skip(reason, remedy, { create: create.source });
  }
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

/** A position that the server gave is a sibling's as soon as an earlier object is deleted. */
function isAtPosition({ reader }: SpecContext, { bindings }: ResourceMapping): boolean {
  return [...bindings.byUse].some(
    ([{ own, parameter }, binding]) =>
      own &&
      binding.kind === "field" &&
      !binding.given &&
      POSITION.test(attributeName(String(binding.path.at(-1)))) &&
      reader.flatten(parameter.schema).type !== "string",
  );
}
