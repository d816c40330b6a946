import { expect, it } from "vitest";
import { compareRecords } from "../../../src/generator/compatibility/compare-records.js";
import { parseRecord } from "../../../src/generator/compatibility/record-text.js";
import { describeChange } from "../../../src/generator/compatibility/record.js";

/** Semicolons separate the lines. One that names no block is an attribute. */
function record(lines: string) {
  const indented = lines
    .split("; ")
    .map((line) => (/^(resource|data|provider) /.test(line) ? line : `  ${line}`));
  return parseRecord(["format 1", ...indented].join("\n"), "record");
}

function compare(before: string, after: string, hasUpgrade = () => false) {
  return compareRecords(record(before), record(after), hasUpgrade).map(
    (change) => describeChange(change) + (change.upgraded ? " (upgraded)" : ""),
  );
}

const CASES = [
  ["a string optional", "b string optional", "a is gone"],
  ["a string computed", "b string computed", "a is gone"],
  ["a object optional; a.b bool optional", "", "a is gone"],
  ["a string optional", "a number optional", "a was string, and is now number"],
  ["a list(bool) optional", "a set(bool) optional", "a was list(bool), and is now set(bool)"],
  ["a string optional", "a object optional; a.b bool required", "a was string, and is now object"],
  ["a number optional", "a integer optional", "a was number, and is now integer"],
  ["a string optional", "a json optional", "a was string, and is now json"],
  ["a integer optional", "a number optional"],
  ["a number computed", "a integer computed"],
  ["a string optional", "a string required", "a is now required"],
  ["a string computed", "a string required", "a is now required"],
  ["", "a string required", "a is new and required"],
  ["", "a object optional; a.b string required"],
  ["", "a string optional replaces"],
  ["a string required", "a string optional"],
  [
    "a bool optional; b bool optional",
    'a bool optional {"conflictsWith":["b"]}; b bool optional',
    "a now conflicts with b",
  ],
  ["a bool optional", 'a bool optional {"conflictsWith":["b"]}; b bool optional'],
  ["a bool optional", 'a bool optional {"requiredWith":["b"]}; b bool optional', "a now needs b"],
  ["a bool optional", 'a bool optional; b bool optional {"requiredWith":["a"]}'],
  ["a bool required", 'a bool optional {"exactlyOneOf":["a","b"]}; b bool optional'],
  [
    "a bool optional",
    'a bool optional {"exactlyOneOf":["a","b"]}; b bool optional',
    "a now needs exactly one of a, b",
  ],
  [
    'a bool optional {"exactlyOneOf":["a","b"]}; b bool optional',
    'a bool optional {"atLeastOneOf":["a","b"]}; b bool optional',
  ],
  ["a string computed", 'a string optional replaces {"enum":["x"]}'],
  ["a string optional", "a string computed", "a can no longer be set"],
  ["a object computed; a.b bool computed", "a object optional; a.b bool required"],
  ["a string optional", "a string optional replaces", "a now replaces the resource on a change"],
  ["a string optional replaces", "a string optional"],
  [
    "a object optional replaces; a.b bool optional",
    "a object optional; a.b bool optional replaces",
  ],
  ["", "a bool optional variant", "a is new, and it or another variant is required"],
  ["a bool optional variant", "a bool optional variant; b bool optional variant"],
  [
    "a bool optional variant",
    "a bool optional variant fixed",
    "a now replaces the resource if chosen",
  ],
  [
    "a bool computed",
    "a bool computed sensitive",
    "a is now sensitive, so an output of it must be too",
  ],
  ["a bool optional", "a bool optional write-only", "a is now write-only, and leaves the state"],
  [
    'a json optional {"enum":["x","y {"]}',
    'a json optional {"enum":["x"]}',
    'a no longer takes "y {"',
  ],
  ['a json optional {"enum":["x"]}', 'a json optional {"enum":["y","x"]}'],
  ["a number optional", 'a number optional {"enum":[1,2]}', "a now takes only 1, 2"],
  ['a number optional {"maximum":9}', 'a number optional {"maximum":0}', "a now has maximum 0"],
  ['a number optional {"minimum":1,"maximum":2}', 'a number optional {"minimum":0}'],
  [
    'a number optional {"maximum":"9007199254740993"}',
    'a number optional {"maximum":"9007199254740992"}',
    "a now has maximum 9007199254740992",
  ],
  ["a string optional", 'a string optional {"pattern":"^a"}', 'a must now match "^a"'],
];

