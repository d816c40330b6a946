import type { Path } from "../../../definition/json.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import { isGeneric } from "../../../definition/words.js";
import { attributeName } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import { dotted, fieldsOf, isScalar } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import type { ParameterUse } from "./parameter-uses.js";

// What a request or its reply holds besides the attributes themselves.

type WriteRole = "create" | "update";
type UseSources = ReadonlyMap<ParameterUse, ParameterSource>;

function isJsonApi({ reader }: SpecContext, { bodies }: ResourceMapping, role: WriteRole): boolean {
  const { path, schema } = bodies[role].request;
  const fields = fieldsOf(reader, schema);
  const hasContent = fields.has("attributes") || fields.has("relationships");
  return dotted(path) === "data" && fields.has("type") && hasContent;
}

/** JSON:API wants `type` in every request, whether or not the spec requires it. */
export function impliedFields(
  context: SpecContext,
  mapping: ResourceMapping,
  role: WriteRole,
): Record<string, string> {
  const { reader } = context;
  const type = fieldsOf(reader, mapping.bodies[role].request.schema).get("type");
  if (!type || !isJsonApi(context, mapping, role)) return {};
  const { enum: listed, keywords } = reader.flatten(type);
  const [value, ...others] = listed ?? [keywords.get("default")];
  return typeof value === "string" && others.length === 0 ? { "data.type": value } : {};
}

function ownKeys(
  mapping: ResourceMapping,
  sources: UseSources,
): { use: ParameterUse; path: Path; name: string }[] {
  return [...mapping.bindings.byUse].flatMap(([use, binding]) => {
    const name = sources.get(use);
    const isKey = use.own && binding.kind === "field" && typeof name === "string";
    return isKey ? [{ use, path: binding.path, name }] : [];
  });
}

/** A create's body may repeat a parent's parameter in a field such as `metadata.namespace`. */
export function parentCopies(
  { reader }: SpecContext,
  { candidate, bindings, object }: ResourceMapping,
): { use: ParameterUse; path: Path }[] {
  if (reader.edition < 2 || !candidate.create) return [];
  const holders = [...object.created.request].filter(
    ([wire]) => wire === "metadata" || wire === "meta",
  );
  return [...bindings.byUse].flatMap(([use, { kind }]) => {
    const { name, in: place } = use.parameter;
    if (kind !== "input" || use.own || place !== "path" || isGeneric(name)) return [];
    return holders.flatMap(([outer, schema]) =>
      [...fieldsOf(reader, schema)]
        .filter(
          ([wire, field]) =>
            attributeName(wire) === attributeName(name) &&
            isScalar(reader, field) &&
            !reader.flatten(field).readOnly,
        )
        .map(([wire]) => ({ use, path: [outer, wire] })),
    );
  });
}

export function writeExtras(
  context: SpecContext,
  mapping: ResourceMapping,
  role: WriteRole,
  sources: UseSources,
): Pick<Operation, "returns" | "fieldsFrom"> {
  const keys = ownKeys(mapping, sources);
  if (role === "create") {
    const returns = keys.flatMap(({ use, name }) => {
      const path = mapping.bindings.returned.get(use);
      return path ? [[name, path] as const] : [];
    });
    const copies = parentCopies(context, mapping).flatMap(({ use, path }) => {
      const name = sources.get(use);
      const at = dotted([...mapping.bodies.create.request.path, ...path]);
      return typeof name === "string" ? [[at, name] as const] : [];
    });
    return {
      ...(returns.length > 0 && { returns: Object.fromEntries(returns) }),
      ...(copies.length > 0 && { fieldsFrom: Object.fromEntries(copies) }),
    };
  }
  // The body says which object is meant where the URL does not, and always in JSON:API.
  const { update } = mapping.candidate;
  const inBody = keys
    .filter(({ use, path }) =>
      isJsonApi(context, mapping, role) ? dotted(path) === "id" : update && !use.nameIn.has(update),
    )
    .map(
      ({ path, name }) => [dotted([...mapping.bodies.update.request.path, ...path]), name] as const,
    );
  // What the read's query says of the object's place, the update may take in its body.
  const scopes = [...sources].flatMap(([{ scopeField, nameIn }, name]) => {
    const { path, schema } = mapping.bodies.update.request;
    const isTaken = scopeField !== undefined && fieldsOf(context.reader, schema).has(scopeField);
    return isTaken && update && !nameIn.has(update) && typeof name === "string"
      ? [[dotted([...path, scopeField]), name] as const]
      : [];
  });
  const all = [...inBody, ...scopes];
  return all.length > 0 ? { fieldsFrom: Object.fromEntries(all) } : {};
}

/** A read that the spec gives no body only says whether the object, often a link, exists. */
export function readExtras({ candidate, object }: ResourceMapping): Pick<Operation, "bodiless"> {
  const { reply, statuses } = candidate.read;
  const isBare = statuses.includes("204") || (!reply && object.written.size === 0);
  return isBare && !candidate.listed ? { bodiless: true } : {};
}
