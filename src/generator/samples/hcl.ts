import { mapRecord, own } from "../../definition/records.js";
import { Decimal } from "../../runtime/values/index.js";

/** An expression is one line of HCL. It is written as it is, so never put spec text in it. */
export class Expression {
  constructor(readonly source: string) {}
}

/** The engine has the function, such as `jsonencode`. */
export class FunctionCall {
  constructor(
    readonly name: string,
    readonly argument: HclValue,
  ) {}
}

/** As the value of a block's attribute, it gives one nested block for each body. */
export class NestedBlocks {
  constructor(readonly bodies: readonly HclObject[]) {}
}

export type HclValue =
  | null
  | string
  | number
  | boolean
  | Decimal
  | Expression
  | FunctionCall
  | NestedBlocks
  | readonly HclValue[]
  | HclObject;

export interface HclObject {
  readonly [name: string]: HclValue;
}

export interface HclBlock {
  readonly type: string;
  readonly labels?: readonly string[];
  /** The comment goes above the block. */
  readonly comment?: string;
  readonly attributes?: HclObject;
  readonly blocks?: readonly HclBlock[];
}

const INDENT = "  ";
const MAX_INLINE_LIST = 60;
/** As a key, `for` would start a loop, and the others are values. */
const BARE_KEY = /^(?!(?:for|null|true|false)$)[A-Za-z_][\w-]*$/;
const ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
  ['"', '\\"'],
  ["\\", "\\\\"],
]);

/** The text is as `terraform fmt` leaves it. */
export function hclFile(blocks: readonly HclBlock[]): string {
  return blocks.map(hclBlock).join("\n");
}

/** The text ends with a line break. */
export function hclBlock(block: HclBlock): string {
  return `${blockLines(block).join("\n")}\n`;
}

/** The engine reads the quoted string as exactly this text. */
export function hclString(text: string): string {
  const escaped = text
    .replace(/["\\\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (one) => ESCAPES.get(one) ?? codePoint(one))
    .replace(/\p{Cs}/gu, "\\uFFFD")
    // The engine would read `$$${` wrongly, so a longer run is spelt by code point.
    .replace(/[$%]+\{?/g, (run) => {
      if (!run.endsWith("{")) return run;
      return run.length === 2 ? run.charAt(0) + run : run.replace(/[$%]/g, codePoint);
    });
  return `"${escaped}"`;
}

function codePoint(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}

function blockLines({
  type,
  labels = [],
  comment,
  attributes = {},
  blocks = [],
}: HclBlock): string[] {
  const above = comment?.split(/\r\n|[\r\n]/).map((line) => `# ${line}`.trimEnd()) ?? [];
  const head = [type, ...labels.map(hclString)].join(" ");
  const entries = Object.entries(attributes);
  const plain = entries.filter(([, value]) => !(value instanceof NestedBlocks));
  const nested = entries.flatMap(([name, value]) =>
    value instanceof NestedBlocks
      ? value.bodies.map((one) => ({ type: name, attributes: one }))
      : [],
  );
  const sections = [assignments(plain), ...[...nested, ...blocks].map(blockLines)];
  const body = sections.filter((lines) => lines.length > 0).flatMap((lines) => ["", ...lines]);
  return [...above, ...enclose(`${head} {`, body.slice(1), "}")];
}

function enclose(open: string, lines: readonly string[], close: string): string[] {
  if (lines.length === 0) return [open + close];
  return [open, ...lines.map((line) => line && INDENT + line), close];
}

/** The `=` of neighbouring one-line assignments stand in a column. */
function assignments(entries: readonly (readonly [string, HclValue])[]): string[] {
  const runs: { isAligned: boolean; rows: { key: string; lines: string[] }[] }[] = [];
  for (const [key, value] of entries) {
    const lines = valueLines(value);
    const isAligned = lines.length === 1;
    if (!isAligned || !runs.at(-1)?.isAligned) runs.push({ isAligned, rows: [] });
    runs.at(-1)?.rows.push({ key, lines });
  }
  return runs.flatMap(({ rows }) => {
    const column = rows.reduce((widest, { key }) => Math.max(widest, widthOf(key)), 0);
    return rows.flatMap(({ key, lines }) =>
      wrap(`${key}${" ".repeat(column - widthOf(key))} = `, lines, ""),
    );
  });
}

/** The engine counts grapheme clusters. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...new Intl.Segmenter().segment(text)].length;
}

function wrap(before: string, lines: readonly string[], after: string): string[] {
  const last = lines.length - 1;
  return lines.map((line, at) => (at === 0 ? before : "") + line + (at === last ? after : ""));
}

function valueLines(value: HclValue): string[] {
  if (typeof value === "string") return [hclString(value)];
  if (typeof value === "number") return [Decimal.from(value).toString()];
  if (value === null || typeof value === "boolean" || value instanceof Decimal) {
    return [String(value)];
  }
  if (value instanceof Expression) return [value.source];
  if (value instanceof FunctionCall) return wrap(`${value.name}(`, valueLines(value.argument), ")");
  if (value instanceof NestedBlocks) return listLines(value.bodies);
  if (isHclList(value)) return listLines(value);
  const entries = Object.entries(value).map(
    ([key, one]) => [BARE_KEY.test(key) ? key : hclString(key), one] as const,
  );
  return enclose("{", assignments(entries), "}");
}

function listLines(list: readonly HclValue[]): string[] {
  const elements = list.map(valueLines);
  const inline = elements.flat().join(", ");
  const isShort = elements.every(({ length }) => length === 1) && inline.length <= MAX_INLINE_LIST;
  if (isShort) return [`[${inline}]`];
  return enclose(
    "[",
    elements.flatMap((lines) => wrap("", lines, ",")),
    "]",
  );
}

export function isHclList(value: HclValue | undefined): value is readonly HclValue[] {
  return Array.isArray(value);
}

export function isHclObject(value: HclValue | undefined): value is HclObject {
  if (typeof value !== "object" || value === null || isHclList(value)) return false;
  return ![Expression, FunctionCall, NestedBlocks, Decimal].some((kind) => value instanceof kind);
}

/** `change` is applied to each element of a list or a map. Any other value stays as it is. */
export function mapElements(value: HclValue, change: (element: HclValue) => HclValue): HclValue {
  if (isHclList(value)) return value.map(change);
  return isHclObject(value) ? mapRecord(value, change) : value;
}

export function valueOf(values: HclValue, path: readonly string[]): HclValue | undefined {
  return path.reduce<HclValue | undefined>(
    (at, name) => (isHclObject(at) ? own(at, name) : undefined),
    values,
  );
}
