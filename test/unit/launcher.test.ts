import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { build, bundleProvider } from "../../src/release/build/build.js";
import { rehearse } from "../../src/release/build/rehearse.js";
import { writeFiles } from "../support/files.js";
import { scratchDir } from "../support/paths.js";
import { run, start } from "../support/programs.js";

const SCHEMA = "/tfplugin6.Provider/GetProviderSchema";

/** A provider whose second resource is made by `second`. */
function source(before: string, second = "resource") {
  const main = `
    import { defineProvider, serve, t } from "openapi-to-provider/runtime";
    const call = { method: "GET", path: "/things/{id}" };
    const resource = {
      attributes: { id: t.computed(t.string()) },
      operations: { create: call, read: call },
    };
    ${before}
    const resources = { a: async () => ({ default: resource }), b: async () => ({ default: ${second} }) };
    void serve(defineProvider({ name: "acme", resources }));`;
  return {
    dir: writeFiles(scratchDir("source"), { "main.ts": main }),
    out: scratchDir("bin"),
    name: "acme",
  };
}

const rehearsalOf = async (...parts: Parameters<typeof source>) =>
  rehearse((await bundleProvider(source(...parts))).script);

describe("a built script", async () => {
  const { executable } = await build(source('console.log("as built */ *\\\\/ **/");'));
  const built = readFileSync(executable, "utf8");

  /** V8 checks only the source's length, so this edit shows whether the source or the cache ran. */
  async function outputAfterEdit(edit = (text: string) => text, flags: string[] = []) {
    writeFileSync(executable, edit(built.replace("as built", "reparsed")));
    const { stdout, stderr } = await start(process.execPath, [...flags, executable]).finished;
    expect(stderr).toMatch(/^This program is a provider/);
    return stdout;
  }

  test("starts from its code cache", async () => {
    expect(await outputAfterEdit()).toBe("as built */ *\\/ **/\n");
  });

  test("starts from its source, and says nothing, under another Node or other flags", async () => {
    const otherNode = (text: string) => text.replace(process.version, "v20.0.0");
    expect(await outputAfterEdit(otherNode)).toBe("reparsed */ *\\/ **/\n");
    expect(await outputAfterEdit(undefined, ["--no-opt"])).toBe("reparsed */ *\\/ **/\n");
  });

  test("holds its schema, and is ASCII, which Node reads much faster", () => {
    expect(built).toContain(`"${SCHEMA}": () =>`);
    expect(built.match(/.{0,20}\P{ASCII}/u)).toBeNull();
  });
});

test("a schema that fails at build time is not recorded", async () => {
  const { code, replies } = await rehearsalOf("", "JSON.parse(process.env.PATH)");
  expect(code).toBeDefined();
  expect(replies).toEqual({});
});

test("a provider that needs its environment to start still builds and runs", async () => {
  const { executable } = await build(
    source("console.log(process.env.PATH.length > 0); process.exit();"),
  );
  expect(await run(executable, [])).toBe("true\n");
});
