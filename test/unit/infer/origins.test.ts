import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { inspectionText } from "../../../src/cli/inspection/text.js";
import { inspect } from "../../../src/generator/inspect.js";
import { writeFiles } from "../../support/files.js";
import { scratchDir } from "../../support/paths.js";

const string = { type: "string" };
const parameters = [{ name: "id", in: "path", required: true, schema: string }];

function pathsOf(name, properties, updated = undefined) {
  const schema = {
    type: "object",
    properties: { id: { ...string, readOnly: true }, name: string, ...properties },
  };
  const content = { "application/json": { schema } };
  const responses = { 200: { description: "ok", content } };
  const write = { requestBody: { content }, responses };
  const update = { "application/json": { schema: { properties: updated } } };
  const put = updated ? { requestBody: { content: update }, responses } : write;
  return {
    [`/${name}`]: { post: write },
    [`/${name}/{id}`]: { parameters, get: { responses }, put, delete: { responses } },
  };
}

async function inspected({ properties = {}, updated = undefined, config = "", root = {} }) {
  const paths = { ...pathsOf("racks", properties, updated), ...pathsOf("lamps", {}) };
  const document = { openapi: "3.1.0", info: { title: "t", version: "1" }, paths, ...root };
  const folder = writeFiles(scratchDir("origins"), {
    "api.yaml": stringify(document, { aliasDuplicateObjects: false }),
    "config.yml": config,
  });
  const result = await inspect({
    spec: join(folder, "api.yaml"),
    hashicorpConfig: config ? join(folder, "config.yml") : undefined,
  });
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const { resources, unusedOperations } = result.explanations;
  const unused = Object.fromEntries(unusedOperations.map((one) => [one.operation, one.reason]));
  const attributes = result.provider.resources.rack?.attributes;
  const text = inspectionText(result);
  return { errors, unused, attributes, reasons: resources.rack?.reasons, text };
}

const CONFIG = `provider: { name: acme }
resources:
  rack:
    create: { path: /racks, method: POST }
    read: { path: "/racks/{id}", method: GET }
    update: { path: "/racks/{id}", method: PUT }
    schema:
      ignores:
        - name
        - note
`;

describe("what HashiCorp's configuration decides", () => {
  test("is explained by its file and line", async () => {
    const { reasons, unused, text } = await inspected({
      properties: { note: string },
      config: CONFIG,
    });
    expect(reasons.name).toEqual(["sent back as it was read: config.yml:9 says so"]);
    expect(reasons.note).toEqual(["sent back as it was read: config.yml:10 says so"]);
    expect(unused).toMatchObject({
      "DELETE /racks/{id}": 'config.yml:3 gives "rack" no delete',
      "POST /lamps": "config.yml:2 does not name it",
    });
    expect(text).not.toContain("x-terraform says");
  });

  test("is told from what x-terraform adds to the same resource", async () => {
    const rack = { attributes: { size: { ignore: true }, note: { description: "A note." } } };
    const { reasons } = await inspected({
      properties: { note: string, size: string },
      config: CONFIG,
      root: { "x-terraform": { resources: { rack } } },
    });
    expect(reasons.size).toEqual(["sent back as it was read: x-terraform says so"]);
    expect(reasons.note).toEqual(["sent back as it was read: config.yml:10 says so"]);
  });

  test("has errors at its own line, with no pointer into the spec", async () => {
    const { errors, text } = await inspected({ config: CONFIG.replace("PUT", "PATCH") });
    const location = { file: expect.stringContaining("config.yml"), line: 6 };
    expect(errors).toMatchObject([{ code: "unknown-operation", location }]);
    expect(text).not.toContain("#/x-terraform");
  });

  test("is not blamed for an entry that only the spec has", async () => {
    const lamp = { read: "GET /lamps/{id}", attributes: { name: { write: {} } } };
    const root = { "x-terraform": { resources: { lamp } } };
    const { errors } = await inspected({ config: CONFIG, root });
    expect(errors).toMatchObject([{ location: { file: expect.stringContaining("api.yaml") } }]);
  });

  test("names format: set where a set cannot be", async () => {
    const items = { properties: { text: { ...string, "x-normalize": "sha256" } } };
    const files = { type: "array", format: "set", items };
    const { errors } = await inspected({ properties: { files }, config: CONFIG });
    expect(errors).toMatchObject([
      {
        message: expect.stringMatching(/^format: set cannot apply/),
        pointer: expect.stringMatching(/files\/format$/),
      },
    ]);
  });
});

