import { plainWord } from "../../definition/words.js";
import { valuesOfferedIn } from "../../generator/infer/schema/described-values.js";

/** The keys of a JSON error and its links say nothing of the request. */
const NOISE = /(?<!\\)"[\w-]+":|https?:\/\/[^\s"]+|\b(GET|POST|PUT|PATCH|DELETE) \/\S*/g;

/** A server's refusal may name the fields at fault, and the values that it would take. */
export function readRefusal(text: string): {
  mentions: (field: string) => boolean;
  offered: readonly string[];
} {
  const words = new Set(text.split(/[^\w-]+/).map(plainWord));
  return {
    mentions: (field) => words.has(plainWord(field)),
    // The text may be JSON, in which quotes are escaped.
    offered: valuesOfferedIn(text.replaceAll('\\"', "'")),
  };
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

/** A refusal may complain of several fields in turn. This gives what it says of one, or else all. */
export function complaintAbout(refusal: string, names: readonly string[]): string {
  const complaints = refusal.split(/[,;] (?=\w+\.[\w.[\]]+: )/);
  const own = complaints.filter((one) => namedIn(one, [names], (all) => all).length > 0);
  return own.length > 0 ? own.join(", ") : refusal;
}

/** A field that takes no plain word may take one of these notations, which a refusal calls so. */
const NOTATION_SAMPLES: readonly (readonly [string, RegExp])[] = [
  ["2h", /duration|interval/i],
  ['{"key":"value"}', /\bjson\b(?!")/i],
  ["192.0.2.0/29", /\b(ip|cidr|address(es)?)\b/i],
  ["3", /number|integer|quantit/i],
  ["2035-01-02T12:00:00Z", /date|time/i],
];

/** Each notation that the refusal names gives one text. With no refusal, all do. */
export function notationSamples(refusal?: string): string[] {
  return NOTATION_SAMPLES.flatMap(([text, clue]) => (!refusal || clue.test(refusal) ? text : []));
}
