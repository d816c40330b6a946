import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Diagnostic,
  DiagnosticError,
  type SourceLocation,
} from "../diagnostics/diagnostic.js";
import { duplicateKey, unreadableFile, webPage } from "../diagnostics/load-codes.js";
import { once } from "../util/memoize.js";
import { MAX_FILE_BYTES, pastLimit } from "./limits.js";
import { jsonError, parseJson } from "./parse-json.js";
import { parseYaml } from "./parse-yaml.js";
import { type ParsedText, positionFinder } from "./parsed-text.js";
import { parsePointer } from "./pointer.js";

export interface SourceFile {
  /** The file is an absolute path or a URL. */
  readonly file: string;
  /** An empty file has no data. An integer that a double cannot hold is a string of digits. */
  readonly data: unknown;
  /** A file that parses can still have warnings, such as that of a repeated key. */
  readonly diagnostics: readonly Diagnostic[];
  /** A pointer to nothing gives the place of its nearest ancestor. */
  locate(pointer: string): SourceLocation;
  /** The spelling of 1.1 may be `1.10`. A number that prints as it was written may have none. */
  spelling(pointer: string): string | undefined;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission is denied",
};

/** The file may be JSON or YAML. One that cannot be read or parsed throws a `DiagnosticError`. */
export function readSourceFile(path: string): SourceFile {
  const file = resolve(path);
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) throw unreadable(file, "it is a folder");
    // A pipe or a device might never end.
    if (!stats.isFile()) throw unreadable(file, "it is not a regular file");
    if (stats.size > MAX_FILE_BYTES) throw pastLimit("size", { file });
    return parseSourceFile(readFileSync(file), file);
  } catch (error) {
    throw "syscall" in (error as Error) ? unreadable(file, error as Error) : error;
  }
}

export function unreadable(file: string, cause: string | NodeJS.ErrnoException): DiagnosticError {
  const reason = typeof cause === "string" ? cause : (REASONS[cause.code ?? ""] ?? cause.message);
  return unreadableFile.asError({ file, reason }, { location: { file } });
}

export function parseSourceFile(bytes: Uint8Array, file: string): SourceFile {
  if (bytes.length > MAX_FILE_BYTES) throw pastLimit("size", { file });
  // UTF-16 with no byte order mark can pass for UTF-8, but it is full of zero bytes.
  if (!isUtf8(bytes) || bytes.includes(0)) throw unreadable(file, "it is not UTF-8 text");
  const text = new TextDecoder().decode(bytes);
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
    throw webPage.asError(undefined, { location: { file } });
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
