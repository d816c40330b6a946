import { createHash } from "node:crypto";
import RandExp from "randexp";

/** Letters and digits read best, so other characters are let in only as a pattern needs them. */
const ALPHABETS = [/[a-z0-9]/, /[a-z0-9._:/@-]/i, /[!-~]/, /[ -~]/];
const TRIES_FOR_EACH_ALPHABET = 40;
/** Nested repetitions multiply, so one text may take only this many choices. */
const MAX_CHOICES = 20_000;

/** randexp knows no Unicode properties. Each stands for some of its ASCII members. */
function withoutProperties(pattern: string): string {
  let inClass = false;
  return pattern.replace(/\\p\{([^}]*)\}|\\.|[[\]]/g, (token, name: string | undefined) => {
    if (token === "[" || token === "]") inClass = token === "[";
    if (name === undefined) return token;
    const members = name.startsWith("N") ? "0-9" : name === "Lu" ? "A-Z" : "a-z";
    return inClass ? members : `[${members}]`;
  });
}

/** The numbers lie from 0 up to 1, and are the same for the same seed. */
function seeded(seed: string): () => number {
  let state = createHash("sha256").update(seed).digest().readUInt32BE();
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function generatorFor(pattern: string, alphabet: RegExp): RandExp {
  const generator = new RandExp(withoutProperties(pattern));
  for (let code = 32; code < 127; code++) {
    if (!alphabet.test(String.fromCharCode(code))) generator.defaultRange.subtract(code);
  }
  return generator;
}

/** The texts are only likely to match, since lookarounds are not followed. The caller checks them. */
export function* matchingTexts(
  pattern: string,
  length: { readonly min: number; readonly max: number },
  seed: string,
  count: number,
): Generator<string> {
  const random = seeded(seed + pattern);
  const spans = [8, 3, Math.min(length.min * 2, length.max), 1, length.min + 1, 20];
  for (const alphabet of ALPHABETS) {
    try {
      const generator = generatorFor(pattern, alphabet);
      for (let attempt = 0; attempt < TRIES_FOR_EACH_ALPHABET + count * 2; attempt++) {
        const span = spans[attempt % spans.length] ?? 0;
        const text = generate(generator, span, random);
        if (text) yield text;
        if (text && text.length < length.min) {
          yield text.padEnd(Math.min(length.min, MAX_CHOICES), text.slice(-1));
        }
        if (text.length > length.max) yield text.slice(0, length.max);
      }
    } catch {
      return; // Syntax that randexp cannot read, or too many choices.
    }
  }
}

/** `span` is how far a repetition may go beyond its least. */
function generate(generator: RandExp, span: number, random: () => number): string {
  let choices = 0;
  generator.max = span;
  generator.randInt = (from, to) => {
    choices += 1 + from;
    if (choices > MAX_CHOICES) throw new RangeError("The pattern needs too long a text");
    // A choice among characters starts at 0, and may have up to 95 of them.
    const most = from > 0 || to > 95 ? Math.min(to, from + span) : to;
    return from + Math.floor(random() * (most - from + 1));
  };
  return generator.gen();
}
