import { plainWord } from "../../definition/words.js";
import { valuesOfferedIn } from "../../generator/infer/schema/described-values.js";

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
