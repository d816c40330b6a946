import { soundsSecret } from "../../../definition/secret-words.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, type SchemaReader } from "../schema/index.js";
import type { WriteCall } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { fieldsOf, isScalar } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import { pathParameterOf } from "./parameter-uses.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import { EDITS, hasSameType, needsMore, NO_EDITS } from "./sub-operations.js";

// Operations below an item that have a field's new value in their path, as `…/rename/{newName}` does.

/** The value after such a verb may be an amount to add. */
const INCREMENTS = /^(extend|expand|grow)$/;

export interface UrlCall extends WriteCall {
  /** Nothing shows that its parameter is something else than the value, or that it needs more. */
  readonly isCallable: boolean;
}

export function takingInUrl(
  { reader, operations }: SpecContext,
  mapping: ResourceMapping,
  wire: string,
  name = attributeName(wire),
): UrlCall[] {
  const { candidate, object } = mapping;
  const schema = object.created.request.get(wire);
  if (!schema || !isScalar(reader, schema)) return [];
  const noun = nounOf(candidate.item);
  return operations.belowWithValue(candidate.item).flatMap(({ operation, words, parameter }) => {
    const { method, template, deprecated } = operation;
    const verb = snakeWords(words).replace(/^actions?_|_to$/g, "");
    if (method === "GET" || method === "DELETE" || NO_EDITS.test(verb)) return [];
    // What can be read or deleted at that path is an object of its own.
    if ((["GET", "DELETE"] as const).some((one) => operations.at(one, template.segments)))
      return [];
    const subject = verb.replace(/^(set|change|update)_/, "");
    const given = attributeName(parameter).replace(/^new_/, "");
    const isValue = [name, `${noun}_${name}`].includes(given);
    const isNamed = subject === name.replace(/_id$/, "") && singular(subject) === subject;
    const isRename = verb === "rename" && (name === "name" || (name === "title" && isValue));
    if (!isRename && !isNamed && !(isValue && EDITS.test(verb) && !verb.includes("_"))) return [];
    const declared = pathParameterOf(operation, parameter).schema;
    const isNewValue =
      isValue ||
      ["new", "to", "value", `${name}_name`, `${name}_value`].includes(given) ||
      (isRename && given.endsWith("name"));
    // A POST to `…/email/{email}` may as well send one.
    const sets = (method !== "POST" || EDITS.test(verb)) && !INCREMENTS.test(verb);
    const isCallable =
      !deprecated &&
      !soundsSecret(name) &&
      soundsLikeId(parameter) === soundsLikeId(wire) &&
      isNewValue &&
      sets &&
      (hasSameType(reader, declared, schema) ||
        (reader.flatten(declared).type ?? "string") === "string") &&
      needsNoBody(reader, operation) &&
      !needsMore(reader, mapping, operation);
    return [{ operation, parameter, isCallable }];
  });
}

/** The operation has no body, or one that says nothing of the object and may be empty. */
export function needsNoBody(reader: SchemaReader, operation: SpecOperation): boolean {
  const schema = operation.body?.schema;
  if (operation.unwritableBody !== undefined || operation.dangling.length > 0) return false;
  if (!schema) return true;
  const { type = "object", required, union } = reader.flatten(schema);
  // A PUT would reset the fields that it is not sent.
  const resets = operation.method === "PUT" && fieldsOf(reader, schema).size > 0;
  return type === "object" && required.size === 0 && !union && !resets;
}
