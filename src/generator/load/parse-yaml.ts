import { YAMLException } from "js-yaml";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { invalidSyntax } from "../diagnostics/load-codes.js";
import { once } from "../util/memoize.js";
import { MAX_COPIED_VALUES, MAX_DEPTH, MAX_FILE_BYTES, pastLimit } from "./limits.js";
import { type ParsedText, positionFinder } from "./parsed-text.js";
import { formatPointer, isContainer, setOwn } from "./pointer.js";
import { indexYaml, loadWithSpans } from "./yaml-positions.js";
import { SpelledNumber } from "./yaml-schema.js";

/** For these slips of copy and paste, the parser blames another line or gives no useful reason. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^```/m, "it holds a Markdown code fence"],
  [/^(?:\/\/|\/\*)/m, "it holds a comment of a kind that neither JSON nor YAML has"],
  [/^ *(?:[\w$-]+:)?\u00a0/m, "it holds a no-break space where a plain space belongs"],
];

function syntaxError({ reason, mark }: YAMLException, text: string, file: string): DiagnosticError {
  const stated = { file, line: mark.line + 1, column: mark.column + 1 };
  if (reason.includes("maxDepth")) return pastLimit("depth", stated);
  if (reason.includes("maxTotalMergeKeys")) return pastLimit("aliases", stated);
  const slip = SLIPS.find(([pattern]) => pattern.test(text));
  const location = slip ? { file, ...positionFinder(text)(text.search(slip[0])) } : stated;
  return invalidSyntax.asError({ format: "YAML", reason: slip?.[1] ?? reason }, { location });
}

export function parseYaml(text: string, file: string, hasDuplicateKeys = false): ParsedText {
  let loaded: ReturnType<typeof loadWithSpans>;
  try {
    loaded = loadWithSpans(text, hasDuplicateKeys);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (error.reason === "duplicated mapping key") return parseYaml(text, file, true);
    throw syntaxError(error, text, file);
  }
  const [document, ...others] = loaded.documents.filter((each) => each !== null);
  if (others.length > 0) {
    const reason = "the file holds several documents, divided by ---, where one is expected";
    throw invalidSyntax.asError({ format: "YAML", reason }, { location: { file } });
  }
  const spellings = new Map<string, string>();
  return {
    data: expandAliases(document, file, spellings),
    hasDuplicateKeys,
    index: once(() => indexYaml(text, document, loaded.nodes)),
    spelling: (path) => spellings.get(formatPointer(path)),
  };
}

/** Each alias gets its own copy, so that a later change to one place affects no other. */
function expandAliases(document: unknown, file: string, spellings: Map<string, string>): unknown {
  const seen = new Set<object>();
  const path: string[] = [];
  let [copied, characters] = [0, 0];

  const expand = (value: unknown): unknown => {
    if (typeof value === "string") characters += value.length;
    if (!isContainer(value)) return value;
    if (value instanceof SpelledNumber) {
      spellings.set(formatPointer(path), value.text);
      return value.value;
    }
    if (path.length >= MAX_DEPTH) throw pastLimit("depth", { file });
    const keys = Object.keys(value);
    if (seen.has(value)) copied += keys.length;
    else seen.add(value);
    const result = (Array.isArray(value) ? [] : {}) as Record<string, unknown>;
    for (const key of keys) {
      path.push(key);
      characters += Array.isArray(value) ? 0 : key.length;
      if (key === "__proto__") setOwn(result, key, expand(value[key]));
      else result[key] = expand(value[key]);
      path.pop();
    }
    if (copied > MAX_COPIED_VALUES || characters > MAX_FILE_BYTES) {
      throw pastLimit("aliases", { file });
    }
    return result;
  };
  return expand(document);
}
