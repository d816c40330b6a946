import type { Versions } from "../../definition/versioning.js";
import {
  type VersionAhead,
  type VersionRecord,
  versionRecordIn,
  withVersionRecord,
} from "../lifecycle/private-state.js";
import type { Instance } from "../lifecycle/types.js";
import { entriesOf, isScalar, member, type ObjectValue, valueAt } from "../values/value.js";
import { compareVersions } from "./history.js";
import { versionNumbersIn } from "./version-attributes.js";

/** Only then could `discard` meet a version that was rolled back, and take it for a draft. */
function forgetsRollbacks({ discard, live, fields }: Versions): boolean {
  return discard !== undefined && !live && fields.locked === undefined;
}

function activeByDefault(
  { environments }: Versions,
  state: ObjectValue | null,
): string | undefined {
  const usual = Object.keys(environments ?? {}).at(-1);
  const path = usual === undefined ? ["active_version"] : ["active_versions", usual];
  const active = valueAt(state ?? {}, path);
  return isScalar(active) ? String(active) : undefined;
}

/** The result is the last version in the default environment, unless the API's list tells that better. */
export function lastLiveIn(
  versions: Versions,
  state: ObjectValue | null,
  { lastLive }: VersionRecord,
): string | undefined {
  const { live, fields, environments } = versions;
  if (live || (fields.locked !== undefined && !environments)) return undefined;
  return activeByDefault(versions, state) ?? lastLive;
}

/** A version that was ahead is lost if a read gives another in its place, and it is not the live one. */
export function lostVersion(
  versions: Versions,
  current: Instance,
  read: Instance,
): VersionAhead | undefined {
  const { ahead } = versionRecordIn(current);
  const isAhead = (state: ObjectValue): boolean =>
    Object.values(versionNumbersIn(state)).includes(ahead?.version);
  const isLive = activeByDefault(versions, read.state) === ahead?.version;
  return isAhead(current.state) && !isAhead(read.state) && !isLive ? ahead : undefined;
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
  const { active, draft } = versionNumbersIn(read.state);
  const live = activeByDefault(versions, read.state);
  const isInReview = draft !== undefined && member(read.state, "activate") === false;
  const isLevel = live === before.ahead?.version || (!isInReview && active === live);
  const record = {
    ...before,
    lastLive: lastLiveIn(versions, current.state, before),
    ahead: isLevel ? undefined : before.ahead,
  };
  if (!forgetsRollbacks(versions)) return withVersionRecord(read, record);
  const stale = member(read.state, "activate") ? versionNumbersIn(read.state).draft : undefined;
  // An import knows nothing of the past, so every version that it finds may have been live.
  const highestLive = highestLiveIn([current.state, read.state], record.highestLive ?? stale);
  const isDoubtful = stale !== undefined && compareVersions(stale, highestLive) <= 0;
  const state = isDoubtful ? { ...read.state, draft_version: null } : read.state;
  return withVersionRecord({ ...read, state }, { ...record, highestLive });
}

/** An apply records the versions that it has put live. */
export function recordedApply(versions: Versions, result: Instance): Instance {
  if (!forgetsRollbacks(versions)) return result;
  const record = versionRecordIn(result);
  const highestLive = highestLiveIn([result.state], record.highestLive);
  return withVersionRecord(result, { ...record, highestLive });
}
