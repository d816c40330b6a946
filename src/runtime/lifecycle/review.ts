import {
  holdsSecret,
  ignoresExtras,
  isReturned,
  isScalarType,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { documentOf } from "../values/documents.js";
import { enter, isEmpty, isZero, type RuleScope } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { canonicalJson } from "../values/json.js";
import { covers, matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import {
  isMask,
  maskDigest,
  OPEN,
  shortDigest,
  type Secrecy,
  secrecyOf,
} from "../values/secrecy.js";
import { elementsOf, entriesOf, isList, member, type Value } from "../values/value.js";
import { checksumOf } from "./checksums.js";
import { asWritten, reviewDocument } from "./document-history.js";
import {
  isOurs,
  makeHistory,
  type FieldHistory,
  historyAt,
  type HistoryEntry,
} from "./field-history.js";
import { pairWithPrior } from "./pair-with-prior.js";
import { shownText } from "./refresh.js";
import { isRemovalPlanned, survivesRemoval } from "./removal.js";
import { pairWithStored } from "./settle.js";
import { elementIdentity } from "./stored-history.js";

/** A mismatch is something that the plan asked for and that the server does not hold. */
export interface Mismatch {
  readonly kind: "value" | "absent" | "order" | "elements" | "removal";
  readonly path: Path;
  readonly type: Type;
  /** For `elements`, each side lists only those that the other lacks. */
  readonly sent: Value;
  readonly stored: Value;
}

/** A review compares these versions of one value. */
export interface Reviewed {
  readonly state: Value;
  readonly planned: Value | undefined;
  readonly authored: Value | undefined;
  /** The observed value is undefined at the top if nothing was read. */
  readonly observed: Value | undefined;
  readonly prior: Value | undefined;
  readonly priorHistory: FieldHistory | undefined;
}

interface ReviewNode extends Reviewed, Secrecy {
  readonly path: Path;
  /** Below a value that the server did not show, a gap means nothing. */
  readonly isShown: boolean;
  readonly scope: RuleScope;
  readonly mismatches: Mismatch[];
}

export interface Review {
  readonly history: FieldHistory | undefined;
  readonly mismatches: readonly Mismatch[];
}

/** A review compares a new state with the read after its write, and gives the history to keep. */
export function reviewState(attributes: Attributes, reviewed: Reviewed): Review {
  const mismatches: Mismatch[] = [];
  const root = { ...OPEN, path: [], scope: undefined, isShown: reviewed.observed !== undefined };
  const entries = reviewObject(attributes, { ...root, ...reviewed, mismatches });
  return { history: makeHistory({ written: true }, entries), mismatches };
}

/** The flags say how the server hides a value, where the definition allows that. */
function withholding(type: Type, node: ReviewNode): FieldHistory | undefined {
  const { state, observed, scope, sensitive, priorHistory } = node;
  if (state === null) return undefined;
  if (!node.isShown) {
    return priorHistory?.hidden ? { hidden: true, shown: priorHistory.shown } : undefined;
  }
  if (isEmpty(type, observed, scope)) {
    const isNullForEmpty = (observed ?? null) === null && isEmpty(type, state, scope);
    const isBlanked = sensitive && !isEmpty(type, state, scope);
    return (isNullForEmpty && type.kind !== "object") || isBlanked ? { hidden: true } : undefined;
  }
  const text = node.masked && isScalarType(type) ? shownText(type, observed) : undefined;
  if (typeof text !== "string" || covers(type, state, observed, scope)) return undefined;
  // What differs from a secret that the server made itself can only be a stub of it.
  const isStub = sensitive && node.authored === undefined;
  return isStub || isMask(node, text) ? { hidden: true, shown: maskDigest(text) } : undefined;
}

function review(type: Type, node: ReviewNode): FieldHistory | undefined {
  const { state, observed, scope } = node;
  const written = node.authored !== undefined;
  const withheld = withholding(type, node);
  const isOmittedZero = observed === undefined && isZero(type, state, scope);
  const inner = { ...node, isShown: node.isShown && !withheld && !isOmittedZero };
  const flags = {
    ...withheld,
    written,
    exact: written && type.kind === "list" && ignoresExtras(type),
  };
  if (type.kind === "json" && state !== null) return makeHistory(flags, reviewJson(type, inner));

  const isAbsent = (observed ?? null) === null;
  // An object may be absent because all that it holds is secret.
  const isWhole = isScalarType(type) || state === null || (isAbsent && type.kind !== "object");
  if (isWhole && written && inner.isShown && !covers(type, state, observed, scope)) {
    report(isAbsent ? "absent" : "value", type, node, state, observed ?? null);
  }
  if (isScalarType(type) || state === null) return makeHistory(flags);
  if (type.kind === "object") return makeHistory(flags, reviewObject(type.attributes, inner));
  const below = { ...inner, isShown: inner.isShown && !isAbsent };
  if (type.kind === "map") return makeHistory(flags, reviewMap(type, below));
  return makeHistory({ ...flags, lingering: lingering(type, below) }, reviewList(type, below));
}

function reviewJson(type: Type, node: ReviewNode): HistoryEntry[] {
  const { state, priorHistory, scope } = node;
  if (node.authored === undefined) return [];
  if (!node.isShown && priorHistory?.written) return [...(priorHistory.inner ?? [])];
  const observed = node.isShown ? node.observed : (node.prior ?? state);
  if (covers(type, state, observed, scope)) return [];
  const rules = { ...node, ignoresExtras: ignoresExtras(type) };
  const [ours, theirs] = [documentOf(state), documentOf(observed)];
  const before = priorHistory?.written ? documentOf(node.prior) : undefined;
  const history = reviewDocument(ours, theirs, before, rules);
  const held = asWritten(ours, theirs, history, rules) ?? null;
  if (node.isShown && !covers(type, state, canonicalJson(held), scope)) {
    report(held === null ? "absent" : "value", type, node, state, observed ?? null);
  }
  return [...(history?.inner ?? [])];
}

function reviewObject(attributes: Attributes, node: ReviewNode): HistoryEntry[] {
  const scope = enter(node.scope, attributes, node.state);
  return visibleAttributes(attributes).map(([name, attribute]) => {
    if (attribute.writeOnly || attribute.importId) return [name, undefined];
    const isParameter = attribute.wire === false && attribute.digestOf === undefined;
    const isShown = node.isShown && !isParameter && isReturned(attribute, attributes);
    const inner = { ...memberNode(node, name), ...secrecyOf(attribute, node), isShown, scope };
    const history = reviewAttribute(attribute, inner);
    const checksum = checksumOf(attributes, name, node, history);
    return [name, checksum ? { ...history, checksum } : history];
  });
}

function reviewAttribute(attribute: Attribute, node: ReviewNode): FieldHistory | undefined {
  const { type } = attribute;
  const { authored, prior, priorHistory, observed, scope, mismatches } = node;
  const isRemoved =
    authored === undefined && isRemovalPlanned(attribute, { ...node, history: priorHistory });
  if (isRemoved && node.isShown && survivesRemoval(attribute, { ...node, history: priorHistory })) {
    report("removal", type, node, prior ?? null, observed ?? null);
    // The field still counts as configured, so the next plan removes it again.
    return makeHistory(
      { written: true },
      type.kind === "list" ? [] : [...(priorHistory?.inner ?? [])],
    );
  }
  const found = mismatches.length;
  const history = review(type, node);
  if (!attribute.forceNew || authored === undefined) return history;
  // A server may go on filling a create-only list. Other drift is repaired by a replacement.
  const isServers =
    mismatches.length > found ||
    (attribute.sentOn === "create" &&
      type.kind === "list" &&
      !holdsSecret(attribute) &&
      !node.sensitive);
  const digest = isServers ? shortDigest(fingerprint(type, authored, scope)) : undefined;
  return { ...history, ignored: node.isShown ? digest : priorHistory?.ignored };
}

function reviewMap(type: MapType, node: ReviewNode): HistoryEntry[] {
  const { state, prior, priorHistory, scope } = node;
  const entries = entriesOf(state).map(([key]): HistoryEntry => {
    const inner = memberNode(node, key);
    const history = review(type.element, inner);
    // A configured key is compared even where its value is a zero.
    const isLost = node.isShown && inner.observed === undefined && !history?.hidden;
    if (
      isLost &&
      history?.written &&
      inner.state !== null &&
      isZero(type.element, inner.state, scope)
    ) {
      report("absent", type.element, inner, inner.state, null);
    }
    return [key, history];
  });
  if (node.authored === undefined) return entries;
  if (!node.isShown && priorHistory?.written) {
    const foreign = [...(priorHistory.inner ?? [])].filter(([, one]) => one.foreign);
    return [...foreign, ...entries];
  }
  const added = entriesOf(node.isShown ? node.observed : prior)
    .filter(([key]) => member(state, key) === undefined)
    .map(([key, value]): HistoryEntry => {
      const before = priorHistory?.written ? member(prior, key) : undefined;
      const wasOurs = before !== undefined && !historyAt(priorHistory, key)?.foreign;
      const isLeftOver =
        wasOurs && (isMask(node, value) || covers(type.element, before, value, scope));
      if (!isLeftOver) return [key, { foreign: true }];
      report("removal", type.element, memberNode(node, key), before, value);
      return [key, { written: true }];
    });
  return [...entries, ...added];
}

/** An element lingers if it was removed and the server kept it. It would pass for an extra. */
function lingering(type: ListType, node: ReviewNode): string[] | undefined {
  const { state, prior, priorHistory, scope } = node;
  if (!ignoresExtras(type) || !node.isShown || node.authored === undefined) return undefined;
  const stored = elementsOf(node.observed);
  const extras = unpaired(
    pairWithStored(type, elementsOf(state), stored, scope),
    stored.length,
  ).map((index) => stored[index] ?? null);
  const ours = elementsOf(prior).filter((_, index) => isOurs(priorHistory, index));
  const kept = matchElements(type, ours, extras, { scope, reply: true }).flatMap(
    (index) => at(extras, index) ?? [],
  );
  if (kept.length > 0) report("removal", type, node, kept, kept);
  return kept.map((element) => shortDigest(elementIdentity(type, element)));
}

function reviewList(type: ListType, node: ReviewNode): HistoryEntry[] {
  const { authored, scope } = node;
  const [state, stored] = [elementsOf(node.state), elementsOf(node.observed)];
  const pairs = pairWithStored(type, state, stored, scope);
  if (node.isShown && authored !== undefined) {
    const lost = state.filter((_, index) => pairs[index] === undefined);
    const extras = ignoresExtras(type) ? [] : unpaired(pairs, stored.length);
    const added = extras.map((index) => stored[index] ?? null);
    if (lost.length > 0 || added.length > 0) report("elements", type, node, lost, added);
    else if (!type.identity && pairs.some((there, here) => there !== here)) {
      report("order", type, node, state, stored);
    }
  }
  const now = isList(authored) ? authored : state;
  const inPrior = pairWithPrior(type, now, node.prior, node.priorHistory, scope);
  const entries = state.map((element, index): HistoryEntry => {
    const history = review(type.element, {
      ...node,
      path: [...node.path, index],
      state: element,
      planned: elementsOf(node.planned)[index],
      authored: elementsOf(authored)[index],
      observed: at(stored, pairs[index]),
      prior: at(elementsOf(node.prior), inPrior[index]),
      priorHistory: historyAt(node.priorHistory, inPrior[index]),
      isShown: node.isShown && pairs[index] !== undefined,
    });
    return [index, history];
  });
  const isPlain = isScalarType(type.element) && type.element.kind !== "json";
  return isPlain && !ignoresExtras(type)
    ? entries.filter(([, history]) => history?.hidden)
    : entries;
}

function memberNode(node: ReviewNode, key: string): ReviewNode {
  return {
    ...node,
    path: [...node.path, key],
    state: member(node.state, key) ?? null,
    planned: member(node.planned, key),
    authored: member(node.authored, key),
    observed: member(node.observed, key),
    prior: member(node.prior, key),
    priorHistory: historyAt(node.priorHistory, key),
  };
}

function report(
  kind: Mismatch["kind"],
  type: Type,
  node: ReviewNode,
  sent: Value,
  stored: Value,
): void {
  node.mismatches.push({ kind, type, sent, stored, path: node.path });
}
