import { isWritable } from "../../definition/attribute-facts.js";
import type { Attributes, Identity, Type } from "../../definition/attribute.js";
import type { PLAIN_RULES, Rule } from "../../definition/rule.js";
import { literal } from "./attribute-notes.js";
import { code } from "./markdown.js";

/** Each row says what is no difference in a plan, for one attribute that can be set. */
export interface Comparison {
  readonly unordered: readonly string[];
  readonly spellings: readonly string[];
}

const PLAIN: Record<(typeof PLAIN_RULES)[number], string> = {
  lowercase: "upper and lower case are equal",
  trim: "white space at either end is ignored",
  whitespace: "the kind and the amount of white space are ignored",
  unicode: "composed and decomposed Unicode characters are equal",
  json: "the spacing of the JSON and the order of its keys are ignored",
  yaml: "the style of the YAML, its comments and the order of its keys are ignored",
  number: "spellings of one number are equal, such as `1.50` and `1.5`",
  version: "spellings of one version are equal, such as `6` and `6.0`",
  duration: "spellings of one duration are equal, such as `1h`, `PT1H` and `3600`",
  timestamp: "the same instant is equal in any time zone",
  ip: "spellings of one IP address are equal, such as `192.0.2.1` and `192.0.2.1/32`",
  "dns-name": "case and a final dot are ignored",
  url: "the case of the scheme and the host, a default port and a lone `/` are ignored",
  base64: "encodings of the same bytes are equal",
  pem: "line lengths and text between the PEM blocks are ignored",
  quantity: "equal amounts are equal, such as `0.5` and `500m`, or `1Gi` and `1024Mi`",
  "hex-color": "spellings of one colour are equal, such as `#F0A` and `ff00aa`",
  empty: "`null` and an empty value are equal",
};

export function comparisonOf(attributes: Attributes): Comparison {
  const unordered: string[] = [];
  const spellings: string[] = [];

  function visitType(type: Type, path: string, scopes: Scopes): void {
    const rules = (type.normalize ?? []).map((rule) => explain(rule, scopes));
    if (type.kind === "json") rules.unshift(PLAIN.json);
    if (rules.length > 0) spellings.push(`${code(path)}: ${[...new Set(rules)].join("; ")}.`);
    if (type.kind === "list" && type.identity)
      unordered.push(`${code(path)}: ${matching(type.identity)}`);
    if (type.kind === "object") visit(type.attributes, `${path}.`, scopes);
    else if ("element" in type) visitType(type.element, `${path}[*]`, scopes);
  }

  function visit(members: Attributes, prefix: string, outer: Scopes): void {
    for (const [name, attribute] of Object.entries(members)) {
      if (isWritable(attribute)) visitType(attribute.type, prefix + name, [members, ...outer]);
    }
  }

  visit(attributes, "", []);
  return { unordered, spellings };
}

/** The nearest enclosing object comes first. */
type Scopes = readonly Attributes[];

function matching({ keys, extra }: Identity): string {
  const known = keys.length > 0 ? keys.map(code).join(" and ") : "value";
  const others = extra === "ignore" ? " Elements that you never configured are left alone." : "";
  return `an element is known by its ${known}.${others}`;
}

function explain(rule: Rule, scopes: Scopes): string {
  switch (rule.kind) {
    case "plain":
      return PLAIN[rule.name];
    case "aliases":
      return Object.entries(rule.words)
        .map(([word, other]) => `${literal(word)} equals ${literal(other)}`)
        .join(", ");
    case "replace":
      return rule.with === ""
        ? `what matches ${code(rule.pattern)} is ignored`
        : `what matches ${code(rule.pattern)} counts as ${code(rule.with)}`;
    case "unset":
      return `${literal(rule.word)}, an empty value and leaving it out are equal`;
    case "custom":
      return "spellings that the API takes for the same value are equal";
    case "when": {
      const conditions = Object.entries(rule.fields).map(([wire, values]) => {
        const field = scopes
          .flatMap((all) => Object.entries(all))
          .find(([name, one]) => (one.wire ?? name) === wire);
        return `${code(field?.[0] ?? wire)} is ${values.map(literal).join(" or ")}`;
      });
      const then = rule.then.map((inner) => explain(inner, scopes));
      return `where ${conditions.join(" and ")}, ${then.join(", and ")}`;
    }
  }
}
