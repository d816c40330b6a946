import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Linter } from "eslint";
import { expect, it } from "vitest";
import { importDirections } from "../../scripts/import-directions.js";
import { inRepository } from "../support/paths.js";

const linter = new Linter({ cwd: inRepository(".") });
const config = {
  files: ["**/*.ts"],
  plugins: { local: { rules: { directions: importDirections } } },
  rules: { "local/directions": "error" as const },
};

it.each([
  ["generator/infer/schema/a.ts", 'import "../../../definition/attribute.js"', true],
  ["lab/mock/a.ts", 'import "../../runtime/values/index.js"', true],
  ["runtime/hooks/a.ts", 'import "../modules.js"', true],
  ["generator/emit/a.ts", 'import "prettier/standalone"', true],
  ["lab/mock/a.ts", 'import "../../runtime/values/json.js"', false],
  ["runtime/hooks/a.ts", 'import "../../generator/emit/a.js"', false],
  ["runtime/http/a.ts", 'await import("../calls/resource-api.js")', false],
  ["runtime/lifecycle/a.ts", 'export * from "../http/client.js"', false],
  ["runtime/lifecycle/a.ts", 'import "node:net"', false],
  ["definition/a.ts", 'export { a } from "../runtime/index.js"', false],
  ["generator/load/a.ts", 'import "../infer/a.js"', false],
  ["generator/emit/a.ts", 'import "../load/a.js"', false],
  ["lab/verify/a.ts", 'import "../../cli/command.js"', false],
  ["generator/docs/a.ts", 'await import("handlebars")', false],
  ["runtime/unlisted/a.ts", 'import "../values/json.js"', false],
  ["unlisted/a.ts", 'import "../definition/attribute.js"', false],
])("in src/%s, %s is allowed: %s", (file, code, isAllowed) => {
  const found = linter.verify(code, config, inRepository(`src/${file}`));
  expect(found.map(({ messageId }) => messageId)).toEqual(isAllowed ? [] : ["against"]);
});

it("has no circle of imports in the runtime, counting types and import()", () => {
  const root = inRepository("src/runtime");
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".ts"),
  );
  const checked = new Set<string>();
  function visit(file: string, importers: string[]) {
    if (checked.has(file) || !files.includes(file)) return;
    expect(importers, [...importers, file].join(" imports ")).not.toContain(file);
    const code = readFileSync(join(root, file), "utf8");
    for (const [, source] of code.matchAll(/(?:from |import\(?\s*)"(\.[^"]*)\.js"/g)) {
      visit(join(dirname(file), `${source}.ts`), [...importers, file]);
    }
    checked.add(file);
  }
  for (const file of files) visit(file, []);
  expect(checked).toContain("index.ts");
});
