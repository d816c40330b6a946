import { expect, test } from "vitest";
import { parse } from "yaml";
import { explain } from "../../../src/lab/probe/narrowest-rule.js";
import { overlayText } from "../../../src/lab/probe/overlay-text.js";
import { neighbourOf, NOTATIONS } from "../../../src/lab/sandbox/spellings.js";

/** "a>b" was sent as a and stored as b. Without ">", it was kept. */
const seen = (...trips: string[]) =>
  trips.map((trip) => trip.split(">")).map(([sent, stored = sent]) => ({ sent, stored }));

test.each<[string, string[], unknown[]]>([
  ["nothing respelt", ["a", "A", " a "], []],
  ["case", ["ab", "AB>ab", "cd"], ["lowercase"]],
  ["outer spaces only", ["a b", " a b >a b", "a  b"], ["trim"]],
  ["all spaces", ["a b", " a b >a b", "a  b>a b", "c"], ["whitespace"]],
  ["two rules", ["a", "A>a", " a >a", "b"], ["trim", "lowercase"]],
  ["an address, not case", ["::a", "::A>::a", "::b"], ["ip"]],
  ["case, where it covers the address", ["::A>::a", "x", "X>x"], ["lowercase"]],
  ["a version", ["6>6.0", "6.1", "6.10"], ["version"]],
  ["a number", ["6.10>6.1", "6.2"], ["number"]],
  ["seconds", ["1h>3600", "2h>7200"], ["duration"]],
  ["a final dot", ["a.test>a.test.", "b.test>b.test."], ["dns-name"]],
  ["dots that are no DNS name", ["repo.code", "REPO.CODE>repo.code", "repo.wiki"], ["lowercase"]],
  ["a final dot that counts", ["A.TEST.>a.test.", "a.test.", "a.test"], ["lowercase"]],
  [
    "two words",
    ["primary>Master", "backup>Slave"],
    [{ aliases: { primary: "Master", backup: "Slave" } }],
  ],
  ["case that counts in one part", ["A@B.TEST>A@b.test", "a@b.test", "c@b.test"], []],
  ["spaces that count at one end", [" a > a", "a", "b"], []],
  ["two words for one", ["read>none", "write>none", "admin"], []],
  ["a default in the place of an unknown word", ["json", "form", "JSON>json", "FORM>json"], []],
  ["cut words", ["abcdef>abc", "uvwxyz>uvw"], []],
  ["no real change seen", ["a", "A>a"], []],
])("%s", (_, trips, rules) => {
  expect(explain(seen(...trips)).rules).toEqual(rules);
});

test("a rule comes with its evidence and its counter-check, and the rest is left over", () => {
  expect(explain(seen("ab", "AB>ab", "abc", "zzzzz", "a b>a-b"))).toEqual({
    rules: ["lowercase"],
    evidence: ['"AB" came back as "ab".', expect.stringContaining('"abc" apart from "ab"')],
    unexplained: seen("a b>a-b"),
  });
});

test.each(NOTATIONS)(
  "the forms of $rule.name are equal under it, and a neighbour is not",
  (one) => {
    for (const seed of one.seeds) {
      const form = one.rule.canonical(seed);
      for (const respell of one.forms) expect(one.rule.canonical(respell(seed))).toBe(form);
      expect(one.rule.canonical(neighbourOf(seed))).not.toBe(form);
    }
  },
);

test("a neighbour names no new domain or host", () => {
  const texts = ["corp.test", "https://corp.test", "ann@corp.test", "10.0.0.1", "fe80::1/64"];
  expect(texts.map(neighbourOf)).toEqual([
    "x.corp.test",
    "https://corp.test/x",
    "ann+x@corp.test",
    "192.0.2.64",
    "2001:db8::64/64",
  ]);
});

test("odd names and a server's words stay text in the overlay", () => {
  const [field, words] = ["a: b\n#'c", "x\nactions: []\u2028y\u0085z"];
  const value = [{ aliases: { yes: "no", "1": "null" } }];
  const text = overlayText(
    {
      proposals: [{ resource: "on", field, key: "x-normalize", value, evidence: [words] }],
      remarks: [{ kind: "untried", resource: "on", text: words }],
    },
    "acme",
  );
  const resources = { on: { attributes: { [field]: { "x-normalize": value } } } };
  for (const version of ["1.1", "1.2"] as const) {
    expect(parse(text, { version }).actions).toEqual([
      { target: "$", update: { "x-terraform": { resources } } },
    ]);
  }
});
