import {
  holdsSecret,
  ignoresExtras,
  isReturned,
  isScalarType,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { documentOf } from "../values/documents.js";
import { enter, isBlank, isEmpty, isZero, sameScalar, type Scope } from "../values/equality.js";
import { canonicalJson } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at, type Pairs, unpaired } from "../values/pairing.js";
import { isMask, maskPrint, OPEN, printOf, type Secrecy, secrecyOf } from "../values/secrecy.js";
import {
  elementsOf,
  entriesOf,
  isScalar,
  member,
  type ObjectValue,
  type Value,
} from "../values/value.js";
import { asWritten } from "./document-mask.js";
import {
  hidesAny,
  isOurs,
  isReservedKey,
  isServersKey,
  lasting,
  makeMask,
  type Mask,
  maskAt,
  type MaskEntry,
  returnedPart,
  writtenPart,
} from "./mask.js";
import { elementIdentity } from "./stored-mask.js";
import { isKeptOut } from "./write-only.js";

export interface Refreshed<T extends Value = Value> {
  readonly value: T;
  readonly mask: Mask | undefined;
}

interface Site extends Secrecy {
  readonly prior: Value;
  /** Undefined where the reply leaves it out. */
  readonly observed: Value | undefined;
  readonly mask: Mask | undefined;
  readonly scope: Scope | undefined;
}

/** The state after a read: the server's values, in the prior's order and spelling where equal. */
export function refreshState(
  attributes: Attributes,
  prior: ObjectValue | null,
  observed: ObjectValue,
  mask?: Mask,
): Refreshed<ObjectValue> {
  return refreshObject(attributes, { prior, observed, mask, scope: undefined, ...OPEN });
}

/** An observed value as it enters the state: with every attribute, and no write-only content. */
export function toState(type: Type, observed: Value | undefined, secrecy = OPEN): Value {
  const site: Site = { ...secrecy, prior: null, observed, mask: undefined, scope: undefined };
  return refresh(type, site).value;
}

/** Pairs the elements in the state with those that the server holds now. */
export function pairWithServer(
  type: ListType,
  prior: Value | undefined,
  observed: readonly Value[],
  mask: Mask | undefined,
  scope: Scope | undefined,
): Pairs {
  const leftWritten = elementsOf(returnedPart(writtenPart(type, prior ?? null, mask), mask));
  // An extra must not be taken for an edit of a configured element that is gone.
  const edits = !ignoresExtras(type) || !type.identity?.keys.length;
  return matchElements(type, elementsOf(prior), observed, {
    scope,
    edits,
    reply: true,
    leftWritten,
  });
}

function refresh(type: Type, site: Site): Refreshed {
  const { prior, observed, mask, scope } = site;
  const kept: Refreshed = { value: prior, mask };
  if (prior !== null && saysNothingNew(type, site)) return kept;
  const changedTo = (value: Value): Refreshed => ({ value, mask: makeMask(lasting(mask)) });
  if (observed === undefined || observed === null) {
    const hidesMembers = type.kind === "object" && prior !== null && hidesAny(mask);
    return hidesMembers ? refreshObject(type.attributes, site) : changedTo(null);
  }
  if (type.kind === "object") return refreshObject(type.attributes, site);
  if (!isScalarType(type)) {
    return type.kind === "map" ? refreshMap(type, site) : refreshList(type, site);
  }
  const isPrior = (value: Value): boolean =>
    isScalar(prior) && isScalar(value) && sameScalar(type, prior, value, scope);
  if (isPrior(observed)) return kept;
  if (type.kind === "json" && prior !== null && mask?.written) {
    const rules = { ...site, ignoresExtras: ignoresExtras(type) };
    const ours = canonicalJson(
      asWritten(documentOf(prior), documentOf(observed), mask, rules) ?? null,
    );
    return isPrior(ours) ? kept : { value: ours, mask };
  }
  if (!site.sensitive || !isMask(site, shownText(type, observed))) return changedTo(observed);
  // A secret that was never known, or that has changed behind its mask.
  return { value: null, mask: makeMask({ ...lasting(mask), hidden: true }) };
}

/** A document that is one text may be a mask too. */
export function shownText(type: Type, observed: Value | undefined): Value | undefined {
  return type.kind === "json" ? documentOf(observed) : observed;
}

/** Whether the reply is what the server would give if it still held the prior value. */
function saysNothingNew(type: Type, site: Site): boolean {
  const { prior, observed, mask, scope, sensitive, masked } = site;
  const text = masked && isScalarType(type) ? shownText(type, observed) : undefined;
  if (typeof text === "string" && mask?.shown !== undefined) return mask.shown === maskPrint(text);
  if (isMask(site, text)) return sensitive || mask?.hidden === true;
  if (mask?.hidden && isEmpty(type, observed, scope)) {
    const wasAbsent = sensitive && mask.shown === undefined;
    if (wasAbsent || isEmpty(type, prior, scope)) return true;
  }
  if (observed === undefined && isZero(type, prior, scope)) return true;
  return isBlank(type, prior, scope) && isBlank(type, observed, scope);
}

