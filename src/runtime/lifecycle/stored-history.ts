import type { Attributes, ListType, Type } from "../../definition/attribute.js";
import { own, oncePerObject } from "../../definition/records.js";
import { fingerprint, keyOf } from "../values/fingerprint.js";
import { indexBy } from "../values/holders.js";
import { shortDigest } from "../values/secrecy.js";
import { elementsOf, member, type Value } from "../values/value.js";
import {
  type Checksum,
  makeHistory,
  type FieldHistory,
  type HistoryEntry,
} from "./field-history.js";
import { storedNames } from "./upgrade.js";

/** Private state holds a history in this form. A build with another schema must still read it. */
export interface StoredHistory {
  readonly w?: 1;
  readonly h?: 1;
  readonly s?: string;
  readonly c?: Checksum;
  readonly f?: 1;
  readonly g?: string;
  readonly x?: 1;
  readonly l?: readonly string[];
  readonly i?: readonly StoredEntry[];
}

/** An element has a position too, where the engine keeps the order. */
type StoredEntry = readonly [label: string, history: StoredHistory, position?: number];

/** An element is identified by its keys or, where it has none, by its value. */
export function elementIdentity(type: ListType, element: Value | undefined): string {
  return keyOf(type, element, undefined) ?? fingerprint(type.element, element, undefined);
}

/** The engine reorders sets and maps, so their elements are remembered by identity. */
function elementLabels(type: ListType, value: Value | undefined): string[] {
  if (!type.identity) return [...elementsOf(value).keys()].map(String);
  const seen = new Map<string, number>();
  return elementsOf(value).map((element) => {
    const identity = elementIdentity(type, element);
    const repeats = seen.get(identity) ?? 0;
    seen.set(identity, repeats + 1);
    return shortDigest(identity + "+".repeat(repeats));
  });
}

function keepsOrder({ identity }: ListType): boolean {
  return (identity?.as ?? "list") === "list";
}

function memberType(type: Type, name: string): Type | undefined {
  if (type.kind === "json") return type;
  if (type.kind === "map") return type.element;
  return type.kind === "object" ? own(type.attributes, name)?.type : undefined;
}

export function storeHistory(
  type: Type,
  value: Value | undefined,
  history: FieldHistory,
): StoredHistory {
  const labels = type.kind === "list" && history.inner ? elementLabels(type, value) : [];
  const entries: StoredEntry[] = [];
  for (const [step, inner] of history.inner ?? []) {
    if (typeof step === "string") {
      const innerType = memberType(type, step);
      if (innerType) entries.push([step, storeHistory(innerType, member(value, step), inner)]);
      continue;
    }
    const label = labels[step];
    if (type.kind !== "list" || label === undefined) continue;
    const stored = storeHistory(type.element, elementsOf(value)[step], inner);
    entries.push(keepsOrder(type) ? [label, stored, step] : [label, stored]);
  }
  return {
    ...(history.written && { w: 1 }),
    ...(history.hidden && { h: 1 }),
    ...(history.shown !== undefined && { s: history.shown }),
    ...(history.checksum && { c: history.checksum }),
    ...(history.foreign && { f: 1 }),
    ...(history.ignored !== undefined && { g: history.ignored }),
    ...(history.exact && { x: 1 }),
    ...(history.lingering?.length && { l: history.lingering }),
    ...(entries.length > 0 && { i: entries.sort(([a], [b]) => (a < b ? -1 : 1)) }),
  };
}

export function loadHistory(
  type: Type,
  value: Value | undefined,
  stored: StoredHistory,
): FieldHistory | undefined {
  const { w, h, s: shown, c: checksum, f, g: ignored, x, l: lingering, i: entries = [] } = stored;
  const load = (): HistoryEntry[] =>
    type.kind === "list" ? loadElements(type, value, entries) : loadMembers(type, value, entries);
  const flags = { written: w === 1, hidden: h === 1, foreign: f === 1, exact: x === 1 };
  return makeHistory(
    { ...flags, shown, checksum, ignored, lingering },
    entries.length > 0 ? load() : [],
  );
}

/** Every name under which an attribute may be stored leads to its name today. */
const todaysNames = oncePerObject((attributes: Attributes): ReadonlyMap<string, string> => {
  const names = new Map<string, string>();
  for (const [name, one] of Object.entries(attributes)) {
    for (const old of storedNames(name, one)) names.set(old, name);
  }
  return names;
});

/** A history has no version, so it is an old one where it has an entry that no attribute has. */
function movedEntries(attributes: Attributes, entries: readonly StoredEntry[]): StoredEntry[] {
  return Object.entries(attributes).flatMap(([name, { formerly }]): StoredEntry[] => {
    const path = formerly?.path ?? [];
    if (path[0] === undefined || Object.hasOwn(attributes, path[0])) return [];
    const found = path.reduce<StoredHistory | undefined>(
      (outer, step) => outer?.i?.find(([label]) => label === step)?.[1],
      { i: entries },
    );
    return found ? [[name, found]] : [];
  });
}

function loadMembers(
  type: Type,
  value: Value | undefined,
  entries: readonly StoredEntry[],
): HistoryEntry[] {
  const todays = type.kind === "object" ? todaysNames(type.attributes) : undefined;
  const moved = type.kind === "object" ? movedEntries(type.attributes, entries) : [];
  return [...entries, ...moved].map(([label, inner]) => {
    const name = todays?.get(label) ?? label;
    const innerType = memberType(type, name);
    return [name, innerType && loadHistory(innerType, member(value, name), inner)];
  });
}

/** Labels change with the keys, rules or attributes. Then position decides, or what all share. */
function loadElements(
  type: ListType,
  value: Value | undefined,
  entries: readonly StoredEntry[],
): HistoryEntry[] {
  const labels = elementLabels(type, value);
  const known = new Set(labels);
  const byLabel = new Map(entries.map(([label, inner]) => [label, inner]));
  const strays = entries.filter(([label]) => !known.has(label));
  const byPosition = new Map(keepsOrder(type) ? strays.map(([, inner, at]) => [at, inner]) : []);
  const shared = strays.length > 0 ? common(strays.map(([, inner]) => inner)) : undefined;
  return labels.map((label, index) => {
    const inner = byLabel.get(label) ?? byPosition.get(index) ?? shared;
    return [index, inner && loadHistory(type.element, elementsOf(value)[index], inner)];
  });
}

/** The result is written if all are, so that nothing is cleared by mistake, and hidden if any is. */
function common(masks: readonly StoredHistory[], count = masks.length): StoredHistory {
  const entries = masks.flatMap(({ i = [] }) => i);
  const groups = indexBy([...entries.keys()], (index) => [entries[index]?.[0]]);
  return {
    ...(masks.filter(({ w }) => w).length === count && { w: 1 }),
    ...(masks.some(({ h }) => h) && { h: 1 }),
    i: [...groups].map(([label, group]) => {
      const inner = group.map((index) => entries[index]?.[1] ?? {});
      return [label, common(inner, count)];
    }),
  };
}
