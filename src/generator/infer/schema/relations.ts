import { isWritable } from "../../../definition/attribute-facts.js";
import { type Relation, RELATIONS } from "../../../definition/relations.js";
import { withOptions } from "../attribute-edits.js";
import type { SchemaContext } from "./context.js";
import type { Sibling } from "./traits.js";
import { settingsPointer } from "./value-schemas.js";

/** `x-terraform` names related fields as the API does, and the attributes get their own names. */
export function withRelations(context: SchemaContext, members: readonly Sibling[]): Sibling[] {
  return members.map((member) => {
    const relations = RELATIONS.flatMap((key) => {
      const wires = member.field.settings?.[key];
      if (!wires || !isWritable(member.attribute)) return [];
      return [[key, relatedNames(context, key, wires, member, members)] as const];
    });
    if (relations.length === 0) return member;
    return { ...member, attribute: withOptions(member.attribute, Object.fromEntries(relations)) };
  });
}

function relatedNames(
  context: SchemaContext,
  key: Relation,
  wires: readonly string[],
  { field, attribute }: Sibling,
  members: readonly Sibling[],
): string[] {
  const pointer = settingsPointer(field.schemas);
  const others = wires.flatMap((wire) => {
    const named = members.filter((each) => each.field.wire === wire);
    const other = named.find((each) => isWritable(each.attribute))?.attribute;
    if (named.length === 0) {
      const known = members.map((each) => each.field.wire);
      context.reportUnknownField(key, wire, known, pointer);
    } else if (!other) {
      context.reportInvalid(key, `no configuration can set "${wire}"`, pointer);
    }
    return other && other !== attribute ? [other] : [];
  });
  const required = [attribute, ...others].find(({ mode }) => mode === "required");
  if (required && key !== "requiredWith") {
    const problem = `"${required.name}" is required, which leaves no choice, so give it required: false`;
    context.reportInvalid(key, problem, pointer);
  }
  const all = key.endsWith("OneOf") ? [attribute, ...others] : others;
  return [...new Set(all.map(({ name }) => name))];
}
