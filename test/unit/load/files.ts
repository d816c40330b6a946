import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { own } from "../../../src/definition/records.js";
import { DiagnosticError } from "../../../src/generator/diagnostics/diagnostic.js";
import { loadSpec } from "../../../src/generator/load/load-spec.js";
import { parsePointer } from "../../../src/generator/load/pointer.js";

/** Writes files into a folder that goes away with the test. An object is written as JSON. */
export function folderWith(files: Record<string, unknown>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "load-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Buffer;
    writeFileSync(join(folder, name), raw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The first file is the spec, and those with `overlay` in their names are its overlays. */
export async function load(files: Record<string, unknown>, allowExternalRefs = false) {
  const folder = folderWith(files);
  const [spec = "", ...others] = Object.keys(files).map((name) => join(folder, name));
  const overlays = others.filter((file) => basename(file).includes("overlay"));
  const loaded = await loadSpec({ spec, overlays, allowExternalRefs });
  return {
    ...loaded,
    at: (pointer: string) => parsePointer(pointer).reduce<unknown>(own, loaded.document),
    line: (pointer: string) => {
      const { file, line } = loaded.locate(pointer);
      return `${basename(file)}:${line}`;
    },
  };
}

export async function refusal(run: () => unknown) {
  try {
    await run();
  } catch (error) {
    if (error instanceof DiagnosticError) return error.diagnostics[0];
    throw error;
  }
  throw new Error("The input was accepted.");
}

export function withSchemas(schemas: object) {
  return { openapi: "3.0.3", components: { schemas } };
}

export function overlayOf(...actions: unknown[]) {
  return { overlay: "1.0.0", actions };
}
