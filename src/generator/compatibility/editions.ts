import { resolve } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import { adoptedSchema, keptSchema } from "../diagnostics/compatibility-codes.js";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.js";
import { EDITION } from "../infer/edition.js";
import type { InferOptions, InferredProvider } from "../infer/infer-provider.js";
import { readOutput } from "../output/manifest.js";
import { compareRecords } from "./compare-records.js";
import { editionChanges } from "./edition-changes.js";
import { type SchemaLineage, lineageIn, withLineage } from "./lineage.js";
import { recordProvider } from "./record-provider.js";
import { RECORD_FILE, tryParseRecord } from "./record-text.js";
import type { SchemaRecord } from "./record.js";

export interface EditionOptions {
  /** `generate` wrote this folder, whose schema record decides which names and shapes are kept. */
  readonly generated?: string | undefined;
  readonly acceptBreaking?: boolean | undefined;
}

export interface Edition extends InferredProvider {
  readonly lineage: SchemaLineage;
  /** The record is compared with this in place of `provider`, whose further changes are accepted. */
  readonly compared?: ProviderDefinition;
}

/** The latest rules are chosen that break nothing which the author has not accepted. */
export function chooseEdition(
  infer: (edition: number, record: SchemaRecord | undefined) => InferredProvider,
  { generated, acceptBreaking }: EditionOptions,
): Edition {
  const file = resolve(generated ?? "", RECORD_FILE);
  const text = generated === undefined ? undefined : readOutput(generated, RECORD_FILE);
  // The comparison that follows reports a record that cannot be read.
  const record = typeof text === "string" ? tryParseRecord(text, file) : undefined;
  const recorded = lineageIn(record);
  const inferAs = (lineage: SchemaLineage): Edition => {
    const inferred = infer(lineage.edition, record);
    return { ...inferred, provider: withLineage(inferred.provider, lineage), lineage };
  };
  const latest = inferAs({ ...recorded, edition: EDITION });
  const name = record?.blocks.find(({ kind }) => kind === "provider")?.name;
  if (!record || name === undefined || recorded.edition >= EDITION) return latest;

  const kept = inferAs(recorded);
  const { changes, upgrades } = editionChanges(kept.provider, latest.provider, name);
  const [keptFails, latestFails] = [kept, latest].map((one) => one.diagnostics.some(isError));
  if (changes.length === 0 && (keptFails || !latestFails)) return latest;

  // The flag accepts one list at a time: first what even the kept rules would break.
  const own = compareRecords(record, recordProvider(kept.provider, name), () => true);
  const isNext = acceptBreaking === true && own.every(({ upgraded }) => upgraded);
  const note = (diagnostic: Diagnostic, edition: Edition): Edition => ({
    ...edition,
    diagnostics: [...edition.diagnostics, { ...diagnostic, location: { file } }],
  });
  // Overlays that only the latest rules can read leave no choice, and the comparison still guards.
  const isForced = keptFails && !latestFails;
  if (!isNext && !isForced) return changes.length > 0 ? note(keptSchema({ changes }), kept) : kept;

  const lineage = { edition: EDITION, upgrades: new Map([...recorded.upgrades, ...upgrades]) };
  const adopted = {
    ...latest,
    lineage,
    provider: withLineage(latest.provider, { ...lineage, upgrades }),
  };
  return isForced
    ? adopted
    : note(adoptedSchema({ changes }), { ...adopted, compared: kept.provider });
}

/** Inference needs the recorded names so that the blocks keep them. */
export function recordedIn({ blocks }: SchemaRecord = { blocks: [] }): InferOptions {
  const prefix = `${blocks.find(({ kind }) => kind === "provider")?.name ?? ""}_`;
  const namesIn = (...kinds: string[]): InferOptions["recorded"] =>
    new Map(
      blocks
        .filter(({ kind }) => kinds.includes(kind))
        .map(({ name, attributes }) => [name.slice(prefix.length), new Set(attributes.keys())]),
    );
  return { recorded: namesIn("resource"), recordedQueries: namesIn("action", "ephemeral") };
}
