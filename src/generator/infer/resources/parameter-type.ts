import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { type SpecParameter, trimmedText } from "../operations/spec-operation.js";
import { attributeName, claimName, type SchemaReader, type SchemaRef } from "../schema/index.js";
import { soundsSecret } from "../../../definition/secret-words.js";
import { fieldsOf, isScalar, itemsOf } from "./fields.js";
import { withOptions } from "../attribute-edits.js";

/** A longer list of values is left to the server to check. */
const MAX_ENUM = 20;
/** Brackets can nest, as in `filter[created][after]`. A schema that refers to itself ends here. */
const DEEP_OBJECT_LEVELS = 3;

/** The result is undefined for a value that the parameter's style cannot write. */
export function parameterType(
  reader: SchemaReader,
  { schema, style }: SpecParameter,
): InferredType | undefined {
  return typeOf(reader, schema, style?.style === "deepObject" ? DEEP_OBJECT_LEVELS : 1);
}

/** A resource's parameter may be a list or an object of scalars. An import id holds no more. */
export function compoundType(
  reader: SchemaReader,
  { schema }: SpecParameter,
): InferredType | undefined {
  const type = isScalar(reader, schema) ? undefined : typeOf(reader, schema, 1);
  if (type?.kind !== "object") return type;
  // No reply fills in a member that is left out.
  const attributes = type.attributes.map((member) => withOptions(member, { returned: false }));
  return { ...type, attributes };
}

function typeOf(reader: SchemaReader, schema: SchemaRef, levels: number): InferredType | undefined {
  if (isScalar(reader, schema)) return scalarType(reader, schema);
  if (levels === 0) return undefined;
  const inner = (ref: SchemaRef | undefined, left = levels - 1): InferredType | undefined =>
    ref ? typeOf(reader, ref, left) : { kind: "string" };
  const { type, values, required } = reader.flatten(schema);
  if (type === "array") {
    const element = inner(itemsOf(reader, schema), 0);
    return element && { kind: "list", element };
  }
  const fields = [...fieldsOf(reader, schema)];
  if (fields.length === 0) {
    const element = inner(values);
    const holdsNested = element && "element" in element && element.element.kind === "object";
    return element && !holdsNested ? { kind: "map", element } : undefined;
  }
  const taken = new Set<string>();
  const attributes = fields.flatMap(([wire, ref]): InferredAttribute[] => {
    const member = inner(ref);
    if (!member) return [];
    const name = claimName(attributeName(wire), taken);
    const description = trimmedText(reader.flatten(ref).keywords.get("description"));
    const mode = required.has(wire) ? "required" : "optional";
    const options = {
      ...(description !== undefined && { description }),
      ...(name !== wire && { wire }),
      ...(isSecretParameter(reader, ref, name, member) && { sensitive: true }),
    };
    return [{ name, type: member, mode, options, reasons: [`${mode}: it is part of a parameter`] }];
  });
  return attributes.length > 0 ? { kind: "object", attributes } : undefined;
}

function scalarType(reader: SchemaReader, schema: SchemaRef): InferredType {
  const { type, enum: values = [] } = reader.flatten(schema);
  if (type === "boolean") return { kind: "bool" };
  if (type === "integer") return { kind: "number", integer: true };
  if (type === "number") return { kind: "number" };
  const words = values.filter((value) => typeof value === "string");
  const isChecked = words.length > 0 && words.length === values.length && words.length <= MAX_ENUM;
  return { kind: "string", ...(isChecked && { enum: words }) };
}

export function isSecretParameter(
  reader: SchemaReader,
  schema: SchemaRef,
  name: string,
  type: InferredType,
): boolean {
  const isPassword = reader.flatten(schema).keywords.get("format") === "password";
  return isPassword || (type.kind === "string" && soundsSecret(name));
}
