import type { MapType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { matchesPattern } from "../values/pattern.js";
import { isList, isObject, type Value } from "../values/value.js";

/** A history is what the provider knows of a value beyond the state. It has the value's shape. */
export interface FieldHistory {
  /** The field was configured at the last apply, so omitting it now means removing it. */
  readonly written?: boolean | undefined;
  /** The server leaves it out of replies or masks it, so that is no drift. */
  readonly hidden?: boolean | undefined;
  /** If the value is `hidden`, this is the digest of the mask that the server showed for it. */
  readonly shown?: string | undefined;
  /** No read gives the value, but this field beside it has the server's checksum of it. */
  readonly checksum?: Checksum | undefined;
  /** This key of a map or a document is the server's own, and stays out of the state. */
  readonly foreign?: boolean | undefined;
  /** The object was created with the value of this digest, so a new one would fare no better. */
  readonly ignored?: string | undefined;
  /** Only the written elements of this list are managed. Otherwise all in the state are. */
  readonly exact?: boolean | undefined;
  /** The elements with these digests were removed from the list, and the server kept them. */
  readonly lingering?: readonly string[] | undefined;
  /** Each key is an attribute name, a map key or a list index. */
  readonly inner?: ReadonlyMap<string | number, FieldHistory> | undefined;
}

/** The field at the path had a value with this digest after the provider's write. */
export interface Checksum {
  readonly path: readonly string[];
  readonly digest: string;
}

export type HistoryEntry = readonly [step: string | number, history: FieldHistory | undefined];

export function historyAt(
  history: FieldHistory | undefined,
  step: string | number | undefined,
): FieldHistory | undefined {
  return step === undefined ? undefined : history?.inner?.get(step);
}

/** The result is undefined where there is nothing to remember. */
export function makeHistory(
  flags: FieldHistory | undefined,
  entries: HistoryEntry[] = [],
): FieldHistory | undefined {
  let inner: Map<string | number, FieldHistory> | undefined;
  for (const [step, history] of entries) if (history) (inner ??= new Map()).set(step, history);
  const { written, hidden, shown, checksum, foreign, ignored, exact, lingering } = flags ?? {};
  if (!written && !hidden && !foreign && !inner) return undefined;
  return { written, hidden, shown, checksum, foreign, ignored, exact, lingering, inner };
}

/** The last apply set these flags, and they hold whatever the value has since become. */
export function persistentFlags(history: FieldHistory | undefined): FieldHistory | undefined {
  const { written, ignored, exact, lingering } = history ?? {};
  return { written, ignored, exact, lingering };
}

export function hidesAny(history: FieldHistory | undefined): boolean {
  return history?.hidden === true || [...(history?.inner?.values() ?? [])].some(hidesAny);
}

/** In a list that ignores extras, an element is ours if it was configured at the last apply. */
export function isOurs(list: FieldHistory | undefined, index: number): boolean {
  return list?.written === true && (!list.exact || historyAt(list, index)?.written === true);
}

/** The server's key of a map or a document stays out of the state. */
export function isServersKey(
  outer: FieldHistory | undefined,
  key: string,
  isInState: boolean,
  ignoresExtras: boolean,
): boolean {
  const { foreign = false, written = false } = historyAt(outer, key) ?? {};
  return foreign || (ignoresExtras && !isInState && !written);
}

/** Attributes that the author did not write are left out. */
export function writtenPart(type: Type, value: Value, history: FieldHistory | undefined): Value {
  if (!history?.written) return value;
  if (type.kind === "list" && isList(value)) {
    return value.map((element, index) =>
      writtenPart(type.element, element, historyAt(history, index)),
    );
  }
  if (!isObject(value)) return value;
  return mapRecord(value, (part, name) => {
    const inner = historyAt(history, name);
    if (type.kind === "map") return writtenPart(type.element, part, inner);
    const attribute = type.kind === "object" ? own(type.attributes, name) : undefined;
    return attribute && inner?.written ? writtenPart(attribute.type, part, inner) : undefined;
  });
}

/** Hidden parts are left out, as a read would leave them out. */
export function returnedPart(value: Value, history: FieldHistory | undefined): Value {
  if (!history?.inner) return value;
  if (isList(value)) return value.map((one, index) => returnedPart(one, historyAt(history, index)));
  if (!isObject(value)) return value;
  return mapRecord(value, (part, name) => {
    const inner = historyAt(history, name);
    return inner?.hidden ? undefined : returnedPart(part, inner);
  });
}

/** The definition leaves a reserved key to the server, for as long as it is not configured. */
export function isReservedKey({ serverKeys }: MapType, key: string): boolean {
  return serverKeys !== undefined && matchesPattern(serverKeys, key);
}
