/** These rules take no argument. The runtime exports each in camelCase. */
export const PLAIN_RULES = [
  "lowercase",
  "trim",
  "whitespace",
  "unicode",
  "json",
  "yaml",
  "number",
  "quantity",
  "version",
  "duration",
  "timestamp",
  "ip",
  "dns-name",
  "url",
  "base64",
  "pem",
  "hex-color",
  "empty",
] as const;

/**
 * Rules come from `x-normalize`. Two values are equal when their rules give them the same form.
 * `sha256` is no rule here: it becomes a write-only attribute and its digest.
 */
export type Rule = PlainRule | AliasesRule | ReplaceRule | UnsetRule | WhenRule | CustomRule;

export interface PlainRule {
  readonly kind: "plain";
  readonly name: (typeof PLAIN_RULES)[number];
}

/** Each word equals the word it maps to, also along a chain or round a circle. */
export interface AliasesRule {
  readonly kind: "aliases";
  readonly words: Readonly<Record<string, string>>;
}

/** Every match is replaced. `with` may name groups as `$1`. */
export interface ReplaceRule {
  readonly kind: "replace";
  readonly pattern: string;
  readonly with: string;
}

/** The rule is a function of the author's, and has no effect until the runtime is given that function. */
export interface CustomRule {
  readonly kind: "custom";
  /** The module's path is absolute. */
  readonly file?: string;
  readonly exportName: string;
}

/** The API takes `word` to clear the field, and reads it back as `""`. */
export interface UnsetRule {
  readonly kind: "unset";
  readonly word: string;
}

export interface WhenRule {
  readonly kind: "when";
  /** Each field of an enclosing object, by its wire name, must hold one of its values. */
  readonly fields: Readonly<Record<string, readonly string[]>>;
  readonly then: readonly Rule[];
}
