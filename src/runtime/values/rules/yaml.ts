import type * as Yaml from "yaml";
import { Decimal } from "../decimal.js";
import loadYaml from "./load-yaml.cjs";
import { textRule } from "./text-rule.js";

/** A numeral holds a number in its canonical spelling. */
class Numeral {
  constructor(readonly text: string) {}
}

/** The canonical form is flow style with sorted keys. Text with a tag (`!Ref`) is not read. */
export const yaml = textRule("yaml", (text) => {
  const { parseAllDocuments, visit } = (loadYaml as () => typeof Yaml)();
  // The check for unique keys takes quadratic time. Of two equal keys the last one counts.
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, intAsBigInt: true };
  const documents = parseAllDocuments(text, options);
  if (documents.length === 0) return undefined;
  const spellings = documents.map((document) => {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) throw problem;
    visit(document, {
      Value(_key, node) {
        if (node.tag) throw new SyntaxError("a tag gives a value a meaning of its own");
        if ("value" in node && ["number", "bigint"].includes(typeof node.value)) {
          node.value = new Numeral(respellNumber(node.source ?? "", String(node.value)));
        }
      },
    });
    return flow(document.toJS({ mapAsMap: true }));
  });
  return spellings.join("\n---\n");
});

function respellNumber(source: string, parsed: string): string {
  // `0755` is octal in YAML 1.1 and decimal in 1.2, so it equals only itself.
  if (/^[+-]?0\d/.test(source)) return source;
  return Decimal.parse(/^0[xo]/.test(source) ? parsed : source)?.toString() ?? source;
}

function flow(value: unknown): string {
  if (value instanceof Numeral) return value.text;
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (value instanceof Map) {
    const members = new Map([...value].map(([key, member]) => [flow(key), flow(member)]));
    const pairs = [...members].map(([key, member]) => `${key}: ${member}`);
    return `{${pairs.sort().join(", ")}}`;
  }
  if (typeof value === "object" && value !== null) throw new SyntaxError("not a YAML 1.2 value");
  return JSON.stringify(value);
}
