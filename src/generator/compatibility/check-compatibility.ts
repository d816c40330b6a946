import { resolve } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import {
  acceptedChanges,
  breakingChanges,
  missingSchemaRecord,
  upgradedChanges,
} from "../diagnostics/compatibility-codes.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { type EmitOptions, type EmittedFile, textFile } from "../emit/emitted-file.js";
import type { LoadOptions } from "../load/loaded-spec.js";
import { readManifest, readOutput } from "../output/manifest.js";
import { once } from "../util/memoize.js";
import { compareBaseline, compareRecords, type HasUpgrade } from "./compare-records.js";
import { readEngineSchema } from "./engine-schema.js";
import type { Edition } from "./editions.js";
import { recordProvider } from "./record-provider.js";
import { parseRecord, RECORD_FILE, recordText, tryParseRecord } from "./record-text.js";
import { type ChangeKind, describeChange, type SchemaChange } from "./record.js";

export interface CompatibilityOptions extends EmitOptions, Pick<LoadOptions, "onReferencedFile"> {
  readonly only?: readonly string[];
  /** The file holds the `providers schema -json` of a provider that this one replaces. */
  readonly baseline?: string | undefined;
  /** Go on though the provider's users must change their configurations or states. */
  readonly acceptBreaking?: boolean;
}

export interface Compatibility {
  /** With no old record to compare it to, the new one is made only when asked for. */
  readonly file: () => EmittedFile;
  readonly changes: readonly SchemaChange[];
  /** An error among them is the refusal. */
  readonly diagnostics: readonly Diagnostic[];
}

type Comparer = (hasUpgrade: HasUpgrade) => SchemaChange[];

/** The provider is compared with the record in its output folder, and any baseline. Nothing is written. */
export async function checkCompatibility(
  provider: ProviderDefinition,
  options: CompatibilityOptions,
  edition: Partial<Pick<Edition, "lineage" | "compared">> = {},
): Promise<Compatibility> {
  const recorded = await checkRecord(provider, options, edition);
  if (options.baseline === undefined) return recorded;
  const baseline = readEngineSchema(options.baseline, options.name);
  const { changes, diagnostics } = await report(
    (hasUpgrade) => compareBaseline(baseline, provider, options.name, hasUpgrade),
    resolve(options.baseline),
    options,
  );
  return {
    ...recorded,
    changes: [...recorded.changes, ...changes],
    diagnostics: [...recorded.diagnostics, ...diagnostics],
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
  const compare: Comparer = (hasUpgrade) => compareRecords(before, after, hasUpgrade);
  return { file, ...(await report(compare, place.location.file, options)) };
}

/** The diagnostics point at `file`, which holds the old schema. */
async function report(
  compare: Comparer,
  file: string,
  options: CompatibilityOptions,
): Promise<Omit<Compatibility, "file">> {
  let changes = compare(() => true);
  // Reading hooks needs the compiler, so that waits until one could make a difference.
  if (changes.some(({ upgraded, kind }) => upgraded && kind !== "renamed")) {
    const { upgradeHooksIn } = await import("../hooks/upgrade-hooks.js");
    const hasHook = upgradeHooksIn(options.out, options.onReferencedFile);
    changes = compare((resource, version) =>
      hasHook(resource.slice(options.name.length + 1), version),
    );
  }
  return {
    changes,
    diagnostics: reportsOf(changes, options).map((found) => ({ ...found, location: { file } })),
  };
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
