// A thread's files are JavaScript, since it gets none of the loaders that run this project from
// its source.
import SwaggerParser from "@apidevtools/swagger-parser";
import { Ajv2020 } from "ajv/dist/2020.js";

/** @typedef {import("./validate.js").PartValue} PartValue */
/** @typedef {import("./validate.js").PartFailure} PartFailure */

/** @type {Partial<Record<PartValue["kind"], string>>} */
const SECTIONS = {
  operation: "pathItems",
  parameter: "parameters",
  requestBody: "requestBodies",
  response: "responses",
  header: "headers",
};

/** @type {(parts: PartValue[]) => Promise<PartFailure[]>} */
export default async function validateParts(parts) {
  return [...(await structureFailures(parts)), ...schemaFailures(parts)];
}

/**
 * swagger-parser gets a document of these parts alone, and follows no `$ref`: one may dangle.
 * @type {(parts: PartValue[]) => Promise<PartFailure[]>}
 */
async function structureFailures(parts) {
  /** @type {Record<string, Record<number, unknown>>} */
  const components = {};
  for (const [index, { kind, value }] of parts.entries()) {
    const section = SECTIONS[kind];
    if (section)
      (components[section] ??= {})[index] = kind === "operation" ? { post: value } : value;
  }
  const document = { openapi: "3.1.0", info: { title: "", version: "" }, paths: {}, components };
  try {
    await SwaggerParser.validate(document, {
      resolve: { external: false },
      dereference: { excludedPathMatcher: () => true },
    });
    return [];
  } catch (error) {
    if (!error.details) throw error;
    return error.details.flatMap((detail) => {
      const [, , , index, ...inside] = detail.instancePath.split("/");
      const part = parts[Number(index)];
      const instancePath = ["", ...inside.slice(part?.kind === "operation" ? 1 : 0)].join("/");
      return part ? [[Number(index), { ...detail, instancePath }]] : [];
    });
  }
}

/**
 * OpenAPI 3.1 leaves the inside of a schema to JSON Schema, and so does swagger-parser.
 * @type {(parts: PartValue[]) => PartFailure[]}
 */
function schemaFailures(parts) {
  const options = { allErrors: true, strict: false, validateFormats: false };
  const ajv = new Ajv2020({ ...options, code: { optimize: false } });
  const validate = ajv.getSchema("https://json-schema.org/draft/2020-12/schema");
  return parts.flatMap(({ kind, value }, index) =>
    kind !== "schema" || validate(value) ? [] : validate.errors.map((error) => [index, error]),
  );
}
