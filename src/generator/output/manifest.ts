import { hash as digest } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { brokenManifest, laterManifest } from "../diagnostics/output-codes.js";
import { inOutputFolder } from "./write-output.js";

export const MANIFEST_FILE = "openapi-to-provider.manifest.json";

/** The format goes up, with a migration in `readManifest`, whenever a field changes its meaning. */
const FORMAT = 1;

/** The manifest lists the generated files. No other file may be replaced or removed. */
export interface Manifest {
  /** The name is the provider's. */
  readonly name: string;
  /** This path leads to `docs/` and `examples/`, if they are not in the output folder. */
  readonly docsRoot?: string;
  /** Paths are relative to the output folder. Only docs and examples may lie outside it. */
  readonly files: ReadonlyMap<string, FileRecord>;
}

export interface FileRecord {
  /** `input` is the hash of what the file was made from, and `text` is the hash of the file. */
  readonly input: string;
  readonly text: string;
}

export function hash(text: string): string {
  return digest("sha256", text).slice(0, 16);
}

/** Line ends come back as generated. A folder or a link gives null, and no file gives undefined. */
export function readOutput(folder: string, path: string): string | null | undefined {
  return inOutputFolder(folder, () => {
    const file = resolve(folder, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return stats && null;
    return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
  });
}

export function readManifest(folder: string): Manifest | undefined {
  const text = readOutput(folder, MANIFEST_FILE);
  if (text === undefined) return undefined;
  const place = { location: { file: resolve(folder, MANIFEST_FILE) } };
  const broken = (reason: string): DiagnosticError => brokenManifest.asError({ reason }, place);

  let data: { format?: unknown; name?: unknown; docsRoot?: unknown; files?: unknown } | null;
  try {
    data = JSON.parse(text ?? "") as typeof data;
  } catch {
    throw broken("it is not a JSON file");
  }
  if (typeof data?.format === "number" && data.format > FORMAT) {
    throw laterManifest.asError({ format: data.format, known: FORMAT }, place);
  }
  if (typeof data?.name !== "string" || typeof data.files !== "object" || data.files === null) {
    throw broken("it lacks the provider's name or the files");
  }
  const docsRoot = typeof data.docsRoot === "string" ? data.docsRoot : undefined;
  const files = new Map<string, FileRecord>();
  for (const [path, hashes] of Object.entries(data.files)) {
    if (!isInside(path) && !isDocsPath(path, docsRoot))
      throw broken(`${JSON.stringify(path)} is not a path inside the folder`);
    const [input = "", text = ""] = String(hashes).split(" ");
    files.set(path, { input, text });
  }
  return { name: data.name, docsRoot, files };
}

export function manifestText({ name, docsRoot, files }: Manifest): string {
  const entries = [...files]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([path, { input, text }]) => [path, `${input} ${text}`] as const);
  const data = { format: FORMAT, name, docsRoot, files: Object.fromEntries(entries) };
  return `${JSON.stringify(data, null, 2)}\n`;
}

export function isDocsPath(path: string, docsRoot: string | undefined): boolean {
  if (docsRoot === undefined || !path.startsWith(`${docsRoot}/`)) return false;
  const rest = path.slice(docsRoot.length + 1);
  return /^(docs|examples)\//.test(rest) && isInside(rest);
}

export function isInside(path: string): boolean {
  return path.split("/").every((segment) => /^(?!\.\.?$)[^\\:\0]+$/.test(segment));
}
