import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, it } from "vitest";
import { inRepository } from "../support/paths.js";

it("locks only packages that run on every version of Node that package.json names", () => {
  const { packages } = JSON.parse(readFileSync(inRepository("package-lock.json"), "utf8"));
  const unfit = Object.keys(packages).filter(
    (path) => !subset(packages[""].engines.node, packages[path].engines?.node ?? "*"),
  );
  expect(unfit).toEqual([]);
});
