import {
  holdsSecret,
  ignoresExtras,
  isReturned,
  isScalarType,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { Decimal } from "../values/decimal.js";
import { documentOf } from "../values/documents.js";
import { enter, isBlank, isEmpty, isZero, sameScalar, type RuleScope } from "../values/equality.js";
import { canonicalJson } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at, type Pairs, unpaired } from "../values/pairing.js";
import {
  isMask,
  maskDigest,
  OPEN,
  shortDigest,
  type Secrecy,
  secrecyOf,
} from "../values/secrecy.js";
import {
  elementsOf,
  entriesOf,
  isScalar,
  isSet,
  member,
  type ObjectValue,
  type Value,
} from "../values/value.js";
import { checksumInState, hasMoved } from "./checksums.js";
import { asWritten } from "./document-history.js";
import {
  hidesAny,
  isOurs,
  isReservedKey,
  isServersKey,
  persistentFlags,
  makeHistory,
  type FieldHistory,
  historyAt,
  type HistoryEntry,
  returnedPart,
  writtenPart,
} from "./field-history.js";
import { elementIdentity } from "./stored-history.js";
import { isKeptOut } from "./write-only.js";

export interface Refreshed<T extends Value = Value> {
  readonly value: T;
  readonly history: FieldHistory | undefined;
}

interface RefreshNode extends Secrecy {
  readonly prior: Value;
  /** The observed value is undefined where the reply leaves it out. */
  readonly observed: Value | undefined;
  readonly history: FieldHistory | undefined;
  readonly scope: RuleScope;
}

/** The state takes the server's values, in the prior order and spelling where they are equal. */
export function refreshState(
  attributes: Attributes,
  prior: ObjectValue | null,
  observed: ObjectValue,
  history?: FieldHistory,
): Refreshed<ObjectValue> {
  return refreshObject(attributes, { prior, observed, history, scope: undefined, ...OPEN });
}

/** A value enters the state with every attribute, and with no write-only content. */
export function toState(type: Type, observed: Value | undefined, secrecy = OPEN): Value {
  const node: RefreshNode = {
    ...secrecy,
    prior: null,
    observed,
    history: undefined,
    scope: undefined,
  };
  return refresh(type, node).value;
}

/** The elements in the state are paired with those that the server holds now. */
export function pairWithServer(
  type: ListType,
  prior: Value | undefined,
  observed: readonly Value[],
  history: FieldHistory | undefined,
  scope: RuleScope,
): Pairs {
  const leftWritten = elementsOf(returnedPart(writtenPart(type, prior ?? null, history), history));
  // An extra must not be taken for an edit of a configured element that is gone.
  const edits = !ignoresExtras(type) || !type.identity?.keys.length;
  return matchElements(type, elementsOf(prior), observed, {
    scope,
    edits,
    reply: true,
    leftWritten,
  });
}

function refresh(type: Type, node: RefreshNode): Refreshed {
  const { prior, observed, history, scope } = node;
  const kept: Refreshed = { value: prior, history };
  if (prior !== null && saysNothingNew(type, node)) return kept;
  const changedTo = (value: Value): Refreshed => ({
    value,
    history: makeHistory(persistentFlags(history)),
  });
  if (observed === undefined || observed === null) {
    const hidesMembers = type.kind === "object" && prior !== null && hidesAny(history);
    return hidesMembers ? refreshObject(type.attributes, node) : changedTo(null);
  }
  if (type.kind === "object") return refreshObject(type.attributes, node);
  if (!isScalarType(type)) {
    return type.kind === "map" ? refreshMap(type, node) : refreshList(type, node);
  }
  const isPrior = (value: Value): boolean =>
    isScalar(prior) && isScalar(value) && sameScalar(type, prior, value, scope);
  if (isPrior(observed)) return kept;
  if (type.kind === "json" && prior !== null && history?.written) {
    const rules = { ...node, ignoresExtras: ignoresExtras(type) };
    const ours = canonicalJson(
      asWritten(documentOf(prior), documentOf(observed), history, rules) ?? null,
    );
    return isPrior(ours) ? kept : { value: ours, history };
  }
  if (!node.sensitive || !isMask(node, shownText(type, observed))) return changedTo(observed);
  // The secret was never known, or has changed behind its mask.
  return { value: null, history: makeHistory({ ...persistentFlags(history), hidden: true }) };
}

/** A document that is one text may be a mask too. */
export function shownText(type: Type, observed: Value | undefined): Value | undefined {
  return type.kind === "json" ? documentOf(observed) : observed;
}

/** A reply says nothing new if the server would also give it while it held the prior value. */
function saysNothingNew(type: Type, node: RefreshNode): boolean {
  const { prior, observed, history, scope, sensitive, masked } = node;
  const text = masked && isScalarType(type) ? shownText(type, observed) : undefined;
  if (typeof text === "string" && history?.shown !== undefined)
    return history.shown === maskDigest(text);
  if (isMask(node, text)) return sensitive || history?.hidden === true;
  if (history?.hidden && isEmpty(type, observed, scope)) {
    const wasAbsent = sensitive && history.shown === undefined;
    if (wasAbsent || isEmpty(type, prior, scope)) return true;
  }
  if (observed === undefined && isZero(type, prior, scope)) return true;
  return isBlank(type, prior, scope) && isBlank(type, observed, scope);
}

