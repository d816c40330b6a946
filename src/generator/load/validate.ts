import SwaggerParser from "@apidevtools/swagger-parser";
import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { invalidSpec } from "../diagnostics/load-codes.js";
import type { LoadedSpec } from "./loaded-spec.js";
import { formatPointer, isLongInteger, parsePointer } from "./pointer.js";
import { SpecNode } from "./spec-node.js";
import { FAILURE, type UsedPart, usedParts, type OperationUsers, usersOf } from "./used-parts.js";
import type { NodeKind } from "./walk.js";

/** An error's path starts at its part. */
type ValidationFailure = readonly [UsedPart, ErrorObject];

const SECTIONS: Partial<Record<NodeKind, string>> = {
  operation: "pathItems",
  parameter: "parameters",
  requestBody: "requestBodies",
  response: "responses",
  header: "headers",
};

/** A fault in these keys changes nothing in a provider, or only OpenAPI 3.2 allows the key. */
const UNREAD = new Set([
  ...["example", "examples", "externalDocs", "tags", "links", "callbacks", "encoding", "title"],
  ...["description", "summary", "itemSchema", "itemEncoding", "prefixEncoding", "$id", "$anchor"],
]);

/** These only say that something inside failed, which has an error of its own. */
const WRAPPERS = new Set(["if", "anyOf", "oneOf", "propertyNames"]);

/** Only the parts of the spec that the provider is made from are validated. */
export async function validateUsed(spec: LoadedSpec, users: OperationUsers): Promise<Diagnostic[]> {
  const parts = usedParts(new SpecNode(spec.document), users);
  const failures = [...(await structureFailures(parts)), ...schemaFailures(parts)];
  const found = failures.flatMap(([part, error]) => {
    const path = pathAtFault(error);
    const value = path.reduce(own, part.node.value);
    const isExcused = WRAPPERS.has(error.keyword) || isUnread(error, path) || isLongInteger(value);
    return isExcused
      ? []
      : [{ part, error, pointer: formatPointer([...part.node.path(), ...path]) }];
  });
  // A key whose value is wrong also counts as not allowed, as may its neighbours.
  const precise = found.filter(({ error }) => error.keyword !== "unevaluatedProperties");
  const explained = new Set(precise.map(({ part }) => part));
  const reported = new Set<string>();
  const touched = new Map<UsedPart, string[]>();
  return [...precise, ...found.filter(({ part }) => !explained.has(part))].flatMap((each) => {
    const { part, error, pointer } = each;
    if (reported.has(pointer)) return [];
    reported.add(pointer);
    const names = touched.get(part) ?? usersOf(part);
    touched.set(part, names);
    const args = { key: nameAt(pointer), problem: problemOf(error), names };
    return [invalidSpec(args, { pointer, location: spec.locate(pointer) })];
  });
}

/** swagger-parser gets a document of these parts alone, and follows no `$ref`: one may dangle. */
async function structureFailures(parts: readonly UsedPart[]): Promise<ValidationFailure[]> {
  const components: Record<string, Record<number, unknown>> = {};
  for (const [index, { kind, node }] of parts.entries()) {
    const section = SECTIONS[kind];
    const value = kind === "operation" ? { post: node.value } : node.value;
    if (section) (components[section] ??= {})[index] = value;
  }
  const document = { openapi: "3.1.0", info: { title: "", version: "" }, paths: {}, components };
  try {
    await SwaggerParser.validate(document, {
      resolve: { external: false },
      dereference: { excludedPathMatcher: () => true },
    });
    return [];
  } catch (error) {
    const { details } = error as { details?: ErrorObject[] };
    if (!details) throw error;
    return details.flatMap((detail): ValidationFailure[] => {
      const [, , index, ...inside] = parsePointer(detail.instancePath);
      const part = parts[Number(index)];
      const path = part?.kind === "operation" ? inside.slice(1) : inside;
      return part ? [[part, { ...detail, instancePath: formatPointer(path) }]] : [];
    });
  }
}

/** OpenAPI 3.1 leaves the inside of a schema to JSON Schema, and so does swagger-parser. */
function schemaFailures(parts: readonly UsedPart[]): ValidationFailure[] {
  const options = { allErrors: true, strict: false, validateFormats: false };
  const ajv = new Ajv2020({ ...options, code: { optimize: false } });
  const validate = ajv.getSchema("https://json-schema.org/draft/2020-12/schema");
  return parts.flatMap((part) => {
    if (part.kind !== "schema" || validate?.(part.node.value)) return [];
    return (validate?.errors ?? []).map((error): ValidationFailure => [part, error]);
  });
}

function pathAtFault({ instancePath, params }: ErrorObject): string[] {
  const key: unknown = params.unevaluatedProperty ?? params.additionalProperty;
  return [...parsePointer(instancePath), ...(typeof key === "string" ? [key] : [])];
}

function isUnread({ params }: ErrorObject, path: readonly string[]): boolean {
  if (path[0] === "responses" && FAILURE.test(path[1] ?? "")) return true;
  const keys = [...path, String(params.missingProperty)];
  return keys.some((key, index) => UNREAD.has(key) && keys[index - 1] !== "properties");
}

function nameAt(pointer: string): string {
  const [holder = "", key = ""] = parsePointer(pointer).slice(-2);
  return /^\d+$/.test(key) ? `${holder}[${key}]` : key;
}

function problemOf({ keyword, params, message = "is not valid" }: ErrorObject): string {
  if (keyword === "unevaluatedProperties" || keyword === "additionalProperties") {
    return "is not a key that is allowed here";
  }
  if (keyword === "const") return `must be ${JSON.stringify(params.allowedValue)}`;
  if (keyword !== "enum") return message;
  return `must be one of ${(params.allowedValues as string[]).join(", ")}`;
}
