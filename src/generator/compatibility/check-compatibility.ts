import { resolve } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import {
  acceptedChanges,
  breakingChanges,
  missingSchemaRecord,
  upgradedChanges,
} from "../diagnostics/compatibility-codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { type EmittedFile, textFile } from "../emit/emitted-file.js";
import { readManifest, readOutput } from "../output/manifest.js";
import { once } from "../util/memoize.js";
import { type ChangeKind, describeChange, type SchemaChange } from "./change.js";
import { compareBaseline } from "./compare-baseline.js";
import { compareRecords, type HasUpgrade } from "./compare-records.js";
import { readEngineSchema } from "./engine-schema.js";
import type { Edition } from "./editions.js";
import { recordProvider } from "./record-provider.js";
import { parseRecord, RECORD_FILE, recordText, tryParseRecord } from "./record-text.js";

export interface CompatibilityOptions {
  readonly name: string;
  readonly out: string;
  readonly only?: readonly string[];
  /** The file holds the `providers schema -json` of a provider that this one replaces. */
  readonly baseline?: string | undefined;
  /** Go on though the provider's users must change their configurations or states. */
  readonly acceptBreaking?: boolean;
  /** The callback gets each file of hooks that decides the outcome. */
  readonly onReferencedFile?: (file: string) => void;
}

export interface Compatibility {
  /** With no old record to compare it to, the new one is made only when asked for. */
  readonly file: () => EmittedFile;
  readonly changes: readonly SchemaChange[];
  /** An error among them is the refusal. */
  readonly diagnostics: readonly Diagnostic[];
}

/** The provider is compared with the record in its output folder, and any baseline. Nothing is written. */
export async function checkCompatibility(
  provider: ProviderDefinition,
  options: CompatibilityOptions,
  edition: Partial<Pick<Edition, "lineage" | "compared">> = {},
): Promise<Compatibility> {
  const recorded = await checkRecord(provider, options, edition);
  if (options.baseline === undefined) return recorded;
  const baseline = readEngineSchema(options.baseline, options.name);
  const changes = await compareWithHooks(
    (hasUpgrade) => compareBaseline(baseline, provider, options.name, hasUpgrade),
    options,
  );
  const location = { file: resolve(options.baseline) };
  const reports = reportsOf(changes, options).map((found) => ({ ...found, location }));
  return {
    ...recorded,
    changes: [...recorded.changes, ...changes],
    diagnostics: [...recorded.diagnostics, ...reports],
  };
}

async function checkRecord(
  provider: ProviderDefinition,
  options: CompatibilityOptions,
  { lineage, compared }: Partial<Pick<Edition, "lineage" | "compared">>,
): Promise<Compatibility> {
  const record = once(() => recordProvider(provider, options.name, lineage));
  const file = once(() => textFile(RECORD_FILE, recordText(record())));
  const place = { location: { file: resolve(options.out, RECORD_FILE) } };
  const stored = readOutput(options.out, RECORD_FILE);
  if (stored && stored === file().input) return { file, changes: [], diagnostics: [] };

  const parse = options.acceptBreaking ? tryParseRecord : parseRecord;
  const before = typeof stored === "string" && parse(stored, place.location.file);
  if (!before) {
    const isLost = readManifest(options.out)?.files.has(RECORD_FILE);
    return { file, changes: [], diagnostics: isLost ? [missingSchemaRecord({}, place)] : [] };
  }
  const after = compared ? recordProvider(compared, options.name) : record();
  const changes = await compareWithHooks(
    (hasUpgrade) => compareRecords(before, after, hasUpgrade),
    options,
  );
  const diagnostics = reportsOf(changes, options).map((found) => ({ ...found, ...place }));
  return { file, changes, diagnostics };
}

/** Reading hooks needs the compiler, so that waits until one could make a difference. */
async function compareWithHooks(
  compare: (hasUpgrade: HasUpgrade) => SchemaChange[],
  { name, out, onReferencedFile }: CompatibilityOptions,
): Promise<SchemaChange[]> {
  const atBest = compare(() => true);
  if (atBest.every(({ upgraded, kind }) => !upgraded || kind === "renamed")) return atBest;
  const { upgradeHooksIn } = await import("../hooks/upgrade-hooks.js");
  const hasHook = upgradeHooksIn(out, onReferencedFile);
  return compare((resource, version) => hasHook(resource.slice(name.length + 1), version));
}

function reportsOf(changes: readonly SchemaChange[], options: CompatibilityOptions): Diagnostic[] {
  const upgraded = changes.filter((change) => change.upgraded).map(describeChange);
  const breaking = changes.filter((change) => !change.upgraded);
  const reports = upgraded.length > 0 ? [upgradedChanges({ changes: upgraded })] : [];
  if (breaking.length === 0) return reports;
  const lines = breaking.map(describeChange);
  if (options.acceptBreaking) return [...reports, acceptedChanges({ changes: lines })];
  const has = (kind: ChangeKind): boolean =>
    breaking.some((one) => one.kind === kind && one.block.startsWith("resource "));
  const causes = {
    only: has("block-gone") && Boolean(options.only?.length),
    gone: has("gone"),
    type: has("type"),
    version: has("version-fell") || has("renamed"),
  };
  return [...reports, breakingChanges({ changes: lines, causes })];
}