function refreshAttribute(attribute: Attribute, siblings: Attributes, site: Site): Refreshed {
  const { prior, observed, mask } = site;
  if (attribute.writeOnly) return { value: null, mask };
  const isParameter = attribute.wire === false && attribute.digestOf === undefined;
  if (!isReturned(attribute, siblings) || (isParameter && prior !== null)) {
    return { value: prior ?? toState(attribute.type, observed, site), mask };
  }
  const hidden = (): Refreshed => ({ value: prior, mask: makeMask({ ...mask, hidden: true }) });
  const isMasked = isMask(site, observed);
  // A later plan may adopt a create-only value that the server does not show.
  if (prior === null && (isMasked || (attribute.forceNew && observed === undefined))) {
    return hidden();
  }
  // No configuration could bring back a secret that the server made.
  const isMadeSecret = attribute.mode === "computed" && prior !== null && holdsSecret(attribute);
  if (isMadeSecret && observed === undefined) return hidden();
  if (isMadeSecret && site.sensitive && (isMasked || isEmpty(attribute.type, observed, site.scope)))
    return hidden();
  return refresh(attribute.type, site);
}

function refreshObject(attributes: Attributes, site: Site): Refreshed<ObjectValue> {
  const scope = enter(site.scope, attributes, site.observed, site.prior);
  const variant = observedVariant(attributes, site);
  const members = visibleAttributes(attributes).map(([name, attribute]) => {
    if (attribute.variant && variant !== undefined && name !== variant) {
      return [name, { value: null, mask: undefined }] as const;
    }
    if (isKeptOut(attributes, name, site.prior)) {
      return [name, { value: null, mask: undefined }] as const;
    }
    const inner = { ...memberSite(site, name), scope, ...secrecyOf(attribute, site) };
    return [name, refreshAttribute(attribute, attributes, inner)] as const;
  });
  return assemble(members, site.mask);
}

/** A reply that fits several variants equally well is the one that it was before. */
function observedVariant(attributes: Attributes, { observed, prior }: Site): string | undefined {
  const isSet = (object: Value | undefined, name: string): boolean =>
    (member(object, name) ?? null) !== null;
  const fitting = Object.keys(attributes).filter(
    (name) => attributes[name]?.variant && isSet(observed, name),
  );
  return fitting.find((name) => isSet(prior, name)) ?? fitting[0];
}

function refreshMap(type: MapType, site: Site): Refreshed {
  const { prior, observed, mask } = site;
  const isServers = (key: string): boolean => {
    const isReserved = isReservedKey(type, key);
    if (!mask?.written) return isReserved;
    return isServersKey(
      mask,
      key,
      member(prior, key) !== undefined,
      isReserved || ignoresExtras(type),
    );
  };
  const withheld = entriesOf(prior).filter(([key, value]) => {
    if (member(observed, key) !== undefined) return false;
    return (
      value === null || saysNothingNew(type.element, { ...memberSite(site, key), observed: null })
    );
  });
  const members = [...entriesOf(observed), ...withheld]
    .filter(([key]) => !isServers(key))
    .map(([key]) => [key, refresh(type.element, memberSite(site, key))] as const);
  const foreign = [...(mask?.inner ?? [])].filter(([, one]) => one.foreign);
  return assemble(members, mask, foreign);
}

function refreshList(type: ListType, site: Site): Refreshed {
  const { mask } = site;
  const [prior, observed] = [elementsOf(site.prior), elementsOf(site.observed)];
  const pairs = pairWithServer(type, site.prior, observed, mask, site.scope);
  const origins = new Map(pairs.map((now, before) => [now, before]));

  const dropsExtras = ignoresExtras(type) && mask?.written;
  const lingers = (index: number): boolean =>
    mask?.lingering?.includes(printOf(elementIdentity(type, observed[index]))) ?? false;
  const known = pairs.flatMap((index, before) =>
    index === undefined || (dropsExtras && !isOurs(mask, before)) ? [] : index,
  );
  const added = unpaired(pairs, observed.length).filter((index) => !dropsExtras || lingers(index));
  const order = type.identity ? [...known, ...added] : [...observed.keys()];

  const elements = order.map((index) => {
    const origin = origins.get(index);
    return refresh(type.element, {
      ...site,
      prior: at(prior, origin) ?? null,
      observed: observed[index],
      mask: origin === undefined && dropsExtras ? { written: true } : maskAt(mask, origin),
    });
  });
  const masks = elements.map(({ mask }, index): MaskEntry => [index, mask]);
  return {
    value: elements.map(({ value }) => value),
    mask: makeMask(lasting(mask), masks),
  };
}

function memberSite(site: Site, key: string): Site {
  return {
    ...site,
    prior: member(site.prior, key) ?? null,
    observed: member(site.observed, key),
    mask: maskAt(site.mask, key),
  };
}

function assemble(
  members: readonly (readonly [string, Refreshed])[],
  mask: Mask | undefined,
  others: readonly MaskEntry[] = [],
): Refreshed<ObjectValue> {
  const masks = members.map(([key, one]): MaskEntry => [key, one.mask]);
  return {
    value: Object.fromEntries(members.map(([key, one]) => [key, one.value])),
    mask: makeMask(lasting(mask), [...masks, ...others]),
  };
}
