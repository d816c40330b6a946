import { resolve } from "node:path";
import { expect, it } from "vitest";
import { renderDiagnostics } from "../../../src/generator/diagnostics/render.js";
import { Terminal } from "../../../src/cli/terminal.js";

const warning = { code: "odd", severity: "warning", message: "Odd.", remedy: "Fix it." } as const;

it("gives the place and the remedy, and no control character", () => {
  const location = { file: resolve("specs/a.yaml"), line: 3, column: 5 };
  expect(renderDiagnostics([{ ...warning, message: "\x1b[2J", location, pointer: "#/a" }])).toBe(
    "specs/a.yaml:3:5: warning odd: \\x1b[2J\n  at #/a\n  Fix it.\n\n",
  );
});

it("summarises many warnings of one code, and shows errors last", () => {
  const errors = Array(4).fill({ ...warning, code: "bad", severity: "error" });
  const text = renderDiagnostics([...errors, ...Array(10).fill(warning)], { summarize: true });
  expect(text.match(/warning odd|7 more of odd|error bad/g)).toEqual([
    ...Array(3).fill("warning odd"),
    "7 more of odd",
    ...Array(4).fill("error bad"),
  ]);
});

it.each([
  [true, "\r\x1b[KWorking\r\x1b[KDone\n"],
  [false, "Done\n"],
])("shows progress only on a terminal (%s)", (isTTY, expected) => {
  let output = "";
  const stream = { isTTY, write: (text) => (output += text) };
  const terminal = new Terminal({ stdout: stream, stderr: stream });
  terminal.progress("Working");
  terminal.print("Done\n");
  expect(output).toBe(expected);
});
