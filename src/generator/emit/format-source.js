// A large spec repeats the same attributes in many files, and Prettier lays out each one regardless
// of its neighbours. So Prettier formats a file without them, and each distinct attribute only once.
import { setImmediate } from "node:timers/promises";
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";
import { format } from "prettier/standalone";

/** @typedef {import("prettier").Options} Options */

/** This matches consecutive lines that each hold a whole attribute, or a whole member of a model. */
const RUN = /(?:^ *(?:[A-Za-z_]\w*: t\.\w+\(.*\),?|readonly [A-Za-z_]\w*\??: .*;)\n)+/gm;
const PLACEHOLDER = /^( +)\$(\d+)[,;]\n/gm;
/** Each call of Prettier has a fixed cost, and a large call keeps much in memory. */
const LINES_IN_A_CALL = 200;

/** @type {Map<string, string>} Each key is an indentation and a line. */
const formatted = new Map();
/** @type {Map<string, Set<string>>} These lines wait, by their indentation and closing mark. */
let waiting = new Map();
/** @type {Promise<void> | undefined} */
let batch;
let turn = Promise.resolve("");

/** @type {typeof format} Calls that overlap would keep all their syntax trees in memory. */
function formatInTurn(source, options) {
  const next = () => format(source, options);
  return (turn = turn.then(next, next));
}

/** @type {(source: string, options: Options) => Promise<string>} */
export async function formatSource(source, given) {
  const options = { ...given, plugins: [babel, estree] };
  /** @type {string[][]} */
  const runs = [];
  const hollow = source.replace(RUN, (run) => {
    const lines = run
      .trim()
      .replace(/,$/, "")
      .split(/,?\n */);
    return `$${runs.push(lines) - 1},\n`;
  });
  const frame = await formatInTurn(hollow, options);

  for (const [placeholder, indent, index] of frame.matchAll(PLACEHOLDER)) {
    const place = indent + placeholder.at(-2);
    const lines = waiting.get(place) ?? new Set();
    for (const line of runs[Number(index)]) lines.add(line);
    waiting.set(place, lines);
  }
  await (batch ??= formatWaiting(options));
  return frame.replace(PLACEHOLDER, (_, indent, index) =>
    runs[Number(index)].map((line) => formatted.get(indent + line)).join(""),
  );
}

/** @type {(options: Options) => Promise<void>} The files that have arrived share one batch. */
async function formatWaiting(options) {
  await setImmediate();
  const places = waiting;
  [waiting, batch] = [new Map(), undefined];
  for (const [place, all] of places) {
    const indent = place.slice(0, -1);
    const lines = [...all].filter((line) => !formatted.has(indent + line));
    while (lines.length > 0) await formatLines(lines.splice(0, LINES_IN_A_CALL), indent, options);
  }
}

/** @type {(lines: string[], indent: string, options: Options) => Promise<void>} */
async function formatLines(lines, indent, options) {
  const depth = indent.length / 2;
  const source = lines[0].endsWith(";")
    ? `interface _ {\n${lines.join("\n")}\n}`
    : `({\n${"_: {\n".repeat(depth - 1)}${lines.join(",\n")}${"}".repeat(depth)})`;
  const inside = (await formatInTurn(source, options)).split("\n").slice(depth, -depth - 1);
  const texts = `${inside.join("\n")}\n`.split(new RegExp(`^(?=${indent}\\w)`, "m"));
  if (texts.length !== lines.length) throw new Error("Prettier's lines cannot be told apart.");
  for (const [index, line] of lines.entries()) formatted.set(indent + line, texts[index]);
}
