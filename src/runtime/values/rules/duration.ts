import { Decimal } from "../decimal.js";
import { textRule } from "./text-rule.js";

const SECOND = 1_000_000_000n;
const NANOSECONDS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60n * SECOND,
  h: 3600n * SECOND,
  d: 86_400n * SECOND,
  w: 604_800n * SECOND,
};

/** Longer text is no duration. It also bounds the digits of a fraction. */
const MAX_LENGTH = 100;
const AMOUNT = String.raw`(?:\d+(?:\.\d+)?|\.\d+)`;
const TERM = new RegExp(`(${AMOUNT})(ns|us|µs|μs|ms|s|m|h|d|w)`, "gy");
/** Years and months have no fixed length, so they are not read. */
const ISO_8601 = new RegExp(
  `^P((?:${AMOUNT}W)?(?:${AMOUNT}D)?)(?:T(?=.)((?:${AMOUNT}H)?(?:${AMOUNT}M)?(?:${AMOUNT}S)?))?$`,
);

/** The canonical form is a number of seconds. */
export const duration = textRule("duration", (text) => {
  if (text.length > MAX_LENGTH) return undefined;
  const sign = /^[+-]?/.exec(text)?.[0] ?? "";
  const seconds = Decimal.parse(text) ?? sumOfTerms(sign, asTerms(text.slice(sign.length)));
  return seconds?.toString();
});

/** `P1DT2H` becomes `1d2h`. */
function asTerms(text: string): string {
  const iso = ISO_8601.exec(text.replaceAll(",", "."));
  return iso ? `${iso[1] ?? ""}${iso[2] ?? ""}`.toLowerCase() : text;
}

function sumOfTerms(sign: string, terms: string): Decimal | undefined {
  let total = 0n;
  let read = 0;
  for (const [term, amount = "", unit = ""] of terms.matchAll(TERM)) {
    const [whole = "", fraction = ""] = amount.split(".");
    total += BigInt(whole + fraction.padEnd(MAX_LENGTH, "0")) * (NANOSECONDS[unit] ?? 0n);
    read += term.length;
  }
  if (read === 0 || read < terms.length) return undefined;
  return Decimal.from(`${sign}${String(total)}e-${String(MAX_LENGTH + 9)}`);
}

/** The result is undefined unless the text is a positive duration with a unit. */
export function durationMs(text: string): number | undefined {
  const ms = Number(duration.canonical(text)) * 1000;
  return /[a-z]$/i.test(text) && ms > 0 ? ms : undefined;
}