it.each(CASES)("from `%s` to `%s`, at the top and further down", (before, after, ...expected) => {
  expect(compare(`resource r; ${before}`, `resource r; ${after}`)).toEqual(
    expected.map((change) => `resource r: ${change}`),
  );
  const below = (lines: string) =>
    `resource r; x map(object) optional; x.y list(object) required; ${lines.replace(/(^|; )(?=.)/g, "$1x.y.")}`;
  expect(compare(below(before), below(after))).toEqual(
    expected.map((change) => `resource r: x.y.${change}`),
  );
});

it("follows a rename into its attributes and the import id, if the version rises", () => {
  const before =
    'resource r {"import":"a"}; a string required; b object optional; b.c bool optional';
  const after = (version: number) =>
    `resource r {"version":${version},"import":"x"}; x string required {"renamedFrom":["a"]}; y object optional {"renamedFrom":["b"]}`;
  expect(compare(before, after(2))).toEqual([
    "resource r: a is now x (upgraded)",
    "resource r: b is now y (upgraded)",
    "resource r: b.c is gone",
  ]);
  expect(compare(before, after(0))).toContain("resource r: a is now x");
});

it("lets a hook answer for the state, and for nothing else", () => {
  const before = "resource r; a string optional; b bool optional; c bool optional";
  const after = 'resource r {"version":1}; a number optional; c bool required';
  expect(compare(before, after, () => true)).toEqual([
    "resource r: a was string, and is now number (upgraded)",
    "resource r: b is gone (upgraded)",
    "resource r: c is now required",
  ]);
  expect(compare(before, after.replace("1", "0"), () => true).join()).not.toContain("upgraded");
});

it.each([
  ["resource r; data r", "data r", "resource r is gone"],
  ["resource r; data r", "resource r; resource s", "data r is gone"],
  ["provider a; resource a_r", "provider b", "provider a is renamed, with all its types"],
  ['resource r {"version":2}', 'resource r {"version":1}', "resource r falls from version 2 to 1"],
  [
    'resource r {"import":"id"}',
    'resource r {"import":"org/id"}',
    "resource r was imported by id, and is now by org/id",
  ],
  [
    'provider a; endpoint string optional {"default":"x"}',
    "provider a; endpoint string optional",
    "provider a: endpoint defaulted to x, and now to nothing",
  ],
])("from `%s` to `%s`", (before, after, expected) => {
  expect(compare(before, after)).toEqual([expected]);
});

it("tells of a data source only what its resource has not told", () => {
  const source = 'data rs {"of":"r"}; items list(object) computed';
  const before = `resource r; a bool optional; b bool optional; ${source}; items.a bool computed; items.b bool computed; q bool optional`;
  expect(compare(before, `resource r; b bool optional; ${source}`)).toEqual([
    "resource r: a is gone",
    "data rs: items.b is gone",
    "data rs: q is gone",
  ]);
});

it.each([
  ["format 2", 1],
  ["format 1\nresource r\n<<<<<<< HEAD", 3],
  ["format 1\n  a bool optional", 2],
  ["format 1\nresource r\n  a bool optinal", 3],
  ["format 1\nresource r\n  a.b bool optional", 3],
  ['format 1\nresource r\n  a bool optional {"enum":1}', 3],
  ["format 1\nresource r {", 2],
])("names the line at which %j cannot be read", (text, line) => {
  const diagnostics = [expect.objectContaining({ location: { file: "record", line } })];
  expect(() => parseRecord(text, "record")).toThrow(expect.objectContaining({ diagnostics }));
});
