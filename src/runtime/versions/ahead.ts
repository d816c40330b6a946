import { holdsSecret, isReturned } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { AppliedChange } from "../lifecycle/apply.js";
import { attemptsOf, withLandedAttempts } from "../lifecycle/attempts.js";
import { historyAt, type HistoryEntry, makeHistory } from "../lifecycle/field-history.js";
import { planState } from "../lifecycle/plan.js";
import {
  decodePrivateState,
  encodePrivateState,
  type VersionAhead,
  withAttempts,
  withChanges,
} from "../lifecycle/private-state.js";
import { refreshState, toState } from "../lifecycle/refresh.js";
import type { Change } from "../lifecycle/remote.js";
import type { Instance } from "../lifecycle/types.js";
import { withDigests } from "../values/digest.js";
import { type Json, parseJson, stringifyJson } from "../values/json.js";
import { partsOf, textsIn } from "../values/parts.js";
import { shortDigest } from "../values/secrecy.js";
import { isSet, member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import { unlessWithheld } from "./check.js";
import {
  childAttributes,
  childrenIn,
  isListed,
  type KindReader,
  kindValue,
  type TypedKind,
} from "./kinds.js";
import { signatureOf } from "./side-effects.js";

// A version is ahead while it is staged or in review, and others can edit it meanwhile. The provider
// builds on such a version only if it still has the digests that it had when it was checked.
// Otherwise the provider starts again from the live version, and from the state that went with it.

/** Each kind gets one digest of all its children. `known` gives those that a state has. */
export async function digestsOf(
  kinds: readonly TypedKind[],
  known: (kind: TypedKind) => readonly ObjectValue[],
  read: KindReader,
): Promise<Record<string, string>> {
  const digests = kinds.map(async (kind) => {
    const children = await unlessWithheld(read(kind, isListed(kind) ? [] : known(kind)));
    const signatures = (children ?? []).map((child) => {
      const shown = withoutWriteOnlySecrets(kind, known(kind), child);
      return [signatureOf(kind, shown), ...checksumsIn(kind, shown)].join();
    });
    return [kind.name, shortDigest(signatures.sort().join("\n"))] as const;
  });
  return Object.fromEntries(await Promise.all(digests));
}

/** A digest in the state must not let anybody test guesses of a secret that is kept out of it. */
function withoutWriteOnlySecrets(
  kind: TypedKind,
  known: readonly ObjectValue[],
  child: ObjectValue,
): ObjectValue {
  const attributes = childAttributes(kind);
  const type = { kind: "object", attributes } as const;
  const parts = known.flatMap((one) => partsOf({ mode: "optional", type }, one));
  if (!parts.some(({ attribute }) => attribute.versionOf)) return child;
  return mapRecord(attributes, (one, name) => (holdsSecret(one) ? undefined : own(child, name)));
}

/** Only the server's checksum can show a change of content that no read gives. */
function checksumsIn(kind: TypedKind, child: ObjectValue): string[] {
  const attributes = childAttributes(kind);
  if (Object.values(attributes).every((one) => isReturned(one, attributes))) return [];
  const steady = pick(child, (name) => !own(attributes, name)?.volatile);
  return textsIn(steady)
    .filter((text) => /\b[0-9a-f]{32,}$/i.test(text))
    .sort();
}

/** A record keeps the basis of the version that was ahead before, or else takes the change's. */
export function basisAfter(
  attributes: Attributes,
  kinds: readonly string[],
  { authored, before, versions }: Change,
): Pick<VersionAhead, "basis" | "attempts"> {
  const { history } = decodePrivateState(attributes, before);
  const stored = encodePrivateState(attributes, before.state, { history, imported: false });
  const ofKinds = (object: ObjectValue): ObjectValue =>
    pick(object, (name) => kinds.includes(name));
  const basis = {
    state: stringifyJson(ofKinds(before.state) as Json),
    private: Buffer.from(stored.private).toString(),
  };
  const { ahead } = versions ?? {};
  const attempts = attemptsOf(attributes, ofKinds(authored), before.state);
  return {
    basis: ahead?.basis ?? basis,
    attempts: [...new Set([...(ahead?.attempts ?? []), ...attempts])],
  };
}

/** An instance goes back to its basis. Of what was configured since, a read restores what is live. */
export function rewound(
  attributes: Attributes,
  kinds: readonly string[],
  instance: Instance,
  { basis, attempts }: VersionAhead,
): Instance {
  const stored = parseJson(basis.state);
  const state = mapRecord(attributes, ({ type }, name) =>
    kinds.includes(name) ? toState(type, member(stored, name)) : own(instance.state, name),
  );
  const now = decodePrivateState(attributes, instance);
  const then = decodePrivateState(attributes, { state, private: Buffer.from(basis.private) });
  const entries = Object.keys(attributes).map((name): HistoryEntry => [
    name,
    historyAt((kinds.includes(name) ? then : now).history, name),
  ]);
  const history = makeHistory(now.history, entries);
  return withAttempts(encodePrivateState(attributes, state, { ...now, history }), attempts);
}

/** A kind that leaves the configuration is planned as null, and not as empty or unknown. */
export function withoutRemovedKinds(
  kinds: readonly string[],
  config: ObjectValue,
  { state, changed }: { state: ObjectValue; changed: readonly string[] },
): ObjectValue {
  return mapRecord(state, (value, name): Value => {
    const isOmitted = kinds.includes(name) && (member(config, name) ?? null) === null;
    return isOmitted && (value === UNKNOWN || changed.includes(name)) ? null : value;
  });
}

/** This change repeats all that was applied since the basis, which has the state `prior`. */
export interface RepeatedChange {
  readonly change: Change;
  readonly prior: ObjectValue;
}

/** The configuration is planned anew, from the basis as a refresh with `live` would leave it. */
export async function changeSince(
  attributes: Attributes,
  kinds: readonly TypedKind[],
  { authored: config, before }: Change,
  ahead: VersionAhead,
  live: KindReader,
): Promise<RepeatedChange> {
  const names = kinds.map(({ name }) => name);
  const empty = encodePrivateState(attributes, {}, { history: { written: true }, imported: false });
  const basis = rewound(attributes, names, empty, ahead);
  const states = [basis.state, before.state];
  const reads = kinds
    .filter(({ name }) => states.some((state) => isSet(state, name)))
    .map(async (kind) => {
      const known = states.flatMap((state) => childrenIn(member(state, kind.name)));
      return [kind.name, kindValue(kind, await live(kind, known))] as const;
    });
  const observed = withDigests(attributes, Object.fromEntries(await Promise.all(reads)));
  const stored = decodePrivateState(attributes, basis);
  const { value, history } = refreshState(attributes, basis.state, observed, stored.history);
  const refreshed = encodePrivateState(attributes, value, { ...stored, history });
  const prior = withLandedAttempts(attributes, refreshed);

  const plan = planState(attributes, config, value, decodePrivateState(attributes, prior));
  const planned = {
    state: withoutRemovedKinds(names, config, plan),
    private: withChanges(prior, plan.changed),
  };
  const change = new AppliedChange(attributes, [], { prior: value, planned, config });
  return { change, prior: basis.state };
}
