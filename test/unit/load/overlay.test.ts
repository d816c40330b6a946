import { expect, it } from "vitest";
import { load, overlayOf, refusal } from "./files.js";

const spec = `swagger: "2.0"
definitions:
  A: &a
    required: [a]
    properties:
      a: {type: string}
  B: *a
paths:
  /a:
    get:
      parameters:
        - {in: query, name: x}
        - {in: query, name: y}
        - {in: query, name: z}
`;
const [A, parameters] = ["/components/schemas/A", "/paths/~1a/get/parameters"];

it.each([
  [{ target: "$.definitions.A", update: { required: ["b"] } }, `${A}/required`, ["a", "b"]],
  [{ target: "$.definitions.A.required", update: "b" }, `${A}/required`, ["a", "b"]],
  [{ target: "$.definitions['A','A'].required", update: ["b"] }, `${A}/required`, ["a", "b"]],
  [{ target: "$.definitions.B", update: { required: ["b"] } }, `${A}/required`, ["a"]],
  [{ target: "$..a.type", update: "integer" }, `${A}/properties/a`, { type: "integer" }],
  [{ target: "$..properties.a", remove: true }, `${A}/properties`, {}],
  [
    { target: "$..[?@.in && @.name != 'y']", remove: true },
    parameters,
    [{ in: "query", name: "y" }],
  ],
  [{ target: "$", update: { "x-terraform": { globals: [] } } }, "/x-terraform", { globals: [] }],
  [
    { target: "$.definitions.A.required", copy: "$..parameters[2].name" },
    `${A}/required`,
    ["a", "z"],
  ],
  [{ target: "$.definitions.A", copy: "$.definitions.B" }, `${A}/required`, ["a", "a"]],
  [
    { target: "$.definitions.A.properties.a", copy: "$.definitions.A" },
    `${A}/properties/a`,
    { type: "string", required: ["a"], properties: { a: { type: "string" } } },
  ],
  [{ target: "$", update: { ["__proto__"]: { a: 1 } } }, "/__proto__", { a: 1 }],
])("%j", async (action, pointer, expected) => {
  const loaded = await load({ "s.yaml": spec, "overlay.json": overlayOf(action) });
  expect(loaded.at(pointer)).toEqual(expected);
  expect(loaded.diagnostics).toEqual([]);
});

it("moves a path with copy, and still locates it where it was written", async () => {
  const overlay = overlayOf(
    { target: "$.paths", update: { "/b": {} } },
    { target: "$.paths['/b']", copy: "$.paths['/a']" },
    { target: "$.paths['/a']", remove: true },
  );
  const loaded = await load({ "s.yaml": spec, "overlay.json": overlay });
  expect(Object.keys(loaded.at("/paths") as object)).toEqual(["/b"]);
  expect(loaded.line("/paths/~1b/get/parameters/2/name")).toBe("s.yaml:14");
});

it("locates what overlays wrote, and what they moved, after conversion", async () => {
  const loaded = await load({
    "s.yaml": spec,
    "overlay-1.yaml": `overlay: 1.0
actions:
  - target: $.definitions.A.properties.a
    update:
      x-normalize: [trim]
  - {target: "$.paths.*.get.parameters[0]", remove: true}
  - {target: $.components.schemas.A, remove: true}
`,
    "sub/overlay-2.yaml": `overlay: 1.0.0
actions:
  - target: $..a.x-normalize
    update: {custom: ./n.ts#f}
`,
  });
  const lines = [
    `${A}/properties/a/type`,
    `${A}/properties/a/x-normalize/0`,
    `${A}/properties/a/x-normalize/1/custom`,
    `${parameters}/1/name`,
  ].map(loaded.line);
  expect(lines).toEqual(["s.yaml:6", "overlay-1.yaml:5", "overlay-2.yaml:4", "s.yaml:14"]);
  expect(loaded.files).toHaveLength(3);
  expect(loaded.diagnostics).toMatchObject([
    { code: "overlay-no-match", severity: "warning", location: { line: 7 } },
  ]);
  expect(loaded.diagnostics[0]?.remedy).toContain("Swagger 2.0");
});

it.each([
  [{ actions: [] }, /not an overlay/],
  [overlayOf("x"), /not an object/],
  [overlayOf({ update: {} }), /no target/],
  [overlayOf({ target: "$", updtae: {} }), /"updtae"/],
  [overlayOf({ target: "$" }), /changes nothing/],
  [overlayOf({ target: "$.paths./a", remove: true }), /not a JSONPath/],
  [overlayOf({ target: `$[?${"(".repeat(50_000)}@`, remove: true }), /not a JSONPath/],
  [overlayOf({ target: "$.paths", remove: "yes" }), /neither/],
  [overlayOf({ target: "$", remove: true }), /whole spec/],
  [overlayOf({ target: "$.paths", copy: "$.none" }), /selects no nodes/],
  [overlayOf({ target: "$.paths", copy: "$.definitions.*" }), /selects 2 nodes/],
  [overlayOf({ target: "$.paths", copy: "paths./a" }), /copy is not a JSONPath/],
  [overlayOf({ target: "$.paths", copy: "$.definitions", update: {} }), /both/],
  [overlayOf({ target: "$.paths", update: 1 }), /not an object/],
])("refuses overlay %#", async (overlay, message) => {
  const diagnostic = await refusal(() => load({ "s.yaml": spec, "overlay.json": overlay }));
  expect(diagnostic?.message).toMatch(message);
  expect(diagnostic?.location?.file).toMatch(/overlay.json$/);
});

it("refuses actions that multiply the spec", async () => {
  const update = (n: number) => ({ [`k${n}`]: { in: 1, filler: Array(20_000).fill(0) } });
  const actions = Array.from({ length: 30 }, (_, n) => ({
    target: "$.paths..[?@.in]",
    update: update(n),
  }));
  const run = () => load({ "s.yaml": spec, "overlay.json": overlayOf(...actions) });
  expect((await refusal(run))?.code).toBe("input-limit");
});
