import type { StringType } from "../../definition/attribute.js";
import { matchingTexts } from "./pattern.js";
import { attemptsFor, type SamplePosition } from "./position.js";
import { textFormOf } from "./text-forms.js";

/** Longer examples, such as certificates, would drown a configuration. */
const MAX_EXAMPLE = 200;
/** A `minLength` beyond this is not met. */
const MAX_TEXT = 100_000;
/** A URL, an address and a host name all match. */
const NAMES_HOST = /:\/\/|@|\d\.\d+\.\d+\.\d|[\da-f]*:[\da-f]*:|\w\.[a-z]{2,}|localhost/i;

const DEADLINE = /(^|_)(expir\w*|due|until|deadline|not_after)(_|$)/;

const USUAL_WORDS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(^|_)(events|event_types|triggers|actions|operations)$/, ["create", "delete", "update"]],
  [/(^|_)(permissions|scopes)$/, ["read", "write"]],
  [/(^|_)methods$/, ["GET", "POST", "PUT"]],
];

/** The most natural text comes first. The caller checks whether it fits. */
export function* textCandidates(type: StringType, position: SamplePosition): Generator<string> {
  const examples = examplesAt({
    ...position,
    examples: [...position.examples, ...guessesAt(type, position)],
  });
  if (type.enum) return yield* [...examples, ...type.enum.filter(Boolean), ...type.enum];
  const { suffix = "" } = position;
  const invented = Array.from({ length: attemptsFor(position) }, (_, at) =>
    inventedText(type, position, at),
  );
  // An example is the same in every run, so it is the last resort for a unique value.
  if (!suffix) yield* examples;
  yield* invented.map(({ text }) => text);
  const fitted = invented.map(({ word }) => fitLength(word, type));
  yield* fitted;
  if (type.pattern !== undefined) {
    yield* fitted.map((word) => word.toUpperCase());
    const range = { min: type.minLength ?? 0, max: type.maxLength ?? Infinity };
    yield* matchingTexts(type.pattern, range, suffix, attemptsFor(position));
  }
  yield* [...examples, ""];
}

/** Invented texts stand in a row, and each is made from a word. */
export function inventedText(
  type: StringType,
  position: SamplePosition,
  at: number,
): { word: string; text: string } {
  const word = `example${position.suffix ?? ""}${at === 0 ? "" : String(at + 1)}`;
  const domain = position.live ? "example.test" : "example.com";
  return { word, text: textFormOf(type, position)?.({ n: at + 1, word, domain }) ?? word };
}

/** A server may know only some words, where its spec allows any text. */
function guessesAt({ hints }: StringType, { live, path }: SamplePosition): readonly string[] {
  const described = hints?.described?.values ?? [];
  if (described.length > 0 || !live) return described;
  return USUAL_WORDS.find(([name]) => name.test(path.at(-1) ?? ""))?.[1] ?? [];
}

function examplesAt({ examples, live, sensitive, path }: SamplePosition): string[] {
  // A date from the time of the spec's writing has passed.
  const isDeadline = DEADLINE.test(path.at(-1) ?? "");
  if (
    sensitive ||
    (isDeadline && examples.some((one) => /^"\d{4}-\d\d-/.test(JSON.stringify(one))))
  )
    return [];
  const texts = examples
    .flatMap((one) => (typeof one === "string" || typeof one === "number" ? [String(one)] : []))
    .filter((text) => text.trim() !== "" && text !== "string" && text.length <= MAX_EXAMPLE);
  return !live || isVocabulary(texts) ? texts : texts.filter((text) => !NAMES_HOST.test(text));
}

/** Words such as `order.paid` are no hosts: those would share an ending, or have a short one. */
function isVocabulary(texts: readonly string[]): boolean {
  const endings = texts.map((text) => /^[a-z_]+\.([a-z_]{4,})$/i.exec(text)?.[1]);
  return !endings.includes(undefined) && new Set(endings).size >= 3;
}

/** The end of a word is what tells it from others, so the start is cut. */
function fitLength(word: string, { minLength = 0, maxLength = Infinity }: StringType): string {
  if (word.length <= maxLength) return word.padEnd(Math.min(minLength, MAX_TEXT), "x");
  const end = word.slice(word.length - maxLength);
  return maxLength > 1 ? `e${end.slice(1)}` : end;
}
