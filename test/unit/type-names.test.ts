import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inRepository } from "../support/paths.js";

it("exports each type name from one file of src/", () => {
  const root = inRepository("src");
  const declarations = readdirSync(root, { recursive: true, encoding: "utf8" })
    // The protocol's messages keep HashiCorp's names, and are imported as `wire.Name`.
    .filter((file) => file.endsWith(".ts") && file !== join("runtime/protocol/wire/messages.ts"))
    .flatMap((file) => {
      const code = readFileSync(join(root, file), "utf8");
      const found = code.matchAll(/^export (?:abstract )?(?:class|enum|interface|type) (\w+)/gm);
      return [...found].map(([, name]) => ({ name, file }));
    });
  const names = declarations.map(({ name }) => name);

  expect(names).toContain("Attribute");
  expect(
    declarations.filter(({ name }) => names.indexOf(name) !== names.lastIndexOf(name)),
  ).toEqual([]);
});
