import {
  comparedAttributes,
  hasAttribute,
  holdsSecret,
  isReturned,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import type { Call } from "../base/errors.js";
import { historyAt, type HistoryEntry, makeHistory } from "../lifecycle/field-history.js";
import { parseImportId } from "../lifecycle/import-id.js";
import { withAddress } from "../lifecycle/location.js";
import {
  decodePrivateState,
  draftedWriteIn,
  encodePrivateState,
  plannedChanges,
  withDraftedWrite,
} from "../lifecycle/private-state.js";
import type { Instance, ManagedResource, PlannedChange } from "../lifecycle/types.js";
import { fingerprint } from "../values/fingerprint.js";
import { member, type ObjectValue, UNKNOWN } from "../values/value.js";
import type { VersionHistory } from "./history.js";
import { formatRevision, parseRevision, revisionIn } from "./revision.js";

// The engine stores a flat child's write before the activation runs. If that draft never goes
// live, the next refresh takes the write back, so that the plan shows it again.

/** A child's private state notes what taking the write back would need. */
export function withWriteNoted(
  { prior, planned }: PlannedChange,
  result: Instance,
  history: VersionHistory | undefined,
): Instance {
  const [before, now] = [revisionIn(prior), revisionIn(result.state)];
  const noted = draftedWriteIn(planned);
  // Without a refresh, one lost write may follow another.
  const earlier = before && (history?.isAbandoned(before.version) ?? true) ? noted : undefined;
  const changed = prior ? [...plannedChanges(planned)] : Object.keys(result.state);
  if (member(planned.state, "revision") !== UNKNOWN) return withDraftedWrite(result, noted);
  if (prior && before?.version === now?.version && before?.importId === now?.importId) {
    // The write failed, and what it did to the draft must not reach the state.
    return withDraftedWrite({ ...result, state: prior }, noted);
  }
  return withDraftedWrite(result, {
    revision: earlier ? earlier.revision : before && formatRevision(before),
    changed: [...new Set([...(earlier?.changed ?? []), ...changed])],
    before:
      earlier?.before ??
      Buffer.from(withDraftedWrite(prior ? planned : result, undefined).private).toString(),
  });
}

/**
 * A child whose last write went to an abandoned draft is read as it is in the live version.
 * `isOfLive` says that the draft is a clone of that version.
 */
export async function readWithoutWrite(
  resource: ManagedResource,
  current: Instance,
  isOfLive: boolean,
  call: Call,
): Promise<Instance | null> {
  const { attributes } = resource.schema;
  const { address = [] } = resource;
  const noted = draftedWriteIn(current);
  const old = parseRevision(noted?.revision ?? "");
  // What no read shows, such as a secret, becomes unknown, and so is written again.
  const rest = mapRecord(current.state, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute || !noted?.changed.includes(name) || address.includes(name)) return value;
    const isHidden = (one: Attribute): boolean =>
      one.returned === false || !!one.masked || one.versionOf !== undefined;
    const isShown = isReturned(attribute, attributes) && !holdsSecret(attribute);
    return isShown && !isHidden(attribute) && !hasAttribute(attribute.type, isHidden)
      ? value
      : null;
  });
  const at = old && withAddress(rest, address, parseImportId(attributes, address, old.importId));
  const state = at ? { ...at, revision: formatRevision(old) } : rest;
  const unrecorded = encodePrivateState(attributes, state, { history: undefined, imported: false });
  const live = await resource.read(noted ? unrecorded : current, call);
  if (!live) return null;
  if (!noted) return isOfLive ? withRemovalsKept(attributes, current, live) : live;
  // What is live under a new child's key is another child, unless the two are alike.
  const isAnother = comparedAttributes(attributes).some(([name, { type }]) => {
    const print = (one: ObjectValue): string => fingerprint(type, member(one, name), undefined);
    return print(rest) === print(current.state) && print(rest) !== print(live.state);
  });
  if (!old && isAnother) return null;
  return resource.read({ state: live.state, private: Buffer.from(noted.before) }, call);
}

/**
 * Private state of format 1 has no note of the write. But the draft copies what is live, so an
 * attribute in which the two differ was written, and counts as configured until that goes live.
 */
function withRemovalsKept(attributes: Attributes, drafted: Instance, live: Instance): Instance {
  const privateState = decodePrivateState(attributes, live);
  const { history } = privateState;
  const removed = Object.entries(attributes).flatMap(([name, { mode, type }]): HistoryEntry[] => {
    const print = ({ state }: Instance): string =>
      fingerprint(type, member(state, name), undefined);
    const isRemoved = mode === "optional" && !historyAt(history, name)?.written;
    return isRemoved && print(drafted) !== print(live) ? [[name, { written: true }]] : [];
  });
  if (!history || removed.length === 0) return live;
  const inner = new Map([...(history.inner ?? []), ...removed]);
  return encodePrivateState(attributes, live.state, {
    ...privateState,
    history: makeHistory(history, [...inner]),
  });
}
