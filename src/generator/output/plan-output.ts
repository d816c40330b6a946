import { resolve } from "node:path";
import type { Diagnostic, DiagnosticKind } from "../diagnostics/diagnostic.js";
import {
  docsLeftBehind,
  editedFileKept,
  editsReplaced,
  foreignFile,
} from "../diagnostics/output-codes.js";
import type { EmitOptions, EmittedFile } from "../emit/emitted-file.js";
import type { FileRecord } from "./manifest.js";
import { hash, isDocsPath, isInside, MANIFEST_FILE, manifestText } from "./manifest.js";
import { readManifest, readOutput } from "./manifest.js";

export interface FileChange {
  /** The path is relative to the output folder. */
  readonly path: string;
  /** A new file has no `before`, and a removed file has no `after`. */
  readonly before?: string;
  readonly after?: string;
}

export interface OutputPlan {
  /** The manifest comes last. */
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface PlanOptions extends EmitOptions {
  /** This path leads from the output folder to another that holds `docs/` and `examples/`. */
  readonly docsPath?: string;
  /** With this option, even a file that the manifest calls up to date is rendered. */
  readonly renderAll?: boolean;
  /** Each rendered file is announced with the number of those before it. */
  readonly onFile?: (done: number, total: number) => void;
}

/** Planning writes nothing. A file starts to be rendered before the next is asked for. */
export async function planOutput(
  files: Iterable<EmittedFile>,
  { name, out, docsPath, onFile, renderAll }: PlanOptions,
): Promise<OutputPlan> {
  const { previous, diagnostics } = ownedFiles(out, docsPath);
  const records = new Map<string, FileRecord>();
  const changes: FileChange[] = [];
  const report = (kind: DiagnosticKind<{ path: string }>, path: string): void => {
    diagnostics.push(kind({ path }, { location: { file: resolve(out, path) } }));
  };

  let done = 0;
  const rendered: Promise<() => void>[] = [];
  for (const file of files) {
    const { path } = file;
    const input = hash(file.input);
    const record = previous.get(path);
    const before = readOutput(out, path);
    const isAsWritten = typeof before === "string" && record?.text === hash(before);
    if (isAsWritten && record.input === input && !renderAll) {
      records.set(path, record);
      continue;
    }
    const compare = (after: string): void => {
      records.set(path, { input, text: hash(after) });
      // An identical file is taken over even without a record, since that loses nothing.
      if (before === after) return;
      if (before === null || (before !== undefined && !record)) report(foreignFile, path);
      else changes.push({ path, before, after });
      if (record && typeof before === "string" && !isAsWritten) report(editsReplaced, path);
    };
    rendered.push(
      file.render().then((after) => {
        onFile?.(done++, rendered.length);
        return compare.bind(null, after);
      }),
    );
  }
  // The files are compared in their own order, whichever was ready first.
  for (const compare of await Promise.all(rendered)) compare();

  for (const [path, record] of previous) {
    const before = records.has(path) ? undefined : readOutput(out, path);
    if (before === undefined) continue;
    if (before !== null && hash(before) === record.text) changes.push({ path, before });
    else report(editedFileKept, path);
  }

  const before = readOutput(out, MANIFEST_FILE) ?? undefined;
  const after = manifestText({ name, docsRoot: docsPath, files: records });
  if (before !== after) changes.push({ path: MANIFEST_FILE, before, after });
  return { changes, diagnostics };
}

/** A manifest alone gives no right to a file outside its folder: this run must name that place too. */
function ownedFiles(
  out: string,
  docsPath: string | undefined,
): { previous: ReadonlyMap<string, FileRecord>; diagnostics: Diagnostic[] } {
  const { files = [], docsRoot = "" } = readManifest(out) ?? {};
  const isOwned = (path: string): boolean => isInside(path) || isDocsPath(path, docsPath);
  const isLeft = [...files].some(([path]) => !isOwned(path) && readOutput(out, path) !== undefined);
  return {
    previous: new Map([...files].filter(([path]) => isOwned(path))),
    diagnostics: isLeft ? [docsLeftBehind({ folder: resolve(out, docsRoot) })] : [],
  };
}
