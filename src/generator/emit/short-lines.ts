// Prettier's time goes with the number of tokens, and most are in properties that need no layout.

/** Room for three levels, which is as deep as nearly every line lies. */
const USUAL_INDENT = 6;

const PROPERTY = /^(?:readonly )?[A-Za-z_]\w*\??: .*[^,;]/;
/** Printable ASCII with no double quote in it, for which Prettier might choose other quotes. */
const PLAIN_STRING = /"(?:[ !#-[\]-~]|\\[\\a-z])*"/g;
const PLAIN_CODE = /^[\w .,:?<>()[\]{}-]*$/;
/** Prettier may break a table or a chain of calls that fits, and drops needless parentheses. */
const RESHAPED = /\[[[{]|\)\.| \(/;
const INNERMOST_BRACKETS = /\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}/g;
/** No name in generated code starts with `$`. */
const STAND_IN = /^( +)lines: \$(\d+)([,;])$/gm;

export interface Shortened {
  /** With one property in the place of each run of short ones. */
  readonly source: string;
  /** Puts them back into the formatted source. Undefined if one lies too deep to fit. */
  restore(formatted: string): string | undefined;
}

/** Takes out the properties that Prettier would leave on one line. `source` is the emitter's own. */
export function withoutShortLines(source: string, width: number): Shortened {
  const runs: string[][] = [];
  const kept: string[] = [];
  let run: string[] | undefined;
  for (const line of source.split("\n")) {
    const short = shortProperty(line.trimStart(), width - USUAL_INDENT);
    if (short === undefined) {
      kept.push(line);
      run = undefined;
    } else if (run) {
      run.push(short);
    } else {
      kept.push(`lines: $${runs.length},`);
      runs.push((run = [short]));
    }
  }
  return { source: kept.join("\n"), restore: (formatted) => restore(formatted, runs, width) };
}

function restore(formatted: string, runs: readonly string[][], width: number): string | undefined {
  let restored = 0;
  const text = formatted.replace(STAND_IN, (_, indent: string, index: string, end: string) => {
    const lines = runs[Number(index)]?.map((line) => indent + line + end) ?? [];
    if (lines.every(({ length }) => length <= width)) restored += 1;
    return lines.join("\n");
  });
  return restored === runs.length ? text : undefined;
}

/** As Prettier prints it, without its comma, if the line is one whole property that fits. */
function shortProperty(line: string, room: number): string | undefined {
  const property = line.length <= room ? PROPERTY.exec(line)?.[0] : undefined;
  if (property === undefined) return undefined;
  const code = property.replace(PLAIN_STRING, "0");
  if (!PLAIN_CODE.test(code) || RESHAPED.test(code) || !isOneProperty(code)) return undefined;
  const spaced = code.includes("{") ? property.replace(/"[^"]*"|\{\}|[{}]/g, spaceBrace) : property;
  return spaced.length < room ? spaced : undefined;
}

function isOneProperty(code: string): boolean {
  const outer = code.replace(INNERMOST_BRACKETS, "");
  return outer === code ? !/[,()[\]{}]/.test(code) : isOneProperty(outer);
}

function spaceBrace(token: string): string {
  return token === "{" ? "{ " : token === "}" ? " }" : token;
}
