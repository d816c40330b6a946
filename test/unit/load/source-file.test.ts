import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isMap, isSeq, LineCounter, type Node, parseDocument, stringify } from "yaml";
import { MAX_DEPTH, MAX_FILE_BYTES } from "../../../src/generator/load/limits.js";
import { formatPointer } from "../../../src/generator/load/pointer.js";
import { parseSourceFile, readSourceFile } from "../../../src/generator/load/source-file.js";
import { folderWith, refusal } from "./files.js";

const parse = (text: string | Buffer, file = "a.yaml") => parseSourceFile(Buffer.from(text), file);

describe("data", () => {
  it.each([
    ["\uFEFFa: é\r\nb: |\r\n  x\r\n  y\r\n", { a: "é", b: "x\ny\n" }],
    ['\uFEFF{\r\n\t"a": "é"\r\n}', { a: "é" }],
    [
      "a: 2024-01-02\nb: no\nc: !!timestamp 2024-01-02",
      { a: "2024-01-02", b: "no", c: "2024-01-02" },
    ],
    ["a: &a {x: 1, y: 1}\nb: {<<: *a, y: 2}", { a: { x: 1, y: 1 }, b: { x: 1, y: 2 } }],
    ["1.10: a\n007: b", { "1.10": "a", "007": "b" }],
    ["{a: 1}", { a: 1 }],
    ["---\na: 1\n---\n", { a: 1 }],
    ["# nothing\n", undefined],
    ["[9007199254740991, -9007199254740993, 1.5]", [9007199254740991, "-9007199254740993", 1.5]],
    ["- 9223372036854775807\n- -0x20000000000001", ["9223372036854775807", "-9007199254740993"]],
    ['{"a": "x\\\\", "b": "12345678901234567890"}', { a: "x\\", b: "12345678901234567890" }],
  ])("%j", (text, data) => {
    expect(parse(text)).toMatchObject({ diagnostics: [] });
    expect(parse(text).data).toEqual(data);
  });

  it("keeps __proto__ as a key", () => {
    expect(JSON.stringify(parse("__proto__: {a: 1}").data)).toBe('{"__proto__":{"a":1}}');
  });

  it.each(["v: 1.10", '{"v": 1.10}'])("remembers the spelling in %s", (text) => {
    expect(parse(text).spelling("/v")).toBe("1.10");
  });

  it.each(["x:\n  a: 1\n  a: 2", '{"x": {\n"a": 1,\n"\\u0061": 2}}'])(
    "warns of a repeat in %j",
    (text) => {
      const source = parse(text);
      expect(source.data).toEqual({ x: { a: 2 } });
      expect(source.diagnostics).toMatchObject([{ code: "duplicate-key", location: { line: 3 } }]);
      expect(source.diagnostics[0]?.message).toContain("line 2");
      expect(source.locate("/x/a").line).toBe(3);
    },
  );
});

describe("refusals", () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

  it.each([
    ["bad YAML", "a: 1\nb: [\nc: 2", "a.yaml", /not valid YAML/, 4],
    ["a lost comma", '{\n"a": 1\n"b": 2}', "a.json", /not valid JSON/, 3],
    ["a bare word", `{"long enough": 1,\n\n"a": nope, "and some more": 2}`, "a.json", /JSON/, 3],
    ["a code fence", "```yaml\na: 1\n```", "a.yaml", /code fence/, 1],
    ["a comment", '// note\n{\n"a": 1}', "a.json", /comment/, 1],
    ["a no-break space", "a: 1\nb:\u00a02\nc: 3", "a.yaml", /no-break/, 2],
    ["a cut file", '{"a":\n[', "a.json", /JSON/, 2],
    ["HTML", "\n<!DOCTYPE html><p>a: b", "a.json", /HTML/, undefined],
    ["UTF-16", Buffer.from("\uFEFFa: 1", "utf16le"), "a.yaml", /UTF-8/, undefined],
    ["UTF-16 with no BOM", Buffer.from('{"a": 1}', "utf16le"), "a.json", /UTF-8/, undefined],
    ["two documents", "a: 1\n---\nb: 2", "a.yaml", /several documents/, undefined],
    ["an alias bomb", ["a0: &a0 []", ...levels].join("\n"), "a.yaml", /aliases/, undefined],
    [
      "much aliased text",
      `a: &a ${"x".repeat(1e5)}\nb: [${"*a,".repeat(1e3)}]`,
      "a.yaml",
      /aliases/,
      undefined,
    ],
    ["an alias in itself", "a: &a [*a]", "a.yaml", /nested/, undefined],
    ["deep JSON", nested(100_000), "a.json", /nested/, 1],
    ["deep YAML", `a: ${nested(100_000)}`, "a.yaml", /nested/, 1],
  ])("%s", async (_, text, file, message, line) => {
    const diagnostic = await refusal(() => parse(text, file));
    expect(diagnostic?.message).toMatch(message);
    expect(diagnostic?.location?.line).toBe(line);
  });

  it.each([nested(MAX_DEPTH), `- ${nested(MAX_DEPTH - 1)}`])(
    "takes nesting at the limit",
    (text) => {
      expect(JSON.stringify(parse(text).data)).toBe(nested(MAX_DEPTH));
    },
  );

  it.each([
    [".", /is a folder/],
    ["absent", /no such file/],
    ["huge", /larger than 64 MiB/],
  ])("the path %s", async (name, message) => {
    const folder = folderWith({ huge: "" });
    truncateSync(join(folder, "huge"), MAX_FILE_BYTES + 1);
    expect((await refusal(() => readSourceFile(join(folder, name))))?.message).toMatch(message);
  });
});

describe("locate", () => {
  const text = `# top
base: &base
  kept: 1
  changed: 1
list:
  -
  # between
  - a/b: 1
    empty:
    last: 2
merged:
  <<: *base
  changed: 2
alias: *base
`;
  it.each([
    ["#/list/1/a~1b", 8],
    ["/list/1/last", 10],
    ["/list/1/absent/deeper", 8],
    ["/merged/kept", 3],
    ["/merged/changed", 13],
    ["/alias", 14],
    ["/alias/changed", 4],
  ])("%s", (pointer, line) => {
    expect(parse(text).locate(pointer).line).toBe(line);
    expect(parse(text.replaceAll("\n", "\r\n")).locate(pointer).line).toBe(line);
  });

  it("agrees with another parser on the line of every key", () => {
    const writers = [
      (value: unknown) => JSON.stringify(value, null, "\t"),
      (value: unknown) => stringify(value),
      (value: unknown) => stringify(value, { collectionStyle: "flow", lineWidth: 20 }),
    ];
    const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 4 }));
    const property = fc.property(values, fc.constantFrom(...writers), (value, write) => {
      const [written, lineCounter] = [write(value), new LineCounter()];
      const source = parse(written);
      const check = (node: unknown, path: string[]) => {
        if (isSeq(node)) node.items.forEach((item, index) => check(item, [...path, `${index}`]));
        for (const { key, value } of isMap<Node, Node>(node) ? node.items : []) {
          const inner = [...path, String(key.toJSON())];
          const { line } = lineCounter.linePos(key.range?.[0] ?? 0);
          expect(source.locate(formatPointer(inner)).line).toBe(line);
          check(value, inner);
        }
      };
      check(parseDocument(written, { lineCounter }).contents, []);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
