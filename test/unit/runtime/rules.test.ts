import { execFileSync } from "node:child_process";
import { camelCase } from "change-case";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { PLAIN_RULES } from "../../../src/definition/rule.js";
import { suggestRule } from "../../../src/runtime/values/rules/suggest.js";
import { SPELLINGS } from "../../support/spellings.js";
import * as rules from "../../../src/runtime/values/rules/index.js";

test("every rule of the model is exported, and has a table of spellings", () => {
  const tabled = SPELLINGS.map(({ rule }) => rule.name);
  expect([...tabled, "empty"].sort()).toEqual([...PLAIN_RULES].sort());
  for (const { rule } of SPELLINGS) expect(rules).toHaveProperty(camelCase(rule.name), rule);
});

describe.each(SPELLINGS)("$rule.name", ({ rule, values, unread }) => {
  test.each(values.map((spellings) => [spellings]))("equates %j", (spellings) => {
    const forms = new Set(spellings.map(rule.canonical));
    expect([...forms]).toHaveLength(1);
    for (const form of forms) expect(rule.canonical(form)).toBe(form);
  });

  test("keeps different values different", () => {
    const forms = [...values.map(([first]) => first), ...unread].map(rule.canonical);
    expect(forms.filter((form, index) => forms.indexOf(form) !== index)).toEqual([]);
  });

  test("leaves what it cannot read as it is", () => {
    expect(unread.map(rule.canonical)).toEqual(unread);
  });

  // Quadratic work on this much text would take minutes.
  test("copes with long repetitive text", () => {
    for (const piece of ["0", " ", ".0", "=", "/..", "a", "-----", "1h"]) {
      const form = rule.canonical(`1${piece.repeat(100_000)}!`);
      expect(rule.canonical(form)).toBe(form);
    }
  });
});

test("yaml leaves a bomb of aliases, and a circle, as they are", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  for (const text of [["k0: &a0 x", ...levels].join("\n"), "&a [*a]"]) {
    expect(rules.yaml.canonical(text)).toBe(text);
  }
});

test.each([
  [{ primary: "Master" }, "primary", "Master"],
  [{ primary: "Master" }, "Primary", "Primary"],
  [{ a: "b", b: "c" }, "a", "c"],
  [{ a: "b", b: "a", c: "b" }, "c", "a"],
  [{ a: "b" }, "constructor", "constructor"],
  [{ ["__proto__"]: "b" }, "__proto__", "b"],
])("aliases %j takes %s to %s", (words, text, form) => {
  expect(rules.aliases(words).canonical(text)).toBe(form);
});

test.each([
  ["^.*/", "", "zones/eu/a", "a"],
  ["-", "", "a-b-c", "abc"],
  ["^(\\d+)GB$", "$1", "10GB", "10"],
  ["^(\\d+)GB$", "$1", "10MB", "10MB"],
])("replace %s with %j takes %s to %s, every time", (pattern, replacement, text, form) => {
  const rule = rules.replace(pattern, replacement);
  expect([rule.canonical(text), rule.canonical(text)]).toEqual([form, form]);
});

test("custom leaves the text where the function throws or gives no string", () => {
  const rule = rules.custom("field", (text) => JSON.parse(text).field);
  expect(['{"field":"a"}', "{}", "{"].map(rule.canonical)).toEqual(["a", "{}", "{"]);
});

test.each([
  ["a ", "a", "trim"],
  ["Ann", "ann", "lowercase"],
  ["a  b", "a b", "whitespace"],
  ["6", "6.0", "version"],
  ["1.50", "1.5", "number"],
  ["1h", "3600", "duration"],
  ["2024-01-01T01:00:00+01:00", "2024-01-01T00:00:00Z", "timestamp"],
  ["2001:DB8::1", "2001:db8::1", "ip"],
  ["HTTP://A.test/x", "http://a.test/x", "url"],
  ["Example.TEST", "example.test.", "dns-name"],
  ["#F0A", "ff00aa", "hex-color"],
  ["QQ", "QQ==", "base64"],
  ['{ "a": 1 }', '{"a":1}', "json"],
  ["b: 1\na: 2", "a: 2\nb: 1\n", "yaml"],
  [" Ann Lee", "ann lee", "[trim, lowercase]"],
  ["none", "", undefined],
  ["team", "default", undefined],
  ["Terminating", "Active", undefined],
  ["on", "true", undefined],
  ["123", "112233", undefined],
  ["fixes: bug #1", "fixes: bug #2", undefined],
  ["6.1", "6.2", undefined],
  ["ticket #1", "ticket #2", undefined],
  ["All done.", "All done", undefined],
  ["a long text", "", undefined],
  ["same", "same", undefined],
])("for %j stored as %j the suggestion is %s", (sent, stored, suggestion) => {
  expect(suggestRule(sent, stored)).toBe(suggestion);
});

test("a bundle evaluates the YAML library at its first use, not before", async () => {
  const contents = `
    import * as rules from "./src/runtime/values/rules/index.ts";
    import("./src/runtime/values/rules/suggest.ts").then(({ suggestRule }) => {
      console.log(suggestRule("6", "6.0"));
      console.log(rules.yaml.canonical("a:  1"));
    });`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    platform: "node",
    write: false,
  });
  const input = outputFiles[0].text.replace(
    /node_modules\/yaml\/dist\/index.js"\(.*\{/,
    '$& console.log("evaluated");',
  );
  const printed = execFileSync(process.execPath, { input, encoding: "utf8" });
  expect(printed).toBe('version\nevaluated\n{"a": 1}\n');
});
