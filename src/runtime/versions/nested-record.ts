import type { NestedParent, Versions } from "../../definition/versioning.js";
import {
  plannedChanges,
  type VersionRecord,
  versionRecordIn,
  withVersionRecord,
} from "../lifecycle/private-state.js";
import type { Instance, PlannedChange } from "../lifecycle/types.js";
import { entriesOf, isScalar, member, type ObjectValue, valueAt } from "../values/value.js";
import { compareVersions } from "./history.js";
import { versionNumbersIn } from "./version-attributes.js";

/** Only then could `discard` meet a version that was rolled back, and take it for a draft. */
function forgetsRollbacks({ discard, live, fields }: Versions): boolean {
  return discard !== undefined && !live && fields.locked === undefined;
}

/** The result is the last version in the default environment, unless the API's list tells that better. */
export function lastLiveIn(
  { live, fields, environments }: Versions,
  state: ObjectValue | null,
  { lastLive }: VersionRecord,
): string | undefined {
  if (live || (fields.locked !== undefined && !environments)) return undefined;
  const usual = Object.keys(environments ?? {}).at(-1);
  const path = usual === undefined ? ["active_version"] : ["active_versions", usual];
  const active = valueAt(state ?? {}, path);
  return isScalar(active) ? String(active) : lastLive;
}

function highestLiveIn(states: readonly ObjectValue[], floor: string | undefined): string {
  const live = states.flatMap((state) => [
    member(state, "active_version"),
    ...entriesOf(member(state, "active_versions")).map(([, number]) => number),
  ]);
  const numbers = [floor ?? "0", ...live.filter(isScalar).map(String)];
  return numbers.sort(compareVersions).at(-1) ?? "0";
}

/** A read records what a refresh has seen live, and hides a leftover draft that may be no draft. */
export function recordedRead(versions: Versions, current: Instance, read: Instance): Instance {
  const before = versionRecordIn(current);
  const record = { ...before, lastLive: lastLiveIn(versions, current.state, before) };
  if (!forgetsRollbacks(versions)) return withVersionRecord(read, record);
  const stale = member(read.state, "activate") ? versionNumbersIn(read.state).draft : undefined;
  // An import knows nothing of the past, so every version that it finds may have been live.
  const highestLive = highestLiveIn([current.state, read.state], record.highestLive ?? stale);
  const isDoubtful = stale !== undefined && compareVersions(stale, highestLive) <= 0;
  const state = isDoubtful ? { ...read.state, draft_version: null } : read.state;
  return withVersionRecord({ ...read, state }, { ...record, highestLive });
}

export function recordAfterApply(
  { kinds, versions }: NestedParent,
  { planned }: PlannedChange,
  state: ObjectValue,
): VersionRecord {
  const record = versionRecordIn(planned);
  const usual = Object.keys(versions.environments ?? {}).at(-1);
  const isStaged = usual !== undefined && member(state, "environment") !== usual;
  const removed = Object.keys(kinds).filter(
    (name) => plannedChanges(planned).has(name) && member(state, name) === null,
  );
  const isAhead = isStaged || member(state, "activate") === false;
  return {
    lastLive: record.lastLive,
    letGo: isAhead ? [...new Set([...(record.letGo ?? []), ...removed])] : undefined,
    highestLive: forgetsRollbacks(versions)
      ? highestLiveIn([state], record.highestLive)
      : undefined,
  };
}
