import { basename, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runCli } from "../../../src/cli/run-cli.js";
import { inspect } from "../../../src/index.js";
import { startValidation } from "../../../src/generator/load/validate.js";
import { brokenConstraint } from "../../../src/runtime/values/constraints.js";
import { Decimal } from "../../../src/runtime/values/decimal.js";
import { folderWith } from "./files.js";

const collection = (name: string, more = "") => `
  /${name}s:
    post: {requestBody: &${name} {content: {application/json: {schema: {$ref: ${name}.yaml}}}}, responses: {201: *${name}}}
  /${name}s/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {responses: {200: *${name}, 4xx: {$ref: "#/broken"}}}
    delete: {responses: {204: {}}, ${more}}`;

function filesOf({ note = "{type: string}", operation = "" }) {
  return {
    "s.yaml": `openapi: 3.0.3
broken: {content: 1}
servers: [{url: "https://a.test/"}, {url: "https://b.test"}]
paths:${collection("note", operation)}${collection("tag")}
  /unused: {options: {requestBody: 1, servers: [{url: "https://c.test"}]}}`,
    "note.yaml": `properties:\n  id: {type: string, readOnly: true}\n  title: ${note}`,
    "tag.yaml": "properties: {id: {type: string, readOnly: true}, title: {type: string}}",
  };
}

async function findings(files: Record<string, string>, only?: string[]) {
  const spec = join(folderWith(files), "s.yaml");
  const { provider, diagnostics } = await inspect({ spec, only, validate: true });
  const lines = diagnostics.map(
    ({ location, code, message }) =>
      `${basename(location.file)}:${location.line} ${code} ${message}`,
  );
  return { provider, lines };
}

describe("validation", () => {
  it("minds nothing that a provider is not made from", async () => {
    const note = "{type: string, nullable: true, examples: {}, description: null}";
    expect((await findings(filesOf({ note }))).lines).toEqual([]);
    expect((await findings(filesOf({ note: "{type: text}" }), ["tag"])).lines).toEqual([]);
  });

  it.each([
    [{ note: "{type: string, required: true}" }, /^note.yaml:3 .*"required" must be array/],
    [{ note: "{type: string, maxLength: ten}" }, /^note.yaml:3 .*"maxLength" must be integer/],
    [{ operation: "requestbody: {}" }, /^s.yaml:10 .*"requestbody" is not a key/],
    [
      { operation: "parameters: [{name: a, in: qeury, schema: {}}]" },
      /^s.yaml:10 .*"in" must be one of query/,
    ],
  ])("gives the place of %j and what it touches, and costs no resource", async (slip, line) => {
    const { provider, lines } = await findings(filesOf(slip));
    expect(lines).toEqual([expect.stringMatching(line)]);
    expect(lines[0]).toMatch(/invalid-spec .* It touches note\.$/);
    expect(Object.keys(provider.resources)).toEqual(["note", "tag"]);
  });

  it("is on in the command, where it does not fail --strict", async () => {
    const folder = folderWith(filesOf({ note: "{type: string, required: true}" }));
    const run = async (...flags: string[]) => {
      let text = "";
      const stream = { write: (more) => (text += more) };
      const args = [join(folder, "s.yaml"), "--name", "a", "--out", join(folder, "out"), ...flags];
      const status = await runCli(["generate", ...args], { stdout: stream, stderr: stream });
      return [status, text.includes("invalid-spec")];
    };
    expect([await run("--strict"), await run("--no-validate")]).toEqual([
      [0, true],
      [0, false],
    ]);
  });

  it("takes operations of any shape", async () => {
    const keys =
      "parameters requestBody responses 200 content schema $ref $id $schema properties type __proto__";
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom<unknown>(null, 1, "#", "#/paths", "#/paths/~10/get", "#/none", "%"),
        fc.array(tie("value"), { maxLength: 2 }),
        {
          arbitrary: fc.dictionary(fc.constantFrom(...keys.split(" ")), tie("value"), {
            maxKeys: 4,
          }),
          weight: 4,
        },
      ),
    }));
    // All in one document, since each validation compiles its schemas anew.
    const operations = fc.sample(value, { seed: 1, numRuns: 500 });
    const paths = Object.fromEntries(operations.map((get, index) => [`/${index}`, { get }]));
    const users = new Map(Object.keys(paths).map((path) => [`GET ${path}`, new Set([path])]));
    const spec = { document: { paths }, locate: () => ({ file: "s" }), files: [], diagnostics: [] };
    expect((await startValidation(spec)(users)).length).toBeGreaterThan(100);
  });
});

it("warns of a called operation that is on none of the spec's servers", async () => {
  const on = async (url: string) =>
    (await findings(filesOf({ operation: `servers: [{url: "${url}"}]` }))).lines;
  expect(await on("https://a.test")).toEqual([]);
  expect(await on("https://c.test")).toEqual([
    expect.stringMatching(
      /^s.yaml:10 own-server .*DELETE \/notes\/{id} on https:\/\/c.test, but note /,
    ),
  ]);
});

it("warns of Swagger's own schemes, and of a form field beside a body", async () => {
  const { lines } = await findings({
    "s.yaml": `swagger: "2.0"
host: a.test
definitions: {Note: {properties: {id: {type: string, readOnly: true}, title: {type: string}}}}
paths:
  /notes:
    parameters: [{name: replaced, in: body, schema: {}}]
    post:
      parameters:
        - {name: note, in: body, schema: {$ref: "#/definitions/Note"}}
        - {name: file, in: formData, type: file}
      responses: {201: {schema: {$ref: "#/definitions/Note"}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, type: string}]
    get: {schemes: [http, https], responses: {200: {schema: {$ref: "#/definitions/Note"}}}}
    delete: {schemes: [http], responses: {204: {}}}`,
  });
  expect(lines).toEqual([
    expect.stringMatching(/^s.yaml:10 unused-payload The parameter "file"/),
    expect.stringMatching(/^s.yaml:15 own-server .* on http:\/\/a.test,/),
  ]);
});

it("checks a long bound to its last digit, and notes a long default", async () => {
  const note = "{type: integer, maximum: 9223372036854775807, default: 9007199254740993}";
  const { provider, lines } = await findings(filesOf({ note }));
  expect(lines).toEqual([expect.stringMatching(/^note.yaml:3 unused-long-integer This default/)]);
  const { type } = provider.resources.note.attributes.title;
  const broken = (text: string) => brokenConstraint(type, Decimal.from(text), undefined);
  expect(broken("9223372036854775807")).toBeUndefined();
  expect(broken("9223372036854775808")).toBe("must be at most 9223372036854775807");
});
