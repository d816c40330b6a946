import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { loadSpec } from "../../../src/generator/load/load-spec.js";
import { folderWith, load, overlayOf, refusal, withSchemas } from "./files.js";

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

describe("a spec in many files", () => {
  const files = {
    "a #1 100%/s.yaml": `openapi: 3.0.0
paths: {/pets: {$ref: paths/pets.yaml}}
components: {schemas: {Animal: {$ref: "my%20pet.yaml"}, Tag: {type: string}}}`,
    "a #1 100%/paths/pets.yaml": `get: {$ref: "#/x-get"}
x-get:
  responses: {200: {content: {a/b: {schema: {$ref: ../my pet.yaml}}}}}`,
    "a #1 100%/my pet.yaml": `properties:
  parent: {$ref: "#"}
  tag: {$ref: "é.json#/Tag", description: own}
  home: {$ref: "s.yaml#/components/schemas/Tag"}
discriminator: {mapping: {a: "é.json#/Tag", b: Tag}}`,
    "a #1 100%/é.json": { Tag: { type: "integer", nullable: true } },
  };

  it.each([
    ["/paths/~1pets/get/responses/200/content/a~1b/schema", "pets.yaml:3", ref("Animal")],
    ["/components/schemas/Animal/properties/parent", "my pet.yaml:2", ref("Animal")],
    [
      "/components/schemas/Animal/properties/tag",
      "my pet.yaml:3",
      { ...ref("Tag2"), description: "own" },
    ],
    ["/components/schemas/Animal/properties/home", "my pet.yaml:4", ref("Tag")],
    [
      "/components/schemas/Animal/discriminator/mapping",
      "my pet.yaml:5",
      { a: ref("Tag2").$ref, b: "Tag" },
    ],
    ["/components/schemas/Tag2/type", "é.json:3", ["integer", "null"]],
  ])("%s", async (pointer, line, expected) => {
    for (const extra of [{}, { "overlay.json": overlayOf() }]) {
      const spec = await load({ ...files, ...extra });
      expect(spec.diagnostics).toEqual([]);
      expect(spec.at(pointer)).toEqual(expected);
      expect(spec.line(pointer)).toBe(line);
    }
  });

  it("lets an overlay reach other files, and repair a $ref", async () => {
    const spec = await load({
      "s.json": withSchemas({ A: { $ref: "a.json" }, B: { $ref: "absent.json" } }),
      "a.json": { properties: { a: {} } },
      "fix/b.json": { type: "string" },
      "fix/overlay.json": overlayOf(
        { target: "$.components.schemas.A.properties.a", update: ref("B") },
        { target: "$.components.schemas.B", update: { $ref: "b.json" } },
      ),
    });
    expect(spec.diagnostics).toEqual([]);
    expect(spec.at("/components/schemas")).toEqual({
      A: { properties: { a: ref("B") } },
      B: { type: "string" },
    });
  });

  it("converts Swagger 2 across files", async () => {
    const spec = await load({
      "s.json": { swagger: "2.0", paths: { "/a": { put: { parameters: [{ $ref: "p.json" }] } } } },
      "p.json": { in: "body", schema: { $ref: "Pet.json" } },
      "Pet.json": { type: "object" },
    });
    expect(spec.at("/paths/~1a/put/requestBody/content/application~1json/schema")).toEqual(
      ref("Pet"),
    );
    expect(spec.line("/components/schemas/Pet/type")).toBe("Pet.json:2");
  });

  it("takes a $ref in an example, default or enum for data", async () => {
    const data = { $ref: "absent.json" };
    const A = { example: data, examples: [data], default: data, enum: [data], "x-a": data };
    const spec = await load({ "s.json": withSchemas({ A }) });
    expect([spec.at("/components/schemas/A"), spec.diagnostics]).toEqual([A, []]);
  });

  it.each([
    ["absent.json", /no such file/],
    ["bad.yaml", /bad.yaml:2: .*not valid YAML/],
    ["empty.yaml", /no object at #/],
    ["ok.yaml#/absent", /no object at #\/absent/],
    ["urn:a:b", /not a path/],
  ])("leaves %s dangling", async ($ref, message) => {
    const spec = await load({
      "s.json": withSchemas({ A: { $ref } }),
      "bad.yaml": "[",
      "empty.yaml": "",
      "ok.yaml": "a: 1",
    });
    expect(spec.at("/components/schemas/A/$ref")).toMatch(/^#\/unresolved\//);
    expect(spec.diagnostics).toMatchObject([{ severity: "warning", location: { line: 6 } }]);
    expect(spec.diagnostics[0]?.message).toMatch(message);
  });

  it("only notes a discriminator's mapping that a bundler left behind", async () => {
    const A = { discriminator: { mapping: { a: "../models/a.yml" } } };
    const spec = await load({ "s.json": withSchemas({ A }) });
    expect(spec.diagnostics).toMatchObject([{ severity: "info" }]);
  });

  it("ends a loop of path items", async () => {
    const spec = await load({
      "s.json": { openapi: "3.1.0", paths: { "/a": { $ref: "a.json" } } },
      "a.json": { $ref: "a.json" },
    });
    expect(spec.diagnostics[0]?.message).toContain("loop");
  });

  it("copies a schema once, however $refs fan out", async () => {
    const next = (n: number) => ({ $ref: `#/S${n + 1}` });
    const chain = Array.from(
      { length: 2000 },
      (_, n) => [`S${n}`, { allOf: [next(n), next(n)] }] as const,
    );
    const spec = await load({
      "s.json": withSchemas({ S0: { $ref: "a.json#/S0" } }),
      "a.json": { ...Object.fromEntries(chain), S2000: {} },
    });
    expect(Object.keys(spec.at("/components/schemas") as object)).toHaveLength(2001);
  });

  it("refuses fan-out that has to be copied", async () => {
    const inner = { properties: { $ref: "a.json" } };
    const run = () =>
      load({
        "s.json": withSchemas({ A: inner }),
        "a.json": { a: inner, b: inner, c: { enum: Array(999).fill(0) } },
      });
    expect((await refusal(run))?.code).toBe("input-limit");
  });
});

describe("external references", () => {
  it.each(["../outside.json", "%2e%2e/outside.json", "link.json", "file://FOLDER/outside.json"])(
    "%s needs the flag",
    async (uri) => {
      const folder = folderWith({ "outside.json": { title: "outside" } });
      const spec = join(folder, "api/s.json");
      mkdirSync(join(folder, "api"));
      writeFileSync(
        spec,
        JSON.stringify(withSchemas({ A: { $ref: uri.replace("FOLDER", folder) } })),
      );
      symlinkSync("../outside.json", join(folder, "api/link.json"));

      const refused = await loadSpec({ spec });
      expect(refused.files).toEqual([spec]);
      expect(refused.diagnostics[0]?.remedy).toContain("--allow-external-refs");
      const allowed = await loadSpec({ spec, allowExternalRefs: true });
      expect(allowed.document).toHaveProperty("components.schemas.A.title", "outside");
    },
  );

  it("downloads only with the flag, and reads no local file for a download", async () => {
    const local = join(folderWith({ "local.json": { title: "local" } }), "local.json");
    const served: Record<string, string> = {
      "/v1/a.yaml": `allOf: [$ref: b.yaml, $ref: gone.yaml, $ref: "file://${local}"]`,
      "/v1/b.yaml": "type: object",
    };
    const requests: string[] = [];
    const server = createServer(({ url = "" }, response) => {
      requests.push(url);
      response.writeHead(url in served ? 200 : 404).end(served[url]);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const $ref = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/a.yaml`;
    const files = { "s.json": withSchemas({ A: { $ref } }) };

    expect((await load(files)).diagnostics).toMatchObject([{ code: "external-ref" }]);
    expect(requests).toEqual([]);
    const spec = await load(files, true);
    expect(spec.at("/components/schemas/b")).toEqual({ type: "object" });
    expect(spec.diagnostics.map(({ message }) => message).join()).toMatch(/404.*not a valid http/s);
    expect(spec.files).not.toContain(local);
  });

  it("breaks off a download that never ends", async () => {
    const chunk = Buffer.alloc(1024 * 1024, " ");
    const server = createServer((_, response) => {
      response.on("drain", () => response.write(chunk)).write(chunk);
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const $ref = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.yaml`;
    const found = await refusal(() => load({ "s.json": withSchemas({ A: { $ref } }) }, true));
    expect(found).toMatchObject({ code: "input-limit", location: { file: $ref } });
  });
});

describe("callbacks and webhooks", () => {
  it("are bundled, also one that leads back to itself", async () => {
    const spec = await load({
      "s.yaml": `openapi: 3.1.0
webhooks: {ping: {$ref: event.yaml}}
paths: {/a: {post: {callbacks: {done: {$ref: done.yaml}}}}}`,
      "done.yaml": '"{$request.body#/url}": {$ref: event.yaml}',
      "event.yaml": `post:
  requestBody: {content: {application/json: {schema: {$ref: body.yaml}}}}
  callbacks: {again: {"{$url}": {$ref: event.yaml}}}`,
      "body.yaml": "{type: string, nullable: true}",
    });
    expect(spec.diagnostics).toEqual([]);
    expect(spec.at("/webhooks/ping/$ref")).toBe("#/components/pathItems/event");
    expect(spec.at("/paths/~1a/post/callbacks/done/$ref")).toBe("#/components/callbacks/done");
    expect(spec.at("/components/schemas/body")).toEqual({ type: ["string", "null"] });
    expect(JSON.stringify(spec.document)).not.toContain(".yaml");
  });
});
