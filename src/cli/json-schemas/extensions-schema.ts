import { z } from "zod";
import {
  attributeEntry,
  rootOptions,
  writeOptions,
} from "../../generator/infer/resources/options.js";
import { EXTENSIONS } from "../../generator/infer/schema/check-extension.js";
import { checkedLater, type LaterCheck } from "../../generator/infer/schema/extensions.js";
import {
  identifyingKeys,
  normalizeRule,
  propertySettings,
} from "../../generator/infer/schema/extensions.js";
import { versionedParent } from "../../generator/infer/versions/options.js";

const DEFINITIONS: Readonly<Record<LaterCheck | "root" | "versionedParent", z.ZodType>> = {
  root: rootOptions.nullable().describe("Settings of the provider and its resources."),
  property: propertySettings.describe("Settings of this attribute."),
  attribute: attributeEntry,
  write: writeOptions,
  identifyingKeys: identifyingKeys.describe(
    "The array's order means nothing, and these keys say which elements are the same one.",
  ),
  normalize: z
    .union([normalizeRule, z.array(normalizeRule)])
    .describe("The rules by which two spellings are the same value."),
  versionedParent: versionedParent.describe(
    "This resource's children are edited in a draft version, which is then activated.",
  ),
};

/** Their values are data, in which an extension means nothing. */
const DATA = ["example", "examples", "default", "const", "enum"];
/** Their keys are names that the API chose, also `default` or `x-terraform`. */
const NAME_MAPS = ["properties", "schemas", "definitions", "$defs", "headers", "responses"];

const ref = (name: string): { $ref: string } => ({ $ref: `#/definitions/${name}` });

/** This JSON Schema checks the extensions of a spec or an overlay, wherever they stand. */
export function extensionsSchema(): object {
  const definitions = Object.entries(DEFINITIONS).map(([name, one]) => [name, convert(name, one)]);
  const action = {
    if: { required: ["target"], properties: { target: { const: "$" } } },
    then: { properties: { update: ref("document") } },
    else: {
      if: { properties: { target: { pattern: `^\\$(\\.|\\[['"])x-terraform(['"]\\])?$` } } },
      then: { properties: { update: ref("root") } },
      else: ref("node"),
    },
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "The extensions of openapi-to-provider, in a spec or an overlay",
    if: { required: ["overlay"] },
    then: { properties: { actions: { items: action } } },
    else: ref("document"),
    definitions: {
      document: nodeWith(ref("root")),
      node: nodeWith(ref("property")),
      encoding: nodeWith({
        description: "Settings of this field of a form.",
        properties: { whole: { type: "boolean" }, fileName: { type: "string" } },
        additionalProperties: false,
      }),
      notMisspelt: { not: { pattern: misspellings(EXTENSIONS) } },
      ...(Object.fromEntries(definitions) as object),
    },
  };
}

/** The schema fits any part of a document, and gives its own `x-terraform` this meaning. */
function nodeWith(terraform: object): object {
  const names = { additionalProperties: ref("node") };
  return {
    properties: {
      "x-terraform": terraform,
      "x-identifying-keys": ref("identifyingKeys"),
      "x-normalize": ref("normalize"),
      "x-versioned-parent": ref("versionedParent"),
      encoding: { additionalProperties: ref("encoding") },
    },
    patternProperties: {
      [`^(${DATA.join("|")})$`]: true,
      [`^(${NAME_MAPS.join("|").replace("$", "\\$")})$`]: names,
      [`^(?!(${EXTENSIONS.join("|")})$)x-`]: true,
    },
    propertyNames: ref("notMisspelt"),
    additionalProperties: ref("node"),
    items: ref("node"),
  };
}

/** The pattern matches a word with one letter wrong, missing, extra or swapped. */
function misspellings(words: readonly string[]): string {
  const slips = words.flatMap((word) =>
    Array.from(word.slice(1), (letter, index) => {
      const [head, tail] = [word.slice(0, index + 1), word.slice(index + 2)];
      const swapped = tail.slice(0, 1) + letter + tail.slice(1);
      return `${head}(.?${tail}|${letter}.${tail}|${swapped})`;
    }),
  );
  return `^(?!(${words.join("|")})$)(${slips.join("|")})$`;
}

function convert(name: string, schema: z.ZodType): unknown {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override({ zodSchema, jsonSchema }) {
      const later = checkedLater.get(zodSchema);
      if (later) jsonSchema.allOf = [{ $ref: `later:${later.as}` }];
    },
  });
  // Zod's own references start from this definition, which is no longer the root.
  return JSON.parse(JSON.stringify(converted), (key, value: unknown) => {
    if (key !== "$ref" || typeof value !== "string") return value;
    return value.replace(/^#/, ref(name).$ref).replace(/^later:/, ref("").$ref);
  });
}
