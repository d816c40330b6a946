import type { Path } from "../../../definition/json.js";
import type { SchemaReader } from "./schema-reader.js";
import type { ValueNode } from "./tree.js";
import { type BodySchemas, defined, type PendingField, schemasOf } from "./value-schemas.js";

const CONTENT = "attributes";
const MEMBERS = new Set(["id", "lid", "type", CONTENT, "relationships", "links", "meta"]);

/** A JSON:API resource object has a `type`, its content, and no fields but those of that standard. */
export function isJsonApi(reader: SchemaReader, bodies: BodySchemas): boolean {
  const fields = new Set(schemasOf(bodies).flatMap(({ properties }) => [...properties.keys()]));
  return (
    reader.edition >= 2 &&
    fields.has("type") &&
    (fields.has(CONTENT) || fields.has("relationships")) &&
    [...fields].every((name) => MEMBERS.has(name))
  );
}

/** The members of `attributes` take its place, unless the author says something of the whole. */
export function withContentAtTop(members: ValueNode["members"]): ValueNode["members"] {
  const taken = new Set(["id", ...members.flatMap(({ field }) => visibleName(field))]);
  return members.flatMap((member) => {
    const { field: outer, node: content } = member;
    const isPlain =
      outer.wire === CONTENT &&
      content.shape === "object" &&
      outer.mode !== "carried" &&
      Object.keys(outer.settings ?? {}).length === 0 &&
      outer.schemas.override === undefined &&
      content.members.every(({ field }) => !field.options.variant);
    if (!isPlain) return member;
    return content.members.map(({ field, node }) => {
      const isTaken = taken.has(field.wanted) && field.namedAt === undefined;
      const wanted = isTaken ? `${CONTENT}_${field.wanted}` : field.wanted;
      return { field: { ...lifted(field, outer), wanted }, node };
    });
  });
}

function visibleName({ mode, wanted, wire }: PendingField): string[] {
  return mode === "carried" || wire === CONTENT ? [] : [wanted];
}

function lifted(field: PendingField, outer: PendingField): PendingField {
  const below = (path: Path | undefined): Path | undefined => path && [CONTENT, ...path];
  const { readFrom, updatePath } = field.options;
  const { forceNew, sentOn, returned } = outer.options;
  const isInput = field.mode === "required" || field.mode === "optional";
  const inherited = isInput ? defined({ forceNew, sentOn, returned }) : defined({ returned });
  return {
    ...field,
    holder: outer.schemas,
    options: defined({
      ...inherited,
      ...field.options,
      wirePath: [CONTENT, field.wire],
      readFrom: below(readFrom),
      updatePath: below(updatePath),
    }),
    reasons: isInput ? [...field.reasons, ...outer.reasons.slice(1)] : field.reasons,
  };
}
