import * as yaml from "js-yaml";
import { MAX_COPIED_VALUES, MAX_DEPTH } from "./limits.js";

/** Such a number does not print as it was written: `1.10`, `007`, or too many digits. */
export class SpelledNumber {
  constructor(
    readonly text: string,
    readonly value: number | string,
  ) {}

  // With these two, js-yaml uses the text when the number is a key.
  readonly [Symbol.toStringTag] = "SpelledNumber";
  toString(): string {
    return this.text;
  }
}

// js-yaml exports its built-in types, but its declarations leave them out.
const { types } = yaml as unknown as { types: Record<"int" | "float" | "merge", yaml.Type> };

function keepingSpelling(name: "int" | "float"): yaml.Type {
  return new yaml.Type(`tag:yaml.org,2002:${name}`, {
    kind: "scalar",
    resolve: (text: string) => types[name].resolve(text),
    construct: (text: string) => {
      const value = types[name].construct(text) as number;
      if (name === "int" && !Number.isSafeInteger(value)) {
        const digits = BigInt(text.replace(/^[-+]/, "")).toString();
        return new SpelledNumber(text, value < 0 ? `-${digits}` : digits);
      }
      return String(value) === text ? value : new SpelledNumber(text, value);
    },
  });
}

const textTypes = ["timestamp", "binary"].map(
  (name) => new yaml.Type(`tag:yaml.org,2002:${name}`, { kind: "scalar" }),
);

/** The dialect is YAML 1.2 with merge keys, so dates, `yes` and `no` are text. */
export const YAML_OPTIONS = {
  schema: yaml.CORE_SCHEMA.extend({
    implicit: [keepingSpelling("int"), keepingSpelling("float"), types.merge],
    explicit: textTypes,
  }),
  // The parser counts a few levels of its own. The exact limit is checked on the result.
  maxDepth: MAX_DEPTH + 10,
  maxTotalMergeKeys: MAX_COPIED_VALUES,
};
