import { z } from "zod";
import { brokenSchemaRecord } from "../diagnostics/compatibility-codes.js";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import type { AttributeRecord, AttributeRecords, BlockRecord, SchemaRecord } from "./record.js";
import { BLOCK_KINDS, FLAGS, LOWER_BOUNDS, MODES, UPPER_BOUNDS } from "./record.js";
import { RELATIONS } from "../../definition/relations.js";

export const RECORD_FILE = "openapi-to-provider.schema.txt";

const HEADER = "# What this provider's users rely on. generate writes it, and compares: commit it.";
const FORMAT = "format 1";

/** A line is words, and then perhaps a JSON object. An indented one is an attribute. */
export function recordText({ blocks }: SchemaRecord): string {
  const lines = [HEADER, FORMAT];
  const addAttributes = (records: AttributeRecords, prefix: string): void => {
    for (const [name, { type, mode, flags, details, attributes }] of records) {
      lines.push(`  ${lineOf([prefix + name, type, mode, ...flags], details)}`);
      addAttributes(attributes, `${prefix}${name}.`);
    }
  };
  for (const { kind, name, facts, attributes } of blocks) {
    lines.push("", lineOf([kind, name], facts));
    addAttributes(attributes, "");
  }
  return `${lines.join("\n")}\n`;
}

function lineOf(words: readonly string[], more: object): string {
  const json = JSON.stringify(more);
  return words.join(" ") + (json === "{}" ? "" : ` ${json}`);
}

const upgrade = z.object({
  version: z.int(),
  formerName: z.string().optional(),
  moved: z.record(z.string(), z.string()).optional(),
  unwrapped: z.array(z.string()).optional(),
});
const blockLine = z.tuple([
  z
    .object({
      version: z.int(),
      import: z.string(),
      ids: z.array(z.string()),
      id: z.string(),
      of: z.string(),
      renamedFrom: z.array(z.string()),
      edition: z.int(),
      upgrade,
    })
    .partial(),
  z.enum(BLOCK_KINDS),
  z.string(),
]);
const limit = z.union([z.number(), z.string().regex(/^-?\d+$/)]);
const bounds = [...LOWER_BOUNDS, ...UPPER_BOUNDS].map((bound) => [bound, limit] as const);
const details = z.object({
  ...Object.fromEntries(bounds),
  enum: z.array(z.union([z.string(), z.number()])),
  pattern: z.string(),
  ...Object.fromEntries(RELATIONS.map((key) => [key, z.array(z.string())])),
  default: z.string(),
  renamedFrom: z.array(z.string()),
});
const attributeLine = z.tuple(
  [details.partial(), z.string(), z.string(), z.enum(MODES)],
  z.enum(FLAGS),
);

/** A `DiagnosticError` names the first line that cannot be read. */
export function parseRecord(text: string, file: string): SchemaRecord {
  const broken = (line: number, reason: string): DiagnosticError =>
    brokenSchemaRecord.asError({ reason }, { location: { file, line } });
  const [first, ...lines] = text
    .split("\n")
    .map((line, index) => ({ line: line.trimEnd(), number: index + 1 }))
    .filter(({ line }) => line !== "" && !line.startsWith("#"));
  if (first?.line !== FORMAT) {
    throw broken(first?.number ?? 1, `this version of the tool expects "${FORMAT}" here`);
  }

  const blocks: BlockRecord[] = [];
  // Of the current block, by the dotted path of their parent.
  const siblings = new Map<string, Map<string, AttributeRecord>>();
  for (const { line, number } of lines) {
    const attributes = new Map<string, AttributeRecord>();
    if (line.startsWith(" ")) {
      const { data } = attributeLine.safeParse(partsOf(line));
      if (!data) throw broken(number, "this line describes no attribute");
      const [details, path, type, mode, ...flags] = data;
      const dot = path.lastIndexOf(".");
      const parent = siblings.get(path.slice(0, Math.max(dot, 0)));
      if (!parent) throw broken(number, `no line above holds ${path}`);
      parent.set(path.slice(dot + 1), { type, mode, flags, details, attributes });
      siblings.set(path, attributes);
    } else {
      const { data } = blockLine.safeParse(partsOf(line));
      if (!data) throw broken(number, "this line names no resource or other block");
      const [facts, kind, name] = data;
      blocks.push({ kind, name, facts, attributes });
      siblings.clear();
      siblings.set("", attributes);
    }
  }
  return { blocks };
}

/** The JSON comes first, and then the words. */
function partsOf(line: string): unknown[] {
  const start = line.includes("{") ? line.indexOf("{") : line.length;
  try {
    return [JSON.parse(line.slice(start) || "{}"), ...line.slice(0, start).trim().split(/\s+/)];
  } catch {
    return [];
  }
}

/** A record that cannot be read gives undefined. */
export function tryParseRecord(text: string, file: string): SchemaRecord | undefined {
  try {
    return parseRecord(text, file);
  } catch (error) {
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}
