import { isDeepStrictEqual } from "node:util";
import { hasGeneratedKey, isAuthored, nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { fingerprint, keyOf } from "../values/fingerprint.js";
import { shortDigest } from "../values/secrecy.js";
import { elementsOf, entriesOf, member, type Value } from "../values/value.js";
import { type FieldHistory, historyAt, type HistoryEntry, makeHistory } from "./field-history.js";
import {
  attemptsIn,
  decodePrivateState,
  encodePrivateState,
  withAttempts,
} from "./private-state.js";
import type { Instance } from "./types.js";

// An update that fails or is killed may still have written a value. The next plan is then empty, so
// no apply records that the value is configured, and its removal would be missed. An attempt is the
// digest of such a value and its place. The value counts as configured once a read shows it there.

interface Place {
  readonly step: string | number;
  /** The label is the same in a configuration and in a state. */
  readonly label: string;
  readonly type: Type;
  readonly value: Value;
}

/** The result is undefined for a value that is configured as a whole. */
function placesIn(type: Type, value: Value): Place[] | undefined {
  if (Object.keys(nestedAttributes(type)).length === 0) return undefined;
  if (type.kind === "object") {
    return Object.entries(type.attributes)
      .filter(([, attribute]) => isAuthored(attribute))
      .map(([step, one]) => ({ step, label: step, ...one, value: member(value, step) ?? null }));
  }
  if (type.kind === "map")
    return entriesOf(value).map(([step, one]) => ({
      step,
      label: step,
      type: type.element,
      value: one,
    }));
  if (type.kind !== "list") return undefined;
  return elementsOf(value).map((one, step) => {
    const key = hasGeneratedKey(type) ? undefined : keyOf(type, one, undefined);
    return { step, label: key ?? "", type: type.element, value: one };
  });
}

function digestAt(labels: readonly string[], { type, value }: Place): string {
  return shortDigest(JSON.stringify([...labels, fingerprint(type, value, undefined)]));
}

function digestsIn(places: readonly Place[], outer: readonly string[] = []): string[] {
  return places.flatMap((place) => {
    if (place.value === null) return [];
    const [labels, inner] = [[...outer, place.label], placesIn(place.type, place.value)];
    return inner ? digestsIn(inner, labels) : digestAt(labels, place);
  });
}

/** An attempt is made for each configured value that the prior state lacks. */
export function attemptsOf(attributes: Attributes, configured: Value, prior: Value): string[] {
  const digests = (value: Value): string[] =>
    digestsIn(placesIn({ kind: "object", attributes }, value) ?? []);
  const held = new Set(digests(prior));
  return digests(configured).filter((digest) => !held.has(digest));
}

/** Each value that an attempt wrote counts as configured, and so does what holds it. */
export function withLandedAttempts(attributes: Attributes, instance: Instance): Instance {
  const open = new Set(attemptsIn(instance.private));
  if (open.size === 0) return instance;
  const landed = (
    places: readonly Place[],
    history: FieldHistory | undefined,
    outer: readonly string[],
  ): HistoryEntry[] =>
    places.flatMap((place): HistoryEntry[] => {
      if (place.value === null) return [];
      const [labels, inner] = [[...outer, place.label], placesIn(place.type, place.value)];
      const before = historyAt(history, place.step);
      const below = landed(inner ?? [], before, labels);
      if (inner ? below.length === 0 : !open.has(digestAt(labels, place))) return [];
      const entries = [...(before?.inner ?? []), ...below];
      return [[place.step, makeHistory({ ...before, written: true }, entries)]];
    });

  const privateState = decodePrivateState(attributes, instance);
  const before = privateState.history;
  const entries = landed(
    placesIn({ kind: "object", attributes }, instance.state) ?? [],
    before,
    [],
  );
  if (entries.length === 0) return instance;
  const history = makeHistory(before, [...(before?.inner ?? []), ...entries]);
  return encodePrivateState(attributes, instance.state, { ...privateState, history });
}

/** These top-level attributes hold one of the attempts, which does not count as configured. */
export function unrecordedAmong(
  attributes: Attributes,
  instance: Instance,
  attempts: readonly string[],
): string[] {
  const { history, unrecorded } = decodePrivateState(attributes, instance);
  if (unrecorded || !history?.written) return [];
  const landed = withLandedAttempts(attributes, withAttempts(instance, attempts));
  const after = decodePrivateState(attributes, landed).history;
  return Object.keys(attributes).filter(
    (name) => !isDeepStrictEqual(historyAt(history, name), historyAt(after, name)),
  );
}
