import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { inputLimit } from "../diagnostics/load-codes.js";
import { MAX_FILE_BYTES, MAX_FILES, pastLimit } from "./limits.js";
import { percentDecoded } from "./pointer.js";
import { parseSourceFile, readSourceFile, type SourceFile, unreadable } from "./source-file.js";

/** The target is the file that a `$ref` names, or the reason why it is not read. */
export type RefTarget =
  | { readonly kind: "file"; readonly file: string }
  | { readonly kind: "needs-flag"; readonly leadsTo: string }
  | { readonly kind: "failed"; readonly reason: string };

const WEB = /^https?:\/\//i;

const TIMEOUT_MS = 30_000;

function realPath(file: string): string {
  return existsSync(file) ? realpathSync(file) : file;
}

function isInside(folder: string, file: string): boolean {
  const way = relative(folder, file);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** This class decides which files a spec may refer to, and reads each of them once. */
export class ReferencedFiles {
  private readonly loaded = new Map<string, SourceFile | DiagnosticError>();
  private readonly realSpec: string;

  constructor(
    private readonly spec: SourceFile,
    private readonly allowExternal: boolean,
    private readonly onFile?: (file: string) => void,
  ) {
    this.realSpec = realPath(spec.file);
    this.loaded.set(spec.file, spec);
  }

  get sources(): SourceFile[] {
    return [...this.loaded.values()].filter((each): each is SourceFile => !(each instanceof Error));
  }

  /** `load` must have been given the file. */
  get(file: string): SourceFile | DiagnosticError {
    return this.loaded.get(file) as SourceFile | DiagnosticError;
  }

  /** `uri` is a `$ref` without its fragment, and `from` the file that holds it. */
  address(uri: string, from: string): RefTarget {
    if (WEB.test(uri) || WEB.test(from)) {
      if (!this.allowExternal) return { kind: "needs-flag", leadsTo: "a URL" };
      const url = URL.parse(uri, WEB.test(from) ? from : undefined)?.href ?? "";
      if (WEB.test(url)) return { kind: "file", file: url };
      return { kind: "failed", reason: "It is not a valid http or https URL." };
    }
    const file = localPath(uri, from);
    if (file === undefined) {
      return { kind: "failed", reason: "It is not a path, nor an http or https URL." };
    }
    const real = realPath(file);
    if (real === this.realSpec) return { kind: "file", file: this.spec.file };
    const folder = dirname(this.spec.file);
    // A file that is not there has no real path.
    const inside =
      isInside(realPath(folder), real) || (!existsSync(file) && isInside(folder, file));
    if (inside || this.allowExternal) return { kind: "file", file };
    return { kind: "needs-flag", leadsTo: `${real}, outside the spec's folder` };
  }

  /** A file that cannot be read is not fatal, unless it is past a limit. */
  async load(files: readonly string[]): Promise<void> {
    const wanted = [...new Set(files)].filter((file) => !this.loaded.has(file));
    if (this.loaded.size + wanted.length > MAX_FILES) {
      throw pastLimit("files", { file: this.spec.file });
    }
    for (const file of wanted) {
      this.onFile?.(file);
      try {
        const source = WEB.test(file)
          ? parseSourceFile(await download(file), file)
          : readSourceFile(file);
        this.loaded.set(file, source);
      } catch (error) {
        const failure = error instanceof DiagnosticError ? error : unreadable(file, error as Error);
        if (failure.diagnostics[0]?.code === inputLimit.code) throw failure;
        this.loaded.set(file, failure);
      }
    }
  }
}

function localPath(uri: string, from: string): string | undefined {
  if (/^file:\/\/\//i.test(uri))
    return localPath(uri.replace(/^file:\/\/(?:\/(?=\w:))?/i, ""), from);
  if (/^(?:[a-z][a-z\d+.-]+:|\/\/)/i.test(uri)) return undefined;
  const spellings = [percentDecoded(uri), uri].map((path) =>
    resolve(dirname(from), path.replaceAll("\\", "/")),
  );
  return spellings.find(existsSync) ?? spellings[0];
}

/** The download stops once it is past the size limit, so an endless reply does no harm. */
async function download(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: unknown) => {
      // The message of `fetch` itself says only that it failed.
      throw (error as Error).cause ?? error;
    },
  );
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered with the status ${response.status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_FILE_BYTES) break;
  }
  return Buffer.concat(chunks);
}
