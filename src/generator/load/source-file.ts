import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Diagnostic,
  DiagnosticError,
  type SourceLocation,
} from "../diagnostics/diagnostic.js";
import { duplicateKey, unreadableFile, webPage } from "../diagnostics/load-codes.js";
import { MAX_FILE_BYTES, pastLimit } from "./limits.js";
import { jsonError, parseJson } from "./parse-json.js";
import { parseYaml } from "./parse-yaml.js";
import { once, type ParsedText, positionFinder } from "./parsed-text.js";
import { parsePointer } from "./pointer.js";

export interface SourceFile {
  /** An absolute path, or a URL. */
  readonly file: string;
  /** `undefined` for an empty file. An integer that a double cannot hold is a string of digits. */
  readonly data: unknown;
  /** Warnings, such as a repeated key. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where the node at `#/a/0` or `/a/0`, or else its nearest ancestor, is written. */
  locate(pointer: string): SourceLocation;
  /** How a number was written, such as `1.10` for 1.1. May be absent if it prints the same. */
  spelling(pointer: string): string | undefined;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission is denied",
};

/** Reads JSON or YAML. Throws a `DiagnosticError` if the file cannot be read or parsed. */
export function readSourceFile(path: string): SourceFile {
  const file = resolve(path);
  try {
    checkFile(file);
    return parseSourceFile(readFileSync(file), file);
  } catch (error) {
    throw "syscall" in (error as Error) ? unreadable(file, error as Error) : error;
  }
}

/** Refuses what would be slow or endless to read. */
export function checkFile(file: string): void {
  const stats = statSync(file);
  if (stats.isDirectory()) throw unreadable(file, "it is a folder");
  if (!stats.isFile()) throw unreadable(file, "it is not a regular file");
  if (stats.size > MAX_FILE_BYTES) throw pastLimit("size", { file });
}

export function unreadable(file: string, cause: string | NodeJS.ErrnoException): DiagnosticError {
  const reason = typeof cause === "string" ? cause : (REASONS[cause.code ?? ""] ?? cause.message);
  return new DiagnosticError([unreadableFile({ file, reason }, { location: { file } })]);
}

export function parseSourceFile(bytes: Uint8Array, file: string): SourceFile {
  if (bytes.length > MAX_FILE_BYTES) throw pastLimit("size", { file });
  const text = decode(bytes, file);
  const { data, hasDuplicateKeys, index, spelling } = parse(text, file);
  const finder = once(() => positionFinder(text));
  return {
    file,
    data,
    diagnostics: (hasDuplicateKeys ? index().duplicates() : []).map(({ key, earlier, later }) =>
      duplicateKey(
        { key, earlierLine: finder()(earlier).line },
        { location: { file, ...finder()(later) } },
      ),
    ),
    locate: (pointer) => ({ file, ...finder()(index().offsetOf(parsePointer(pointer))) }),
    spelling: (pointer) => spelling(parsePointer(pointer)),
  };
}

function parse(text: string, file: string): ParsedText {
  if (/^\s*<[!?a-z]/i.test(text)) {
    throw new DiagnosticError([webPage(undefined, { location: { file } })]);
  }
  if (/^\s*[{[]/.test(text)) {
    try {
      return parseJson(text, file);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      // Read as YAML, a comment or a lost comma in JSON could pass for data.
      if (/\.json$/i.test(file)) throw jsonError(error, text, file);
    }
  }
  return parseYaml(text, file);
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw unreadable(file, "it is not UTF-8 text");
  }
}