function refreshAttribute(
  attribute: Attribute,
  siblings: Attributes,
  node: RefreshNode,
): Refreshed {
  const { prior, observed, history } = node;
  if (attribute.writeOnly) return { value: null, history };
  const isParameter = attribute.wire === false && attribute.digestOf === undefined;
  if (!isReturned(attribute, siblings) || (isParameter && prior !== null)) {
    return { value: prior ?? toState(attribute.type, observed, node), history };
  }
  const hidden = (): Refreshed => ({
    value: prior,
    history: makeHistory({ ...history, hidden: true }),
  });
  const isMasked = isMask(node, observed);
  // A later plan may adopt a create-only value that the server does not show.
  if (prior === null && (isMasked || (attribute.forceNew && observed === undefined))) {
    return hidden();
  }
  // No configuration could bring back a secret that the server made.
  const isMadeSecret = attribute.mode === "computed" && prior !== null && holdsSecret(attribute);
  if (isMadeSecret && observed === undefined) return hidden();
  if (isMadeSecret && node.sensitive && (isMasked || isEmpty(attribute.type, observed, node.scope)))
    return hidden();
  return refresh(attribute.type, node);
}

function refreshObject(attributes: Attributes, node: RefreshNode): Refreshed<ObjectValue> {
  const scope = enter(node.scope, attributes, node.observed, node.prior);
  const variant = observedVariant(attributes, node);
  const members = visibleAttributes(attributes).map(([name, attribute]): [string, Refreshed] => {
    if (attribute.variant && variant !== undefined && name !== variant) {
      return [name, { value: null, history: undefined }];
    }
    // A plan could not keep a block that the last apply did not have.
    const isServersBlock =
      attribute.block && node.history?.written && !historyAt(node.history, name)?.written;
    if (isServersBlock || isKeptOut(attributes, name, node.prior)) {
      return [name, { value: null, history: undefined }];
    }
    const inner = { ...memberNode(node, name), scope, ...secrecyOf(attribute, node) };
    const checksum =
      inner.history?.checksum ?? checksumInState(attributes, name, node.prior, inner.history);
    if (checksum && hasMoved(checksum, node.observed)) {
      // A secret stays out of the state only for as long as it has a version.
      const value = attribute.versionOf === undefined ? null : Decimal.from(-1);
      return [name, { value, history: makeHistory(persistentFlags(inner.history)) }];
    }
    return [name, refreshAttribute(attribute, attributes, inner)];
  });
  return assemble(members, node.history);
}

/** A reply that fits several variants equally well is the one that it was before. */
function observedVariant(
  attributes: Attributes,
  { observed, prior }: RefreshNode,
): string | undefined {
  const fitting = Object.keys(attributes).filter(
    (name) => attributes[name]?.variant && isSet(observed, name),
  );
  return fitting.find((name) => isSet(prior, name)) ?? fitting[0];
}

function refreshMap(type: MapType, node: RefreshNode): Refreshed {
  const { prior, observed, history } = node;
  const isServers = (key: string): boolean => {
    const isReserved = isReservedKey(type, key);
    if (!history?.written) return isReserved;
    return isServersKey(
      history,
      key,
      member(prior, key) !== undefined,
      isReserved || ignoresExtras(type),
    );
  };
  const withheld = entriesOf(prior).filter(([key, value]) => {
    if (member(observed, key) !== undefined) return false;
    return (
      value === null || saysNothingNew(type.element, { ...memberNode(node, key), observed: null })
    );
  });
  const members = [...entriesOf(observed), ...withheld]
    .filter(([key]) => !isServers(key))
    .map(([key]) => [key, refresh(type.element, memberNode(node, key))] as const);
  const foreign = [...(history?.inner ?? [])].filter(([, one]) => one.foreign);
  return assemble(members, history, foreign);
}

function refreshList(type: ListType, node: RefreshNode): Refreshed {
  const { history } = node;
  const [prior, observed] = [elementsOf(node.prior), elementsOf(node.observed)];
  const pairs = pairWithServer(type, node.prior, observed, history, node.scope);
  const origins = new Map(pairs.map((now, before) => [now, before]));

  const dropsExtras = ignoresExtras(type) && history?.written;
  const lingers = (index: number): boolean =>
    history?.lingering?.includes(shortDigest(elementIdentity(type, observed[index]))) ?? false;
  const known = pairs.flatMap((index, before) =>
    index === undefined || (dropsExtras && !isOurs(history, before)) ? [] : index,
  );
  const added = unpaired(pairs, observed.length).filter((index) => !dropsExtras || lingers(index));
  const order = type.identity ? [...known, ...added] : [...observed.keys()];

  const elements = order.map((index) => {
    const origin = origins.get(index);
    return refresh(type.element, {
      ...node,
      prior: at(prior, origin) ?? null,
      observed: observed[index],
      history: origin === undefined && dropsExtras ? { written: true } : historyAt(history, origin),
    });
  });
  const histories = elements.map(({ history }, index): HistoryEntry => [index, history]);
  return {
    value: elements.map(({ value }) => value),
    history: makeHistory(persistentFlags(history), histories),
  };
}

function memberNode(node: RefreshNode, key: string): RefreshNode {
  return {
    ...node,
    prior: member(node.prior, key) ?? null,
    observed: member(node.observed, key),
    history: historyAt(node.history, key),
  };
}

function assemble(
  members: readonly (readonly [string, Refreshed])[],
  history: FieldHistory | undefined,
  others: readonly HistoryEntry[] = [],
): Refreshed<ObjectValue> {
  const histories = members.map(([key, one]): HistoryEntry => [key, one.history]);
  return {
    value: Object.fromEntries(members.map(([key, one]) => [key, one.value])),
    history: makeHistory(persistentFlags(history), [...histories, ...others]),
  };
}
