import { Decimal } from "../decimal.js";
import { textRule } from "./text-rule.js";

export const number = textRule("number", (text) => Decimal.parse(text)?.toString());

const VERSION = /^(v?\d[\d.]*)([-+][\w.+-]+)?$/;

/** Only final zero parts go: `6.1`, `6.10` and `6.01` are three versions. */
export const version = textRule("version", (text) => {
  const [, release, suffix = ""] = VERSION.exec(text) ?? [];
  const parts = release?.split(".");
  if (!parts || parts.includes("")) return undefined;
  while (parts.length > 1 && parts.at(-1) === "0") parts.pop();
  return parts.join(".") + suffix;
});

const QUANTITY = /^([+-]?)(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?(?:([KMGTPE])i|([numkMGTPE]))$/;
const POWERS_OF_1000 = "num kMGTPE";

/** A quantity has a decimal or binary suffix, so `0.5` is `500m` and `1Gi` is `1024Mi`. */
export const quantity = textRule("quantity", (text) => {
  const [match, sign, whole, fraction = "", binary, decimal] = QUANTITY.exec(text) ?? [];
  if (match === undefined) return Decimal.parse(text)?.toString();
  const factor = 1024n ** BigInt(binary ? "KMGTPE".indexOf(binary) + 1 : 0);
  const power = decimal ? 3 * (POWERS_OF_1000.indexOf(decimal) - 3) : 0;
  const digits = BigInt(`${whole}${fraction}`) * factor;
  return Decimal.from(`${sign}${digits}e${power - fraction.length}`).toString();
});
