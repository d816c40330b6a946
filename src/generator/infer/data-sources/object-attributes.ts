import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { specNameOf } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { overridesOf } from "../resources/body-attributes.js";
import { buildResource } from "../resources/build-resource.js";
import { danglingWarnings, type SpecContext } from "../resources/context.js";
import { fieldsOf, isUndescribed, overlap } from "../resources/fields.js";
import { child, entries, inferAttributes, nothingAt, type SchemaRef } from "../schema/index.js";
import { isSameSchema } from "../waiting/guess-task.js";
import { hashedIn, secretFields, withSecretsOf } from "./inherited.js";
import type { Reply } from "./reply.js";
import type { ChosenDataSource } from "./select.js";

export interface ObjectAttributes {
  /** The object has the resource's attributes, and `attributes` only adds to them. */
  readonly extendsResource: boolean;
  readonly attributes: readonly InferredAttribute[];
  readonly diagnostics: readonly Diagnostic[];
}

export function objectAttributes(
  context: SpecContext,
  choice: ChosenDataSource,
  reply: Reply,
  resource: InferredResource | undefined,
): ObjectAttributes {
  const { reader } = context;
  const stated = new Map(entries(child(choice.ref, "attributes")));
  const mapping = choice.owner?.mapping;
  const mayExtend = mapping && resource && reply.isList && stated.size === 0;
  const shared = mayExtend
    ? sharedFields(context, reply, mapping.bodies.read.schema, resource)
    : null;
  if (shared === "all") return { extendsResource: true, attributes: [], diagnostics: [] };

  const read: SchemaRef = reply.schema ?? nothingAt(choice.read);
  const borrowed = mapping ? overridesOf(context, mapping.candidate) : [];
  const kept = shared ? (resource?.attributes ?? []) : [];
  const own = fieldsOf(reader, read);
  const isReplaced = (each: InferredAttribute): boolean =>
    each.options.wire !== false && own.has(specNameOf(each)) && !shared?.includes(specNameOf(each));
  // What is secret does not depend on whether `--only` keeps the resource.
  const owner =
    (resource ?? (mapping && buildResource(context, mapping).resource))?.attributes ?? [];
  const hashed = shared ? [] : hashedIn(owner, (wire) => own.has(wire) && !stated.has(wire));
  const omit = shared ?? hashed.map(specNameOf);
  const { attributes, diagnostics, dangling } = inferAttributes(reader, {
    read,
    overrides: new Map([...borrowed, ...stated]),
    ignoreUnmatchedOverrides: true,
    omit,
    taken: [...hashed, ...kept.filter((each) => !isReplaced(each))].map(({ name }) => name),
  });
  // The author's own entries must match a field, and the borrowed ones need not.
  const checked =
    stated.size > 0
      ? inferAttributes(reader, { read, overrides: stated, omit }).diagnostics
      : diagnostics;
  return {
    extendsResource: shared !== null,
    attributes: [...withSecretsOf(owner, attributes), ...hashed],
    diagnostics: [...checked, ...danglingWarnings(reader, choice.name, dangling)],
  };
}

/** The resource can read the shared fields of an element. Null means another kind of object. */
function sharedFields(
  { reader }: SpecContext,
  { schema }: Reply,
  object: SchemaRef | undefined,
  resource: InferredResource,
): string[] | "all" | null {
  if (!schema || isUndescribed(reader, schema)) return "all";
  if (isSameSchema(reader, schema, object)) return "all";
  const [listed, known] = [fieldsOf(reader, schema), fieldsOf(reader, object)];
  const common = overlap(listed, known);
  if (common === 0 || 2 * common < Math.min(listed.size, known.size)) return null;
  const kindOf = (field: SchemaRef): string => {
    const { type, items } = reader.flatten(field);
    const inner = items && reader.flatten(items).type;
    return `${type ?? ""} ${inner ?? ""}`.replaceAll("integer", "number");
  };
  const secrets = new Set(secretFields(resource.attributes).map(specNameOf));
  const shared = [...listed].flatMap(([name, field]) => {
    const twin = known.get(name);
    return secrets.has(name) || (twin && kindOf(twin) === kindOf(field)) ? [name] : [];
  });
  if (shared.length === listed.size) return "all";
  // Variants cannot be added to one by one.
  return [schema, object].some((one) => one && reader.flatten(one).union) ? null : shared;
}
