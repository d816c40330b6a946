import {
  ignoresExtras,
  isReturned,
  isScalarType,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { documentOf } from "../values/documents.js";
import { enter, isEmpty, isZero, type Scope } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { canonicalJson } from "../values/json.js";
import { covers, matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { isMask, maskPrint, OPEN, printOf, type Secrecy, secrecyOf } from "../values/secrecy.js";
import { elementsOf, entriesOf, isList, member, type Value } from "../values/value.js";
import { asWritten, reviewDocument } from "./document-mask.js";
import { isOurs, makeMask, type Mask, maskAt, type MaskEntry } from "./mask.js";
import { pairWithPrior } from "./pair-with-prior.js";
import { shownText } from "./refresh.js";
import { isRemovalPlanned, survivesRemoval } from "./removal.js";
import { pairWithStored } from "./settle.js";
import { elementIdentity } from "./stored-mask.js";

/** Something that the plan asked for and that the server does not hold. */
export interface Mismatch {
  readonly kind: "value" | "absent" | "order" | "elements" | "removal";
  readonly path: Path;
  readonly type: Type;
  /** For `elements`, only those that the other side lacks. */
  readonly sent: Value;
  readonly stored: Value;
}

/** The versions of one value around a write. */
export interface Reviewed {
  readonly state: Value;
  readonly planned: Value | undefined;
  readonly authored: Value | undefined;
  /** Undefined at the top where nothing was read. */
  readonly observed: Value | undefined;
  readonly prior: Value | undefined;
  readonly priorMask: Mask | undefined;
}

interface Site extends Reviewed, Secrecy {
  readonly path: Path;
  /** False below a value that the server did not show, where a gap teaches nothing. */
  readonly isShown: boolean;
  readonly scope: Scope | undefined;
  readonly mismatches: Mismatch[];
}

export interface Review {
  readonly mask: Mask | undefined;
  readonly mismatches: readonly Mismatch[];
}

/** Compares a new state with the read that followed its write, and gives the mask to keep. */
export function reviewState(attributes: Attributes, reviewed: Reviewed): Review {
  const mismatches: Mismatch[] = [];
  const root = { ...OPEN, path: [], scope: undefined, isShown: reviewed.observed !== undefined };
  const entries = reviewObject(attributes, { ...root, ...reviewed, mismatches });
  return { mask: makeMask({ written: true }, entries), mismatches };
}

/** How the server hides a value, where the definition allows that. */
function withholding(type: Type, site: Site): Mask | undefined {
  const { state, observed, scope, sensitive, priorMask } = site;
  if (state === null) return undefined;
  if (!site.isShown) {
    return priorMask?.hidden ? { hidden: true, shown: priorMask.shown } : undefined;
  }
  if (isEmpty(type, observed, scope)) {
    const isNullForEmpty = (observed ?? null) === null && isEmpty(type, state, scope);
    const isBlanked = sensitive && !isEmpty(type, state, scope);
    return (isNullForEmpty && type.kind !== "object") || isBlanked ? { hidden: true } : undefined;
  }
  const text = site.masked && isScalarType(type) ? shownText(type, observed) : undefined;
  if (typeof text !== "string" || covers(type, state, observed, scope)) return undefined;
  // What differs from a secret that the server made itself can only be a stub of it.
  const isStub = sensitive && site.authored === undefined;
  return isStub || isMask(site, text) ? { hidden: true, shown: maskPrint(text) } : undefined;
}

function review(type: Type, site: Site): Mask | undefined {
  const { state, observed, scope } = site;
  const written = site.authored !== undefined;
  const withheld = withholding(type, site);
  const isOmittedZero = observed === undefined && isZero(type, state, scope);
  const inner = { ...site, isShown: site.isShown && !withheld && !isOmittedZero };
  const flags = {
    ...withheld,
    written,
    exact: written && type.kind === "list" && ignoresExtras(type),
  };
  if (type.kind === "json" && state !== null) return makeMask(flags, reviewJson(type, inner));

  const isAbsent = (observed ?? null) === null;
  // An object may be absent because all that it holds is secret.
  const isWhole = isScalarType(type) || state === null || (isAbsent && type.kind !== "object");
  if (isWhole && written && inner.isShown && !covers(type, state, observed, scope)) {
    report(isAbsent ? "absent" : "value", type, site, state, observed ?? null);
  }
  if (isScalarType(type) || state === null) return makeMask(flags);
  if (type.kind === "object") return makeMask(flags, reviewObject(type.attributes, inner));
  const below = { ...inner, isShown: inner.isShown && !isAbsent };
  if (type.kind === "map") return makeMask(flags, reviewMap(type, below));
  return makeMask({ ...flags, lingering: lingering(type, below) }, reviewList(type, below));
}

function reviewJson(type: Type, site: Site): MaskEntry[] {
  const { state, priorMask, scope } = site;
  if (site.authored === undefined) return [];
  if (!site.isShown && priorMask?.written) return [...(priorMask.inner ?? [])];
  const observed = site.isShown ? site.observed : (site.prior ?? state);
  if (covers(type, state, observed, scope)) return [];
  const rules = { ...site, ignoresExtras: ignoresExtras(type) };
  const [ours, theirs] = [documentOf(state), documentOf(observed)];
  const before = priorMask?.written ? documentOf(site.prior) : undefined;
  const mask = reviewDocument(ours, theirs, before, rules);
  const held = asWritten(ours, theirs, mask, rules) ?? null;
  if (site.isShown && !covers(type, state, canonicalJson(held), scope)) {
    report(held === null ? "absent" : "value", type, site, state, observed ?? null);
  }
  return [...(mask?.inner ?? [])];
}

function reviewObject(attributes: Attributes, site: Site): MaskEntry[] {
  const scope = enter(site.scope, attributes, site.state);
  return visibleAttributes(attributes).map(([name, attribute]) => {
    if (attribute.writeOnly || attribute.importId) return [name, undefined];
    const isParameter = attribute.wire === false && attribute.digestOf === undefined;
    const isShown = site.isShown && !isParameter && isReturned(attribute, attributes);
    const inner = { ...memberSite(site, name), ...secrecyOf(attribute, site), isShown, scope };
    return [name, reviewAttribute(attribute, inner)];
  });
}

function reviewAttribute(attribute: Attribute, site: Site): Mask | undefined {
  const { type } = attribute;
  const { authored, prior, priorMask, observed, scope, mismatches } = site;
  const isRemoved =
    authored === undefined && isRemovalPlanned(attribute, { ...site, mask: priorMask });
  if (isRemoved && site.isShown && survivesRemoval(attribute, { ...site, mask: priorMask })) {
    report("removal", type, site, prior ?? null, observed ?? null);
    // It still counts as configured, so the next plan removes it again.
    return makeMask({ written: true }, type.kind === "list" ? [] : [...(priorMask?.inner ?? [])]);
  }
  const found = mismatches.length;
  const mask = review(type, site);
  if (!attribute.forceNew || authored === undefined) return mask;
  const print = mismatches.length > found ? printOf(fingerprint(type, authored, scope)) : undefined;
  return { ...mask, ignored: site.isShown ? print : priorMask?.ignored };
}

function reviewMap(type: MapType, site: Site): MaskEntry[] {
  const { state, prior, priorMask, scope } = site;
  const entries = entriesOf(state).map(([key]): MaskEntry => {
    const inner = memberSite(site, key);
    const mask = review(type.element, inner);
    // A configured key is compared even where its value is a zero.
    const isLost = site.isShown && inner.observed === undefined && !mask?.hidden;
    if (
      isLost &&
      mask?.written &&
      inner.state !== null &&
      isZero(type.element, inner.state, scope)
    ) {
      report("absent", type.element, inner, inner.state, null);
    }
    return [key, mask];
  });
  if (site.authored === undefined) return entries;
  if (!site.isShown && priorMask?.written) {
    const foreign = [...(priorMask.inner ?? [])].filter(([, one]) => one.foreign);
    return [...foreign, ...entries];
  }
  const added = entriesOf(site.isShown ? site.observed : prior)
    .filter(([key]) => member(state, key) === undefined)
    .map(([key, value]): MaskEntry => {
      const before = priorMask?.written ? member(prior, key) : undefined;
      const wasOurs = before !== undefined && !maskAt(priorMask, key)?.foreign;
      const isLeftOver =
        wasOurs && (isMask(site, value) || covers(type.element, before, value, scope));
      if (!isLeftOver) return [key, { foreign: true }];
      report("removal", type.element, memberSite(site, key), before, value);
      return [key, { written: true }];
    });
  return [...entries, ...added];
}

/** The elements that were removed and that the server kept, where they would pass for extras. */
function lingering(type: ListType, site: Site): string[] | undefined {
  const { state, prior, priorMask, scope } = site;
  if (!ignoresExtras(type) || !site.isShown || site.authored === undefined) return undefined;
  const stored = elementsOf(site.observed);
  const extras = unpaired(
    pairWithStored(type, elementsOf(state), stored, scope),
    stored.length,
  ).map((index) => stored[index] ?? null);
  const ours = elementsOf(prior).filter((_, index) => isOurs(priorMask, index));
  const kept = matchElements(type, ours, extras, { scope, reply: true }).flatMap(
    (index) => at(extras, index) ?? [],
  );
  if (kept.length > 0) report("removal", type, site, kept, kept);
  return kept.map((element) => printOf(elementIdentity(type, element)));
}

function reviewList(type: ListType, site: Site): MaskEntry[] {
  const { authored, scope } = site;
  const [state, stored] = [elementsOf(site.state), elementsOf(site.observed)];
  const pairs = pairWithStored(type, state, stored, scope);
  if (site.isShown && authored !== undefined) {
    const lost = state.filter((_, index) => pairs[index] === undefined);
    const extras = ignoresExtras(type) ? [] : unpaired(pairs, stored.length);
    const added = extras.map((index) => stored[index] ?? null);
    if (lost.length > 0 || added.length > 0) report("elements", type, site, lost, added);
    else if (!type.identity && pairs.some((there, here) => there !== here)) {
      report("order", type, site, state, stored);
    }
  }
  const now = isList(authored) ? authored : state;
  const inPrior = pairWithPrior(type, now, site.prior, site.priorMask, scope);
  const entries = state.map((element, index): MaskEntry => {
    const mask = review(type.element, {
      ...site,
      path: [...site.path, index],
      state: element,
      planned: elementsOf(site.planned)[index],
      authored: elementsOf(authored)[index],
      observed: at(stored, pairs[index]),
      prior: at(elementsOf(site.prior), inPrior[index]),
      priorMask: maskAt(site.priorMask, inPrior[index]),
      isShown: site.isShown && pairs[index] !== undefined,
    });
    return [index, mask];
  });
  const isPlain = isScalarType(type.element) && type.element.kind !== "json";
  return isPlain && !ignoresExtras(type) ? entries.filter(([, mask]) => mask?.hidden) : entries;
}

function memberSite(site: Site, key: string): Site {
  return {
    ...site,
    path: [...site.path, key],
    state: member(site.state, key) ?? null,
    planned: member(site.planned, key),
    authored: member(site.authored, key),
    observed: member(site.observed, key),
    prior: member(site.prior, key),
    priorMask: maskAt(site.priorMask, key),
  };
}

function report(kind: Mismatch["kind"], type: Type, site: Site, sent: Value, stored: Value): void {
  site.mismatches.push({ kind, type, sent, stored, path: site.path });
}
