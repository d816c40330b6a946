import { attributeAt, wireOf } from "../../../model/attribute-facts.js";
import type { AttributeModel, AttributeOptionsModel, TypeModel } from "../../../model/attribute.js";
import type { OperationModel } from "../../../model/operation.js";
import { placeholdersIn } from "../../../model/path-template.js";
import type { Scope } from "./versions-model.js";

export function added(
  name: string,
  mode: AttributeModel["mode"],
  type: TypeModel,
  description: string,
  options: AttributeOptionsModel = {},
): AttributeModel {
  const reasons = [`${mode}: x-versioned-parent adds it`];
  return { name, type, mode, options: { description, ...options }, reasons };
}

export function versionNumbers({ numberType }: Scope, draft: string): AttributeModel[] {
  return [
    added("active_version", "computed", numberType, "The version that is live, if any."),
    added("draft_version", "computed", numberType, draft),
  ];
}

/** The dotted names in a read's path and `find` that are attributes. */
export function addressOf({ request }: OperationModel, among: readonly AttributeModel[]): string[] {
  const inPath = placeholdersIn(request.path);
  const names = new Set([...inPath, ...Object.values(request.find ?? {})]);
  return [...names].filter((name) => attributeAt(among, name));
}

/** Renames the API's fields whose names `ours` need, and puts `ours` after them. */
export function joined(
  fields: readonly AttributeModel[],
  ours: readonly AttributeModel[],
): AttributeModel[] {
  const needed = new Set(ours.map(({ name }) => name));
  const taken = new Set([...needed, ...fields.map(({ name }) => name)]);
  const moved = fields.map((field): AttributeModel => {
    if (!needed.has(field.name)) return field;
    const isReplied = field.mode === "computed";
    const stem = `${field.name}_${isReplied || field.mode === "carried" ? "details" : "value"}`;
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}_${String(count)}`;
    taken.add(name);
    // It mirrors what the versions hold, so any apply may change it.
    const mirrors = isReplied && ({ volatile: true } as const);
    return { ...field, name, options: { ...field.options, wire: wireOf(field), ...mirrors } };
  });
  return [...moved, ...ours];
}
