import {
  areAlikeInShape,
  partOfDocument,
  partsOfDocument,
  coversDocument,
  sameDocument,
} from "../values/documents.js";
import type { Json } from "../values/json.js";
import { hasMaskForm, maskDigest, type Secrecy } from "../values/secrecy.js";
import { isList, isObject } from "../values/value.js";
import {
  isServersKey,
  makeHistory,
  historyAt,
  type FieldHistory,
  type HistoryEntry,
} from "./field-history.js";

// What the server adds to a free-form document or hides in it, key by key.

export interface DocumentRules extends Secrecy {
  readonly ignoresExtras: boolean;
}

/**
 * The history says what the server added to a document that was just written, or hid in it.
 * @param before The provider wrote this document earlier. A key that is left over stays managed.
 */
export function reviewDocument(
  written: Json | undefined,
  observed: Json | undefined,
  before: Json | undefined,
  rules: DocumentRules,
): FieldHistory | undefined {
  if (!areAlikeInShape(written, observed)) {
    if (sameDocument(written, observed)) return undefined;
    if (rules.masked && hasMaskForm(observed)) return { hidden: true, shown: maskDigest(observed) };
    return rules.sensitive && (observed ?? "") === "" ? { hidden: true } : undefined;
  }
  const ours = partsOfDocument(written).map(([key, part]): HistoryEntry => [
    key,
    reviewDocument(part, partOfDocument(observed, key), partOfDocument(before, key), rules),
  ]);
  const added = partsOfDocument(observed)
    .filter(([key]) => partOfDocument(written, key) === undefined)
    .map(([key, part]): HistoryEntry => {
      const old = partOfDocument(before, key);
      const isLeftOver = old !== undefined && coversDocument(old, part, rules);
      return [key, isLeftOver ? { written: true } : { foreign: true }];
    });
  return makeHistory(undefined, [...ours, ...added]);
}

/** The server's own keys are dropped, and the written values fill in where it hides them. */
export function asWritten(
  written: Json | undefined,
  observed: Json | undefined,
  history: FieldHistory | undefined,
  rules: DocumentRules,
): Json | undefined {
  if (!areAlikeInShape(written, observed)) {
    const isHidden = hasMaskForm(observed)
      ? rules.masked && history?.shown === maskDigest(observed)
      : rules.sensitive && (observed ?? "") === "";
    return history?.hidden && isHidden ? written : observed;
  }
  const keys = new Set([written, observed].flatMap(partsOfDocument).map(([key]) => key));
  return assemble(observed, keys, (key) => {
    const ours = partOfDocument(written, key);
    if (isServersKey(history, key, ours !== undefined, rules.ignoresExtras)) return undefined;
    return asWritten(ours, partOfDocument(observed, key), historyAt(history, key), rules);
  });
}

/** A document that is written keeps the server's own keys as they are now. */
export function withServersKeys(
  authored: Json,
  held: { readonly prior: Json | undefined; readonly fresh: Json | undefined },
  history: FieldHistory | undefined,
  ignoresExtras: boolean,
): Json {
  const { prior, fresh } = held;
  // An element that takes another's place inherits nothing from it.
  const isReplaced = isList(authored) && !sameDocument(authored, prior);
  if (isReplaced || !areAlikeInShape(authored, fresh)) return authored;
  const keys = new Set([authored, fresh].flatMap(partsOfDocument).map(([key]) => key));
  return assemble(authored, keys, (key) => {
    const ours = partOfDocument(authored, key);
    const inner = { prior: partOfDocument(prior, key), fresh: partOfDocument(fresh, key) };
    if (ours !== undefined)
      return withServersKeys(ours, inner, historyAt(history, key), ignoresExtras);
    return isServersKey(history, key, inner.prior !== undefined, ignoresExtras)
      ? inner.fresh
      : undefined;
  });
}

function assemble(
  like: Json | undefined,
  keys: ReadonlySet<string>,
  partAt: (key: string) => Json | undefined,
): Json {
  const parts = [...keys].flatMap((key) => {
    const part = partAt(key);
    return part === undefined ? [] : [[key, part] as const];
  });
  return isObject(like) ? Object.fromEntries(parts) : parts.map(([, part]) => part);
}
