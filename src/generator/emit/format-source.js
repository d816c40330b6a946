// Prettier lays out a property regardless of its neighbours, and by the lengths of its name and
// texts rather than by their letters. A large spec has few such shapes. So Prettier formats the
// files without those properties, and each distinct shape only once.
import { setImmediate } from "node:timers/promises";
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";
import { format } from "prettier/standalone";

/** @typedef {import("prettier").Options} Options */
/** @typedef {(source: string) => Promise<string>} Formatter */
/** @typedef {{ shape: string, texts: string[] }} Line Each run of `$` in the shape stands for a text. */

/** Consecutive lines that each hold a whole property, or a whole member of a model. */
const RUN = /(?:^ *(?:[A-Za-z_]\w*: .*[^{\n]|readonly [A-Za-z_]\w*\??: .*;)\n)+/gm;
const PLACEHOLDER = /^( +)\$(\d+)[,;]\n/gm;
const NAME_OR_STRING = /(?<=^(?:readonly )?)\w+(?=\??:)|"(?:[^"\\]|\\.)*":?|\$+/g;
/** Prettier may rewrite a quoted key or a string that holds quotes, and measures other scripts itself. */
const PLAIN = /^(?:\w+|"[ !#-~]*")$/;
/** No line has room for a text of this length, so any longer one has the same layout. */
const NEVER_FITS = 120;
/** Each call of Prettier has a fixed cost, and a large call keeps much in memory. */
const LINES_IN_A_CALL = 200;
const FILES_IN_A_CALL = 20;
const END_OF_FILE = "$end;";

/** @type {Map<string, string>} Each key is an indentation and a shape. */
const layouts = new Map();
/** @type {string[]} */
let waiting = [];
/** @type {Promise<string[]> | undefined} */
let batch;

/** @type {(source: string, options: Options) => Promise<string>} Files that arrive together share calls. */
export async function formatSource(source, options) {
  const index = waiting.push(source) - 1;
  const files = await (batch ??= formatWaiting((text) =>
    format(text, { ...options, plugins: [babel, estree] }),
  ));
  return files[index];
}

/** @type {(prettier: Formatter) => Promise<string[]>} */
async function formatWaiting(prettier) {
  await setImmediate();
  const sources = waiting;
  [waiting, batch] = [[], undefined];
  const files = [];
  while (sources.length > 0) {
    files.push(...(await formatFiles(sources.splice(0, FILES_IN_A_CALL), prettier)));
  }
  return files;
}

/** @type {(sources: string[], prettier: Formatter) => Promise<string[]>} */
async function formatFiles(sources, prettier) {
  /** @type {Line[][]} */
  const runs = [];
  const hollow = sources.join(`\n\n${END_OF_FILE}\n\n`).replace(RUN, (run) => {
    const lines = run
      .trim()
      .replace(/,$/, "")
      .split(/,?\n */);
    return `$${runs.push(lines.map(blanked)) - 1},\n`;
  });
  const frames = await prettier(hollow);

  /** @type {Map<string, Set<string>>} New shapes, by their indentation and closing mark. */
  const places = new Map();
  for (const [placeholder, indent, index] of frames.matchAll(PLACEHOLDER)) {
    const place = indent + placeholder.at(-2);
    const shapes = places.get(place) ?? new Set();
    for (const { shape } of runs[Number(index)])
      if (!layouts.has(indent + shape)) shapes.add(shape);
    places.set(place, shapes);
  }
  for (const [place, all] of places) {
    const shapes = [...all];
    while (shapes.length > 0) {
      await layOut(shapes.splice(0, LINES_IN_A_CALL), place.slice(0, -1), prettier);
    }
  }
  return frames
    .replace(PLACEHOLDER, (_, indent, index) =>
      runs[Number(index)].map((one) => filled(one, indent)).join(""),
    )
    .split(`\n${END_OF_FILE}\n\n`);
}

/** @type {(line: string) => Line} */
function blanked(line) {
  /** @type {string[]} */
  const texts = [];
  /** @type {(text: string) => string} */
  const blank = (text) => (texts.push(text), "$".repeat(Math.min(text.length, NEVER_FITS)));
  const shape = line.replace(NAME_OR_STRING, (token) =>
    token.replace(PLAIN.test(token) ? /[^"]+/ : /\$+/g, blank),
  );
  return { shape, texts };
}

/** @type {(line: Line, indent: string) => string} */
function filled({ shape, texts }, indent) {
  let next = 0;
  return layouts.get(indent + shape).replace(/\$+/g, () => texts[next++]);
}

/** @type {(shapes: string[], indent: string, prettier: Formatter) => Promise<void>} */
async function layOut(shapes, indent, prettier) {
  const depth = indent.length / 2;
  const source = shapes[0].endsWith(";")
    ? `interface _ {\n${shapes.join("\n")}\n}`
    : `({\n${"_: {\n".repeat(depth - 1)}${shapes.join(",\n")}${"}".repeat(depth)})`;
  const inside = (await prettier(source)).split("\n").slice(depth, -depth - 1);
  const texts = `${inside.join("\n")}\n`.split(new RegExp(`^(?=${indent}[$\\w])`, "m"));
  if (texts.length !== shapes.length) throw new Error("Prettier's lines cannot be told apart.");
  for (const [index, shape] of shapes.entries()) layouts.set(indent + shape, texts[index]);
}
