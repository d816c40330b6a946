import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { invalidSyntax } from "../diagnostics/load-codes.js";
import { once } from "../util/memoize.js";
import { indexJson, tokenEnd, tokenStart } from "./json-positions.js";
import { MAX_DEPTH, pastLimit } from "./limits.js";
import { type ParsedText, positionFinder } from "./parsed-text.js";
import { isContainer, isLongInteger } from "./pointer.js";

/** Text that is not JSON throws a `SyntaxError`. */
export function parseJson(text: string, file: string): ParsedText {
  const parsed: unknown = JSON.parse(text);
  const { keys, ends, exactText } = scan(text, file);
  const data: unknown = exactText === undefined ? parsed : JSON.parse(exactText);
  const index = once(() => indexJson(text, ends));
  return {
    data,
    hasDuplicateKeys: countKeys(data) !== keys,
    index,
    spelling: (path) => /^-?\d.*/.exec(index().tokenAt(path) ?? "")?.[0],
  };
}

export function jsonError(error: SyntaxError, text: string, file: string): DiagnosticError {
  // V8 gives either an offset, or an excerpt that starts ten characters before the fault.
  const stated = /at position (\d+)/.exec(error.message)?.[1];
  const [, cut, excerpt] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid/s.exec(error.message) ?? [];
  const quoted = excerpt === undefined ? text.length : text.indexOf(excerpt) + (cut ? 10 : 0);
  const reason = error.message.replace(/(?: in JSON)? at position.*|, (?:\.\.\.)?".*/s, "");
  const position = positionFinder(text)(stated === undefined ? quoted : Number(stated));
  const location = { file, ...position };
  return invalidSyntax.asError({ format: "JSON", reason }, { location });
}

interface Scan {
  readonly keys: number;
  readonly ends: Map<number, number>;
  /** This text has quotes around each integer that a double cannot hold, if there is one. */
  readonly exactText: string | undefined;
}

/** The scan finds what `JSON.parse` silently loses: repeated keys, digits and positions. */
function scan(text: string, file: string): Scan {
  const ends = new Map<number, number>();
  const open: number[] = [];
  let [keys, quoted, quotedUpTo] = [0, "", 0];
  for (let start = tokenStart(text, 0); start < text.length;) {
    const end = tokenEnd(text, start);
    const char = text[start];
    if (char === ":") keys += 1;
    else if (char === "{" || char === "[") open.push(start);
    else if (char === "}" || char === "]") ends.set(open.pop() ?? 0, end);
    else if (char !== '"' && end - start > 15 && isLongInteger(text.slice(start, end))) {
      quoted += `${text.slice(quotedUpTo, start)}"${text.slice(start, end)}"`;
      quotedUpTo = end;
    }
    if (open.length > MAX_DEPTH) throw pastLimit("depth", { file, ...positionFinder(text)(start) });
    start = tokenStart(text, end);
  }
  return { keys, ends, exactText: quoted === "" ? undefined : quoted + text.slice(quotedUpTo) };
}

function countKeys(value: unknown): number {
  if (!isContainer(value)) return 0;
  const children = Object.values(value);
  let count = Array.isArray(value) ? 0 : children.length;
  for (const child of children) count += countKeys(child);
  return count;
}
