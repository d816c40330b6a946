import { plainWord } from "../../definition/words.js";
import { valuesOfferedIn } from "../../generator/infer/schema/described-values.js";
import { ApiError, type ErrorCode, ProviderError } from "../../runtime/api.js";

const FATAL_STATUSES = [401, 407, 429, 502, 503, 504];
const FATAL_CODES: readonly ErrorCode[] = ["no-reply", "interrupted", "timed-out"];

/** The keys of a JSON error and its links say nothing of the request. */
const NOISE = /(?<!\\)"[\w-]+":|https?:\/\/[^\s"]+|\b(GET|POST|PUT|PATCH|DELETE) \/\S*/g;

/** A field that takes no plain word may take one of these notations, which a refusal calls so. */
export const NOTATION_SAMPLES: readonly (readonly [string, RegExp])[] = [
  ["2h", /duration|interval/i],
  ['{"key":"value"}', /\bjson\b(?!")/i],
  ["192.0.2.0/29", /\b(ip|cidr|address(es)?)\b/i],
  ["3", /number|integer|quantit/i],
  ["2035-01-02T12:00:00Z", /date|time/i],
];

/** An object was written, and is not where it should be. */
export class Vanished extends ProviderError {
  constructor(id: string) {
    super("It is gone", `${id} cannot be read back.`, undefined, { code: "not-found" });
  }
}

/** The result says whether the server turned down these values, so that others may fare better. */
export function isRefusal(error: unknown): error is ProviderError {
  if (error instanceof ApiError) return !FATAL_STATUSES.includes(error.reply.status);
  return error instanceof ProviderError && !FATAL_CODES.includes(error.code);
}

export function reasonOf({ detail }: ProviderError): string {
  return detail.replace(/\s+/g, " ");
}

/** The result says whether a create that failed in this way may have made an object. */
export function isInDoubt(error: unknown): error is ProviderError {
  return error instanceof ProviderError && error.effect !== "none";
}

/** The field's name is among the words of the refusal, wherever it stands. */
export function mentions(refusal: string, field: string): boolean {
  return refusal.split(/[^\w-]+/).some((word) => plainWord(word) === plainWord(field));
}

/** A refusal may list the values that the server would take. */
export function offeredIn(refusal: string): string[] {
  // The text may be JSON, in which quotes are escaped.
  return valuesOfferedIn(refusal.replaceAll('\\"', "'"));
}

/**
 * A refusal may name several parts. A whole dotted name counts for more than its last word, and the
 * words around it.
 */
export function namedIn<Part>(
  refusal: string,
  parts: readonly Part[],
  namesOf: (part: Part) => readonly string[],
): Part[] {
  const plain = (dotted: string): string =>
    dotted.split(".").map(plainWord).filter(Boolean).join(".");
  const pathsIn = (text: string): string[] =>
    text
      .replace(/\[\d+\]/g, "")
      .split(/[^\w.-]+/)
      .map(plain);
  const [inProse, anywhere] = [pathsIn(refusal.replace(NOISE, " ")), pathsIn(refusal)];
  const tests: ((name: string) => boolean)[] = [
    (name) => inProse.some((path) => path === name || `${path}.`.startsWith(`${name}.`)),
    (name) => inProse.some((path) => path.includes(".") && name.startsWith(`${path}.`)),
    (name) => inProse.some((path) => path.split(".").at(-1) === name.split(".").at(-1)),
    // Some servers list their complaints by field.
    (name) => /":\s*\[/.test(refusal) && anywhere.includes(name),
  ];
  const found = tests.map((test) => parts.filter((part) => namesOf(part).map(plain).some(test)));
  return found.find(({ length }) => length > 0) ?? [];
}

/**
 * A refusal may offer words for the field of these names, or name notations, which give one text
 * each. Of several complaints, only the field's own count. An empty refusal rules out no notation.
 */
export function textsAskedFor(
  refusal: string,
  names: readonly string[],
): { offered: string[]; notations: string[] } {
  const complaints = refusal.split(/[,;] (?=\w+\.[\w.[\]]+: )/);
  const own = complaints.filter((one) => namedIn(one, [names], (all) => all).length > 0);
  const complaint = own.length > 0 ? own.join(", ") : refusal;
  const named = NOTATION_SAMPLES.filter(([, clue]) => complaint === "" || clue.test(complaint));
  return { offered: offeredIn(complaint), notations: named.map(([text]) => text) };
}
