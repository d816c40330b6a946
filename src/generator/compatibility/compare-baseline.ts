import type { ProviderDefinition } from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { timeoutsBlock, timeoutsName } from "../../runtime/schemas.js";
import type { ChangeKind, SchemaChange } from "./change.js";
import { compareRecords, type HasUpgrade } from "./compare-records.js";
import { recordProvider } from "./record-provider.js";
import type { SchemaRecord } from "./record.js";

/** An engine's schema does not say what replaces, which values are valid, or how to import. */
const UNTOLD: readonly ChangeKind[] = ["replaces", "stricter", "import-id"];

/** The baseline is another provider's schema, as an engine printed it. */
export function compareBaseline(
  baseline: SchemaRecord,
  provider: ProviderDefinition,
  name: string,
  hasUpgrade: HasUpgrade = () => false,
): SchemaChange[] {
  const resources = mapRecord(provider.resources, (one) => ({
    ...one,
    attributes: { ...one.attributes, [timeoutsName(one.attributes)]: timeoutsBlock() },
  }));
  const record = recordProvider({ ...provider, resources }, name);
  return compareRecords(baseline, record, hasUpgrade).filter(
    // No output can refer to a setting, so it may become sensitive.
    ({ kind, block }) =>
      !UNTOLD.includes(kind) && !(kind === "hidden" && block.startsWith("provider ")),
  );
}
