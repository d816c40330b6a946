import type { Environment, VersionFlag, Versions } from "../../../definition/versioning.js";
import { nearestWord } from "../../util/nearest-word.js";
import type { SpecContext } from "../resources/context.js";
import { fieldsOf, itemsOf, parseWirePath, schemaAt } from "../resources/fields.js";
import type { SchemaRef } from "../schema/index.js";
import { refusal } from "./annotation.js";
import type { ParentOptions } from "./options.js";
import type { VersionedParent } from "./parent.js";

type StatedFields = NonNullable<ParentOptions["fields"]>;

/** Any field is taken on trust where the spec describes none. */
export function lacks(
  { reader }: SpecContext,
  schema: SchemaRef | undefined,
  field: string,
): boolean {
  const fields = fieldsOf(reader, schema);
  return fields.size > 0 && !schemaAt(reader, schema, parseWirePath(field, fields));
}

/** Names match in any letter case, and `*` enters a list. The result is false for a missing field. */
function fieldSchema(
  context: SpecContext,
  schema: SchemaRef | undefined,
  [step, ...rest]: readonly string[],
): SchemaRef | undefined | false {
  if (step === undefined) return schema;
  const items = itemsOf(context.reader, schema);
  if (items) return fieldSchema(context, items, /^(\*|\d+)$/.test(step) ? rest : [step, ...rest]);
  const fields = fieldsOf(context.reader, schema);
  if (fields.size === 0) return undefined;
  const [, field] = [...fields].find(([name]) => name.toLowerCase() === step.toLowerCase()) ?? [];
  return field ? fieldSchema(context, field, rest) : false;
}

/** The result is the field's schema, where the spec has one. */
function checked(
  context: SpecContext,
  parent: VersionedParent,
  version: SchemaRef | undefined,
  { role, field, isStated }: { role: string; field: string; isStated: boolean },
): SchemaRef | undefined {
  const schema = fieldSchema(context, version, field.split("."));
  if (schema !== false) return schema;
  const names = [...fieldsOf(context.reader, version).keys()];
  const nearest = isStated ? nearestWord(field, names) : undefined;
  const remedy =
    nearest === undefined
      ? `Name the field there: fields: { ${role}: FIELD }. A version has ${names.join(", ")}.`
      : `Did you mean "${nearest}"?`;
  throw refusal(context, parent, `a version has no field "${field}"`, remedy, "fields", role);
}

function flagOf(
  context: SpecContext,
  parent: VersionedParent,
  version: SchemaRef | undefined,
  {
    role,
    given,
    environment,
  }: { role: string; given: VersionFlag | undefined; environment?: string | undefined },
): VersionFlag {
  const fill = (text: string): string => {
    if (environment !== undefined) return text.replaceAll("{$environment}", () => environment);
    if (!text.includes("{$environment}")) return text;
    const remedy = "List them: environments: [NAME, NAME].";
    throw refusal(context, parent, `fields.${role} needs environments`, remedy, "fields", role);
  };
  const flag = given ?? role;
  const field = fill(typeof flag === "string" ? flag : flag.field);
  const schema = checked(context, parent, version, { role, field, isStated: given !== undefined });
  if (typeof flag !== "string")
    return { field, values: flag.values.map((one) => (typeof one === "string" ? fill(one) : one)) };
  const { type = "boolean", enum: words } = schema ? context.reader.flatten(schema) : {};
  if (type === "boolean") return field;
  const choice = words ? ` It is one of ${words.map(String).join(", ")}.` : "";
  const remedy = `Say which values count: fields: { ${role}: { field: ${field}, values: [VALUE] } }.${choice}`;
  throw refusal(context, parent, `a version's "${field}" is no boolean`, remedy, "fields", role);
}

/** These fields say whether a version is live in one environment, or on its way there. */
export function statusFields(
  context: SpecContext,
  parent: VersionedParent,
  version: SchemaRef | undefined,
  { stated, environment }: { stated: StatedFields; environment: string | undefined },
): Pick<Environment, "active" | "pending"> {
  if (parent.operations.live) return { active: "active" };
  const flag = (role: "active" | "pending"): VersionFlag =>
    flagOf(context, parent, version, { role, given: stated[role], environment });
  return { active: flag("active"), ...(stated.pending && { pending: flag("pending") }) };
}

export function versionFields(
  context: SpecContext,
  parent: VersionedParent,
  version: SchemaRef | undefined,
): Pick<Versions["fields"], "number" | "locked" | "marker"> {
  const stated = parent.options.fields ?? {};
  const { live, list, clone } = parent.operations;
  const named = (role: "number" | "marker", field: string): string => {
    checked(context, parent, version, { role, field, isStated: stated[role] !== undefined });
    return field;
  };
  const has = (field: string): boolean => list !== undefined && !lacks(context, version, field);
  const sent = Object.entries(clone.options.fields ?? {}).find(
    ([, one]) => one === "{$marker}",
  )?.[0];
  const usualMarker = [sent ?? [], live ? [] : "comment"].flat().find(has);
  const marker = stated.marker === false ? undefined : (stated.marker ?? usualMarker);
  // A listed draft has its id where the reply to its clone has it.
  const returned = clone.options.returns?.split(".").at(-1);
  const usualNumber = live && returned ? returned : "number";
  const isLocked = stated.locked === undefined ? !live && has("locked") : stated.locked !== false;
  const given = stated.locked === false ? undefined : stated.locked;
  return {
    number: named("number", stated.number ?? usualNumber),
    ...(isLocked && { locked: flagOf(context, parent, version, { role: "locked", given }) }),
    ...(marker !== undefined && { marker: named("marker", marker) }),
  };
}
