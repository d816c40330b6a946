import { readdirSync } from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { EXTENSIONS } from "../../src/generator/infer/schema/check-extension.js";
import { configSchema } from "../../src/cli/json-schemas/config-schema.js";
import { extensionsSchema } from "../../src/cli/json-schemas/extensions-schema.js";
import { readSourceFile } from "../../src/generator/load/source-file.js";
import { inRepository } from "../support/paths.js";

const compile = (schema: object) =>
  new Ajv({ strictTypes: false, keywords: ["doNotSuggest"] }).compile(schema);

describe("the extensions' schema", () => {
  const accepts = compile(extensionsSchema());
  const files = readdirSync(inRepository("specs"), { recursive: true, encoding: "utf8" });
  const ours = files.filter((file) => file.endsWith(".yaml"));

  /** Each object at or below one of our extensions, with each of its keys. */
  function* keysIn(node, isOurs = false) {
    if (typeof node !== "object" || node === null) return;
    for (const key of Object.keys(node)) {
      const isExtension = EXTENSIONS.includes(key);
      if (isExtension || (isOurs && !Array.isArray(node))) yield { node, key };
      yield* keysIn(node[key], isOurs || isExtension);
    }
  }

  it.each(ours)("accepts %s, but not with a word of ours misspelt", (file) => {
    const { data } = readSourceFile(inRepository("specs", file));
    expect(accepts(data), JSON.stringify(accepts.errors)).toBe(true);
    const words = /^(x-.*|resources|attributes|keys|forceNew|sensitive|envelope|layout|aliases)$/;
    for (const { node, key } of [...keysIn(data)].filter(({ key }) => words.test(key))) {
      node[`${key}z`] = node[key];
      expect(accepts(data), key).toBe(false);
      delete node[`${key}z`];
    }
  });

  const inResource = (text: string) => `x-terraform: { resources: { a: { ${text} } } }`;
  const inProperty = (text: string) =>
    `components: { schemas: { A: { allOf: [{ properties: { default: { ${text} } } }] } } }`;
  const inOverlay = (target: string, text: string) =>
    `{ overlay: 1.0.0, actions: [{ target: "${target}", update: { ${text} } }] }`;

  // The right spelling, and then the wrong one.
  it.each([
    inProperty("x-normali<z|s>e: trim"),
    inProperty("x<-|_>identifying-keys: []"),
    inProperty("x-terraf<or|ro>m: {}"),
    inProperty("x-normalize: [trim, lower<|_>case]"),
    inProperty("x-normalize: { when: { a: b }, then: [{ when: { c: d }, then: dns<-|>name }] }"),
    inProperty("x-identifying-keys: { as: <set|bag> }"),
    inProperty("x-terraform: { <name: a|globals: []> }"),
    "x-terraform: { <globals: []|name: a> }",
    "paths: { /a: { x-versioned-parent: { fields: { n<u|>mber: n } } } }",
    inResource("attributes: { a: { force<N|n>ew: true } }"),
    inResource("attributes: { a: { x-normalize: tri<m|> } }"),
    inResource("attributes: { a: { write: { operation: o, fi<el|le>d: f } } }"),
    inResource("fields: { a: [{ b: 1 }] }, schemaVersion: <1|-1>"),
    "x-terraform: { dataSources: { a: { attributes: { a: { x-terraform: { na<m|>e: b } } } } } }",
    inOverlay("$", inResource("en<v|>elope: data")),
    inOverlay("$['x-terraform']", "glob<a|>ls: [a]"),
    inOverlay("$..tags", "x-identifying-keys: { key<s|>: [] }"),
    inOverlay("$..tags", "x-terraform: { sensitive: <true|yes> }"),
  ])("tells apart %s", (text) => {
    const spelt = (which: string) => accepts(parse(text.replace(/<(.*)\|(.*)>/, which)));
    expect([spelt("$1"), spelt("$2")]).toEqual([true, false]);
  });

  it("leaves data, the API's own names and other tools' extensions alone", () => {
    const text = "example: { x-normalize: 1 }, properties: { x-terraform: { type: string } }";
    expect(accepts(parse(inProperty(`${text}, x-terraform-id: { x-terraform: 1 }`)))).toBe(true);
  });
});

describe("the configuration's schema", () => {
  const accepts = compile(configSchema(COMMANDS));
  const SAMPLES = { string: "a", number: 1, flag: true, list: ["a"] };

  it.each(COMMANDS)("takes each argument of $name, and no misspelling", (command) => {
    const config = (keys: object) =>
      command.name === "generate" ? keys : { [command.name]: keys };
    for (const [name, { type, aliases = [] }] of Object.entries(command.arguments)) {
      for (const key of [name, ...aliases]) {
        const tried = [{ [key]: SAMPLES[type] }, { [`${key}z`]: SAMPLES[type] }, { [key]: {} }];
        expect(
          tried.map((keys) => accepts(config(keys))),
          key,
        ).toEqual([true, false, false]);
      }
    }
  });

  it.each(["", "only: a\noverlays:\nbuild:"])("takes the short forms in %j", (text) => {
    expect(accepts(parse(text))).toBe(true);
  });
});
