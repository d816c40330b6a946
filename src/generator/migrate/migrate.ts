import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { own } from "../../definition/records.js";
import { compareBaseline } from "../compatibility/compare-records.js";
import { readEngineSchema } from "../compatibility/engine-schema.js";
import { describeChange, type SchemaChange } from "../compatibility/record.js";
import { overlayExists } from "../diagnostics/compatibility-codes.js";
import { type Diagnostic, DiagnosticError, isError } from "../diagnostics/diagnostic.js";
import type { RootOptions } from "../infer/resources/options.js";
import { type InspectOptions, readProvider } from "../inspect.js";
import { inOutputFolder, writeOutputFile } from "../output/write-output.js";
import { matchResources } from "./match-resources.js";
import { overlayText } from "./overlay-text.js";
import { resourceEntry } from "./resource-entry.js";
import { settingEntries } from "./setting-entries.js";

export interface MigrateOptions extends InspectOptions {
  /** The file holds the old provider's `providers schema -json`. */
  readonly schema: string;
  /** The overlay is written to this path. */
  readonly out: string;
  /** The name picks the provider, where the file has several. */
  readonly name?: string | undefined;
}

export interface MigrateResult {
  /** These old resource types have a counterpart. */
  readonly matched: readonly string[];
  readonly doubts: readonly string[];
  /** With the overlay, this would still break for the old provider's users. */
  readonly unmatched: readonly SchemaChange[];
  /** An error among them is about the overlay, which is written all the same. */
  readonly diagnostics: readonly Diagnostic[];
}

/** The overlay that is written gives our provider the names and forms of an existing one. */
export async function migrate(options: MigrateOptions): Promise<MigrateResult> {
  const { out } = options;
  const { name, ...baseline } = readEngineSchema(options.schema, options.name);
  const overlays = (options.overlays ?? []).filter((file) => resolve(file) !== resolve(out));
  const { spec, provider, diagnostics } = await readProvider({ ...options, overlays });
  if (diagnostics.some(isError)) throw new DiagnosticError(diagnostics);

  const oldResources = baseline.blocks
    .filter(({ kind }) => kind === "resource")
    .map((block) => ({ ...block, name: block.name.slice(name.length + 1) }));
  const matches = matchResources(oldResources, provider.resources);
  const stated = (own(spec.document, "x-terraform") ?? {}) as RootOptions;
  const resources = matches.flatMap((match) => {
    const entry = resourceEntry(match, {
      defaults: stated.defaults?.attributes ?? {},
      own: (own(stated.resources, match.name) || undefined)?.attributes ?? {},
    });
    const isNeeded = entry.doubts.length > 0 || Object.values(entry.value as object).some(Boolean);
    return isNeeded ? [[match.name, entry] as const] : [];
  });
  const oldSettings = baseline.blocks.find(({ kind }) => kind === "provider")?.attributes;
  const settings = settingEntries(oldSettings ?? new Map(), { ...provider, name });
  const extension = { settings, resources: Object.fromEntries(resources) };
  const title = `The names and forms of the provider ${name}`;

  const draft = overlayText(title, extension);
  checkFree(out, draft.text);
  writeOutputFile(out, draft.text);
  const result = await readProvider({ ...options, overlays: [...overlays, out] });
  const unmatched = compareBaseline(baseline, result.provider, name);
  writeOutputFile(out, overlayText(title, extension, closingLines(unmatched)).text);
  return {
    matched: matches.flatMap(({ oldNames }) => oldNames.map((one) => `${name}_${one}`)),
    doubts: draft.doubts,
    unmatched,
    diagnostics: result.diagnostics.filter(isError),
  };
}

/** What an earlier run wrote may be replaced, and what an author has edited may not. */
function checkFree(out: string, text: string): void {
  const there = inOutputFolder(dirname(out), () =>
    existsSync(out) ? readFileSync(out, "utf8") : "",
  );
  const isUnedited = there.startsWith(text) && /^(#.*|)(\n(#.*|))*$/.test(there.slice(text.length));
  if (there.trim() === "" || isUnedited) return;
  throw overlayExists.asError({}, { location: { file: resolve(out) } });
}

/** Whole types come last, and those of a kind share their lines, because they may be hundreds. */
export function closingLines(unmatched: readonly SchemaChange[]): string[] {
  if (unmatched.length === 0) return ["Everything in the old provider's schema is matched."];
  const isWhole = ({ kind }: SchemaChange): boolean => kind === "block-gone";
  const gone = ["resource", "data", "ephemeral"].flatMap((kind) => {
    const names = unmatched.filter((one) => isWhole(one) && one.block.startsWith(`${kind} `));
    const text = names.map(({ block }) => block.slice(kind.length + 1)).join(", ");
    const lines = text.match(/\S.{0,90}(?=\s|$)|\S+/g) ?? [];
    return lines.length > 0
      ? [`  No counterpart (${kind}):`, ...lines.map((line) => `    ${line}`)]
      : [];
  });
  const parts = unmatched.filter((one) => !isWhole(one)).map((one) => `  ${describeChange(one)}`);
  return ["Not matched, so this would still break:", ...parts, ...gone];
}