test("infer: false is the reason for the operations of a resource without an entry", async () => {
  const root = { "x-terraform": { infer: false, resources: { rack: {} } } };
  expect((await inspected({ root })).unused["POST /lamps"]).toBe("infer is false");
});

test("a member of settings that the update takes flat has its errors at its own place", async () => {
  const properties = { config: { type: "object" } };
  const updated = { name: string, host: string, port: string };
  const { attributes, text } = await inspected({ properties, updated });
  expect(attributes.config.updatePath).toEqual([]);
  expect(Object.keys(attributes.config.type.attributes)).toEqual(["host", "port"]);
  expect(text).not.toContain("x-terraform says");

  const port = { ...string, "x-normalize": "unheard-of" };
  const { errors } = await inspected({ properties, updated: { ...updated, port } });
  const pointer = expect.stringMatching(
    /put\/requestBody\/.*\/schema\/properties\/port\/x-normalize$/,
  );
  expect(errors).toMatchObject([{ pointer }]);
});

test("a field that `properties` borrows by a $ref has its errors at its own place", async () => {
  const value = { properties: { $ref: "#/components/schemas/Port/properties" } };
  const Port = { properties: { port: { ...string, "x-normalize": "unheard-of" } } };
  const { errors } = await inspected({
    properties: { value },
    root: { components: { schemas: { Port } } },
  });
  expect(errors).toMatchObject([
    { pointer: "#/components/schemas/Port/properties/port/x-normalize" },
  ]);
});

describe("another tool's extension", () => {
  const ports = (keys) => ({
    type: "array",
    items: { properties: { port: string } },
    ...keys,
  });

  test.each([
    ["x-ms-secret", { ...string, "x-ms-secret": true }, "sensitive"],
    ["x-ms-mutability", { ...string, "x-ms-mutability": ["create", "read"] }, "replaces"],
    ["x-ms-mutability", { ...string, "x-ms-mutability": ["read"] }, "computed"],
    ["x-ms-identifiers", ports({ "x-ms-identifiers": ["port"] }), "unordered"],
    ["x-kubernetes-list-map-keys", ports({ "x-kubernetes-list-map-keys": ["port"] }), "unordered"],
    ["x-kubernetes-list-type", ports({ "x-kubernetes-list-type": "set" }), "unordered"],
  ])("%s is named as the reason", async (extension, value, effect) => {
    const { reasons, text } = await inspected({ properties: { value } });
    expect(reasons.value).toContain(`${effect}: ${extension} says so`);
    expect(text).not.toContain("x-terraform says");
  });

  test.each([
    ["hashed", { "x-normalize": "sha256" }],
    ["ignored", { "x-terraform": { ignore: true } }],
  ])("is passed over where its key is %s", async (_, mark) => {
    const items = { properties: { port: { ...string, ...mark }, host: string } };
    const value = { type: "array", items, "x-ms-identifiers": ["host", "port"] };
    const { errors, reasons, attributes } = await inspected({ properties: { value } });
    expect(errors).toEqual([]);
    expect(attributes.value.type).toMatchObject({ kind: "list", element: { kind: "object" } });
    expect(attributes.value.type.identity).toBeUndefined();
    expect(reasons.value).toEqual(["optional: a request takes it"]);
  });
});
