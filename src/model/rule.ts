/** The rules that take no argument. The runtime exports each in camelCase. */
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

/** `sha256` is no rule here: it becomes a write-only attribute and its digest. */
export type RuleModel =
  | { readonly kind: "plain"; readonly name: (typeof PLAIN_RULES)[number] }
  | { readonly kind: "aliases"; readonly words: Readonly<Record<string, string>> }
  | { readonly kind: "replace"; readonly pattern: string; readonly with: string }
  | { readonly kind: "unset"; readonly word: string }
  | {
      readonly kind: "when";
      readonly fields: Readonly<Record<string, readonly string[]>>;
      readonly then: readonly RuleModel[];
    }
  | {
      readonly kind: "custom";
      /** Absolute. */
      readonly file: string;
      readonly exportName: string;
    };
