import type { Operation } from "../../../definition/operation.js";
import type { Versions } from "../../../definition/versioning.js";
import { nearestWord } from "../../util/nearest-word.js";
import type { InferredType } from "../inferred-attribute.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { unwrap, type Unwrapped } from "../resources/envelope.js";
import { fieldsOf, parseWirePath, schemaAt } from "../resources/fields.js";
import { attributeName, type SchemaRef } from "../schema/index.js";
import { refusal } from "./annotation.js";
import { listedIn } from "./list-envelope.js";
import {
  scopedOperation,
  type ScopedParts,
  type VersionParameter,
  VERSION_SOURCE,
} from "./parameters.js";
import type { VersionedParent } from "./parent.js";

export interface ParentContext {
  readonly parent: VersionedParent;
  readonly parameters: readonly VersionParameter[];
  readonly versions: Versions;
  readonly numberType: InferredType;
}

const NAMES_VERSION = /^((source_|from_)?version(_id|_number)?|number)$/;

export function inferParentContext(
  context: SpecContext,
  parent: VersionedParent,
  parameters: readonly VersionParameter[],
): ParentContext {
  const { reader } = context;
  const { list, update, clone, validate, activate, deactivate } = parent.operations;
  const listed = listedIn(reader, list);
  if (!listed) {
    const remedy = "Name the operation that lists the versions, or correct its reply.";
    throw refusal(context, parent, `${list.source} answers with no list`, remedy, "list");
  }
  const fields = versionFields(context, parent, listed.schema);
  const known = fieldsOf(reader, listed.schema);
  const inside = (body: SchemaRef | undefined, isRequest = false): Unwrapped =>
    unwrap(reader, body, { noun: "version", known, isRequest });

  const scoped = (operation: SpecOperation, parts: ScopedParts): Operation => {
    const built = scopedOperation(context, parameters, operation, parts);
    if ("kind" in built) throw refusal(context, parent, built.reason, built.remedy);
    return built;
  };
  /** The version goes in the path, or else in a parameter or a field that is named after it. */
  const onVersion = (operation: SpecOperation, parts: ScopedParts = {}): Operation => {
    const own = parameters.at(-1);
    const inPath = pathParameters(operation.template).some(
      ({ position, name }) => position === own?.position || name === own?.wire,
    );
    const isVersion = (name: string): boolean => !inPath && NAMES_VERSION.test(attributeName(name));
    const versionIn = operation.parameters.find((each) => isVersion(each.name));
    const field = [...fieldsOf(reader, operation.body?.schema).keys()].find(isVersion);
    if (!inPath && !versionIn && field === undefined && operation !== deactivate) {
      const remedy = "Name an operation that has the version in its path.";
      throw refusal(context, parent, `${operation.source} takes no version`, remedy);
    }
    const request = scoped(operation, { ...parts, versionIn });
    const fieldsFrom = field === undefined ? {} : { [field]: VERSION_SOURCE };
    const needsBody = operation !== update && (operation.bodyRequired || field !== undefined);
    return { ...request, ...(needsBody && { fieldsFrom }) };
  };

  const verdict = validate && verdictOf(context, parent, validate);
  const versions: Versions = {
    parameters: Object.fromEntries(
      parameters.flatMap(({ name, attribute }) => (attribute ? [[name, attribute]] : [])),
    ),
    list: scoped(list, { envelope: listed.path }),
    ...(update?.body &&
      fields.marker !== undefined && {
        update: onVersion(update, { requestEnvelope: inside(update.body.schema, true).path }),
      }),
    clone: onVersion(clone, { envelope: inside(clone.reply?.schema).path }),
    ...(validate && { validate: onVersion(validate, { envelope: verdict?.envelope }) }),
    ...(verdict && { valid: verdict.valid }),
    activate: onVersion(activate),
    ...(deactivate && { deactivate: onVersion(deactivate) }),
    fields,
  };
  const number = schemaAt(reader, listed.schema, parseWirePath(fields.number, known));
  const declared =
    number ?? clone.parameters.find((p) => p.name === parameters.at(-1)?.wire)?.schema;
  const isText = !declared || reader.flatten(declared).type === "string";
  const numberType: InferredType = isText ? { kind: "string" } : { kind: "number", integer: true };
  return { parent, parameters, versions, numberType };
}

/** Any field is taken on trust where the spec describes none. */
function lacks({ reader }: SpecContext, schema: SchemaRef | undefined, field: string): boolean {
  const fields = fieldsOf(reader, schema);
  return fields.size > 0 && !schemaAt(reader, schema, parseWirePath(field, fields));
}

function versionFields(
  context: SpecContext,
  parent: VersionedParent,
  version: SchemaRef | undefined,
): Versions["fields"] {
  const stated = parent.options.fields ?? {};
  const checked = (role: string, field: string): string => {
    if (!lacks(context, version, field)) return field;
    const names = [...fieldsOf(context.reader, version).keys()];
    const remedy = Object.hasOwn(stated, role)
      ? `Did you mean "${nearestWord(field, names) ?? ""}"?`
      : `Name the field there: fields: { ${role}: FIELD }. A version has ${names.join(", ")}.`;
    throw refusal(context, parent, `a version has no field "${field}"`, remedy, "fields", role);
  };
  const optional = (role: "locked" | "marker", usual: string): string | undefined => {
    const field = stated[role];
    if (field !== undefined) return field === false ? undefined : checked(role, field);
    return lacks(context, version, usual) ? undefined : usual;
  };
  const [locked, marker] = [optional("locked", "locked"), optional("marker", "comment")];
  return {
    number: checked("number", stated.number ?? "number"),
    active: checked("active", stated.active ?? "active"),
    ...(locked !== undefined && { locked }),
    ...(marker !== undefined && { marker }),
  };
}

/** The result is undefined where the status code alone is the verdict. */
function verdictOf(
  context: SpecContext,
  parent: VersionedParent,
  { reply, statuses, source }: SpecOperation,
): { envelope: Unwrapped["path"]; valid: NonNullable<Versions["valid"]> } | undefined {
  const stated = parent.options.valid;
  if (!stated && statuses.length > 0 && statuses.every((code) => code === "204")) return undefined;
  const valid = stated ?? { status: "ok" };
  const missingIn = (schema: SchemaRef | undefined): string | undefined =>
    Object.keys(valid).find((field) => lacks(context, schema, field));
  const missing = missingIn(reply?.schema);
  if (missing === undefined) return { envelope: [], valid };
  const inner = unwrap(context.reader, reply?.schema, { noun: "validation" });
  if (missingIn(inner.schema) === undefined) return { envelope: inner.path, valid };
  // A spec may describe only a part of the reply, so the author's word stands unless it is a slip.
  const nearest = nearestWord(missing, fieldsOf(context.reader, reply?.schema).keys(), 2);
  if (stated && nearest === undefined) return { envelope: [], valid };
  const remedy = stated
    ? `Did you mean "${nearest ?? ""}"?`
    : "Say there what a valid draft's reply holds: valid: { FIELD: VALUE }, or {} if any success will do.";
  const problem = `the reply to ${source} has no field "${missing}"`;
  throw refusal(context, parent, problem, remedy, "valid", missing);
}
