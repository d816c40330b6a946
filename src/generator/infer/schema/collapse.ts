import { pick } from "../../../definition/records.js";
import { isObject } from "../../load/pointer.js";
import {
  declarations,
  keyword,
  listedValues,
  typesOf,
  widen,
  type SchemaPart,
  type SchemaParts,
} from "./parts.js";
import { allOf, derivedAt, child, elements, type SchemaRef } from "./schema-ref.js";

export interface UnionMember extends SchemaParts {
  readonly ref: SchemaRef;
}

export function listedMembers(part: SchemaPart): SchemaRef[] {
  const oneOf = elements(child(part, "oneOf"));
  return oneOf.length > 0 ? oneOf : elements(child(part, "anyOf"));
}

export function target({ parts, ref }: UnionMember): SchemaPart["node"] {
  return parts.find(({ node }) => !("$ref" in node))?.node ?? (ref.node as SchemaPart["node"]);
}

/** Null and mere constraints are no real members, nor is the `""` by which a form clears a value. */
export function realMembers(all: readonly UnionMember[]): UnionMember[] {
  const typed = all.filter(
    ({ parts }) => typesOf(parts).length > 0 || parts.some((part) => listedMembers(part).length),
  );
  const isBlank = ({ parts }: UnionMember): boolean =>
    JSON.stringify(listedValues(parts)) === '[""]';
  const rest = typed.filter((member) => !isBlank(member));
  const takesText = rest.some(({ parts }) => typesOf(parts).includes("string"));
  return rest.length === 0 || takesText ? typed : rest;
}

/** Scalars of one type are that type. Free-form objects are one free-form object. */
export function mergeAlike(
  owner: SchemaPart,
  members: readonly UnionMember[],
): SchemaRef | undefined {
  const [type, ...more] = widen(members.flatMap(({ parts }) => typesOf(parts)));
  if (type === undefined || more.length > 0 || type === "array") return undefined;
  const structured = ({ parts }: UnionMember): boolean =>
    parts.some((part) => listedMembers(part).length > 0) ||
    declarations(parts).size > 0 ||
    isObject(keyword(parts, "additionalProperties"));
  if (members.some(structured)) return undefined;
  const lists = members.map(({ parts }) => listedValues(parts));
  const formats = new Set(members.map(({ parts }) => keyword(parts, "format")));
  const node = {
    type,
    ...(lists.every(Boolean) && { enum: [...new Set(lists.flat())] }),
    ...(formats.size === 1 && { format: [...formats][0] }),
  };
  // The members' extensions apply to the whole, each under its own pointer.
  const extended = members.flatMap(({ parts }) =>
    parts.map((part) =>
      derivedAt(
        part,
        pick(part.node, (key) => key.startsWith("x-")),
      ),
    ),
  );
  return allOf(derivedAt(owner, node), ...extended);
}

/** Members add nothing if they only narrow or require the schema's own properties. */
export function addsNothing(
  parts: readonly SchemaPart[],
  members: readonly UnionMember[],
): boolean {
  const own = declarations(parts);
  const names = members.flatMap((member) => [...declarations(member.parts).keys()]);
  return own.size > 0 && names.every((name) => own.has(name));
}

/** Objects merge if they have the same fields, and differ only in those that they require. */
export function mergeSame(
  owner: SchemaPart,
  members: readonly UnionMember[],
  gather: (ref: SchemaRef) => SchemaParts,
): SchemaRef | undefined {
  const outline = (refs: readonly SchemaRef[]): unknown => {
    const parts = refs.flatMap((ref) => gather(ref).parts);
    const types = typesOf(parts);
    const nested = types.length !== 1 || types[0] === "object" || types[0] === "array";
    return [types, listedValues(parts), nested && parts.findLast(Boolean)?.pointer];
  };
  const outlines = members.map(({ parts }) =>
    JSON.stringify(
      [...declarations(parts)].map(([name, refs]) => JSON.stringify([name, outline(refs)])).sort(),
    ),
  );
  const nests = members.some(({ parts }) => parts.some((part) => listedMembers(part).length > 0));
  if (nests || new Set(outlines).size > 1 || outlines[0] === "[]") return undefined;
  const [first = [], ...rest] = members.map(({ parts }) =>
    parts.flatMap(({ node }) => [node.required].flat()),
  );
  const required = first.filter((name) => rest.every((names) => names.includes(name)));
  const fields = (members[0]?.parts ?? []).map((part) => ({
    ...part,
    node: { properties: part.node.properties },
  }));
  return allOf(derivedAt(owner, { type: "object", required }), ...fields);
}
