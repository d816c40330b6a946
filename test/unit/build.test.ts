import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../src/release/build/build.js";
import { readFiles, writeFiles } from "../support/files.js";
import { scratchDir } from "../support/paths.js";
import { run } from "../support/programs.js";

const SOURCE = {
  "main.ts": `
    import { Decimal } from "openapi-to-provider/runtime";
    import { EOL } from "node:os";
    const lazy = { used: () => import("./used.js"), unused: () => import("./unused.js") };
    process.stdout.write(Decimal.from("1.50").toString() + EOL);
    void lazy[process.argv[2]]();`,
  "used.ts": 'console.log("used", import.meta.url.split("/").at(-1));',
  "unused.ts": 'console.log("unused");',
};

function buildFiles(files, out = scratchDir("bin")) {
  return build({ dir: writeFiles(scratchDir("source"), files), out, name: "acme" });
}

it.each(['{"type":"module"}', '{"type":"commonjs"}', "{}"])(
  "runs below the package.json %s, and evaluates only the modules it needs",
  async (manifest) => {
    const out = join(writeFiles(scratchDir("a package"), { "package.json": manifest }), "bin");
    const { executable } = await buildFiles(SOURCE, out);
    expect(executable).toBe(join(out, "terraform-provider-acme"));
    expect(await run(executable, ["used"])).toBe("1.5\nused terraform-provider-acme\n");
  },
);

it("gives the file and line of an error, and keeps the old executable", async () => {
  const out = scratchDir("bin");
  await buildFiles(SOURCE, out);
  const before = readFiles(out);
  const location = { file: expect.stringMatching(/used\.ts$/), line: 2, column: 7 };
  await expect(buildFiles({ ...SOURCE, "used.ts": "\nconst = 1;" }, out)).rejects.toMatchObject({
    diagnostics: [{ code: "build-failed", location }],
  });
  expect(readFiles(out)).toEqual(before);
});

it.each([{}, SOURCE])("refuses a folder that was not generated", async (files) => {
  const dir = writeFiles(scratchDir("source"), files);
  await expect(build({ dir, out: dir })).rejects.toThrow("not a generated provider");
});
