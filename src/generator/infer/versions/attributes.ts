import { placeholdersIn } from "../../../definition/address.js";
import type { AttributeOptions } from "../../../definition/attribute.js";
import type { Operation } from "../../../definition/operation.js";
import { attributeAt, wireOf } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { claimName } from "../schema/index.js";
import type { ParentContext } from "./parent-context.js";

export function added(
  name: string,
  mode: InferredAttribute["mode"],
  type: InferredType,
  description: string,
  options: AttributeOptions = {},
): InferredAttribute {
  const reasons = [`${mode}: x-versioned-parent adds it`];
  return { name, type, mode, options: { description, ...options }, reasons };
}

export function versionNumbers(
  { numberType, versions }: ParentContext,
  draftDescription: string,
): InferredAttribute[] {
  return [
    added("active_version", "computed", numberType, "The version that is live, if any."),
    versions.live
      ? added(
          "draft_version",
          "computed",
          { kind: "string" },
          "A draft that a killed run left. The next apply deletes it.",
        )
      : added("draft_version", "computed", numberType, draftDescription),
  ];
}

/** The keys are the dotted names in a read's path and `find` that are attributes. */
export function keysOfRead(request: Operation, among: readonly InferredAttribute[]): string[] {
  const inPath = placeholdersIn(request.path);
  const names = new Set([...inPath, ...Object.values(request.find ?? {})]);
  return [...names].filter((name) => attributeAt(among, name));
}

/** The API's fields give up the names that `ours` need, and `ours` come after them. */
export function joined(
  fields: readonly InferredAttribute[],
  ours: readonly InferredAttribute[],
): InferredAttribute[] {
  const needed = new Set(ours.map(({ name }) => name));
  const taken = new Set([...needed, ...fields.map(({ name }) => name)]);
  const moved = fields.map((field): InferredAttribute => {
    if (!needed.has(field.name)) return field;
    const isReplied = field.mode === "computed";
    const stem = `${field.name}_${isReplied || field.mode === "carried" ? "details" : "value"}`;
    const name = claimName(stem, taken);
    // The field mirrors what the versions hold, so any apply may change it.
    const mirrors = isReplied && ({ volatile: true } as const);
    return { ...field, name, options: { ...field.options, wire: wireOf(field), ...mirrors } };
  });
  return [...moved, ...ours];
}
