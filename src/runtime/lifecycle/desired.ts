import { ignoresExtras, isScalarType, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { documentOf } from "../values/documents.js";
import { enter, isEmpty, isZero, type Scope } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { stringifyJson } from "../values/json.js";
import { matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { textsIn } from "../values/parts.js";
import { isMask, OPEN, type Secrecy, secrecyOf } from "../values/secrecy.js";
import {
  elementsOf,
  isList,
  isObject,
  isScalar,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { withServersKeys } from "./document-mask.js";
import { isOurs, isReservedKey, isServersKey, type Mask, maskAt } from "./mask.js";
import { pairWithPrior } from "./pair-with-prior.js";
import { pairWithServer } from "./refresh.js";
import { clearingValue, isRemovalPlanned } from "./removal.js";

/** The versions of one value that a request is made from. Each is undefined where it has none. */
export interface Sources {
  readonly authored: Value | undefined;
  readonly planned: Value | undefined;
  readonly prior: Value | undefined;
  readonly fresh: Value | undefined;
  readonly mask: Mask | undefined;
}

interface Site extends Sources, Secrecy {
  readonly scope: Scope | undefined;
}

/**
 * What the server should hold: what is configured, what clears the removed, and the rest as it is
 * now. A missing key is not to be sent; a null one is. Computed values are there to serve as keys.
 */
export function desiredState(attributes: Attributes, sources: Sources): ObjectValue {
  return desiredObject(attributes, { ...sources, scope: undefined, ...OPEN });
}

function desiredObject(attributes: Attributes, site: Site): ObjectValue {
  const scope = enter(site.scope, attributes, site.authored, site.fresh, site.prior);
  const hasVariant = Object.entries(attributes).some(
    ([name, { variant }]) => variant && member(site.authored, name) !== undefined,
  );
  return mapRecord(attributes, (attribute, name) => {
    const inner = { ...memberSite(site, name), ...secrecyOf(attribute, site), scope };
    if (isOutdated(attributes, name, { ...site, scope })) inner.fresh = undefined;
    const form = secretForms(attributes).get(name);
    const secret = form && member(site.authored, form.writeOnly);
    if (secret !== undefined) return secret;
    if (inner.authored !== undefined) return desired(attribute.type, inner);
    const version = form && memberSite(site, form.version);
    if (version?.mask?.written && version.planned === null) return clear(attribute, inner);
    if (attribute.variant && hasVariant) return undefined;
    const isOmitted = isWritable(attribute) && version?.authored === undefined;
    if (isOmitted && isRemovalPlanned(attribute, inner)) return clear(attribute, inner);
    if (isOmitted && isUnshownZero(attribute, inner)) return inner.planned;
    const isKnownId = attribute.mode === "computed" && isScalar(inner.planned);
    if (inner.fresh === undefined && isKnownId) return inner.planned;
    return isWithheld(attribute.type, inner)
      ? undefined
      : (desired(attribute.type, inner) ?? undefined);
  });
}

/** Whether what the server holds of an attribute has no place in the write. */
function isOutdated(attributes: Attributes, name: string, site: Site): boolean {
  const { planned, prior, scope } = site;
  const { follows = [], variant, readEncoding } = own(attributes, name) ?? {};
  if (readEncoding) return true;
  if (planned === undefined || (prior ?? null) === null) return false;
  // A reply may fit the new variant too, but its values are the old one's.
  if (variant && member(site.authored, name) !== undefined) return member(prior, name) === null;
  return follows.some((sibling) => {
    const type = own(attributes, sibling)?.type;
    const print = (object?: Value): unknown =>
      type && fingerprint(type, member(object, sibling), scope);
    return print(planned) !== print(prior);
  });
}

/** What stands in for a secret must not overwrite it. */
function isWithheld(type: Type, site: Site): boolean {
  const { fresh, mask, scope, sensitive } = site;
  if (isMask(site, fresh)) return true;
  if (!sensitive || type.kind === "object") return false;
  if (mask?.shown !== undefined || isEmpty(type, fresh, scope)) return true;
  return textsIn(type.kind === "json" ? documentOf(fresh) : fresh).some((one) => isMask(site, one));
}

/** Removed while already clear. The reply leaves it out, and a full body would reset it. */
function isUnshownZero({ type, returned }: Attribute, site: Site): boolean {
  const { mask, planned, fresh, scope } = site;
  const isShown = (fresh ?? null) !== null;
  if (!mask?.written || isShown || site.sensitive || returned === false) return false;
  return type.kind !== "object" && (planned ?? null) !== null && isZero(type, planned, scope);
}

function clear(attribute: Attribute, site: Site): Value | undefined {
  const { type } = attribute;
  const cleared = clearingValue(attribute, site.scope);
  if (type.kind === "object" && attribute.updatePath?.length === 0) {
    // The update has no field for the object itself, so each member is cleared.
    const members = mapRecord(type.attributes, (one, name) =>
      maskAt(site.mask, name)?.written ? clearingValue(one, site.scope) : undefined,
    );
    return { ...desiredObject(type.attributes, { ...site, planned: undefined }), ...members };
  }
  if (!ignoresExtras(type)) return cleared;
  const nothing = type.kind === "list" ? [] : type.kind === "map" ? {} : "{}";
  return desired(type, { ...site, authored: cleared ?? nothing });
}

function desired(type: Type, site: Site): Value | undefined {
  const { authored, fresh } = site;
  const source = authored === undefined ? fresh : authored;
  if (source === undefined || source === UNKNOWN) return undefined;
  if (type.kind === "json" && typeof authored === "string")
    return desiredDocument(type, authored, site);
  if (source === null || isScalarType(type)) return source;
  if (type.kind === "list") return desiredList(type, site);
  if (type.kind === "object") return desiredObject(type.attributes, site);
  return isObject(source) ? desiredMap(type, source, site) : undefined;
}

function desiredDocument(type: Type, authored: string, { prior, fresh, mask }: Site): string {
  const [ours, ignores] = [documentOf(authored), ignoresExtras(type)];
  if (ours === undefined || (!mask?.inner && !ignores)) return authored;
  const held = { prior: mask?.written ? documentOf(prior) : undefined, fresh: documentOf(fresh) };
  return stringifyJson(withServersKeys(ours, held, mask, ignores));
}

function desiredMap(type: MapType, source: ObjectValue, site: Site): ObjectValue {
  const { prior, fresh, mask } = site;
  const isOursSoFar = (key: string): boolean => !!mask?.written && member(prior, key) !== undefined;
  const servers = mapRecord(isObject(fresh) ? fresh : {}, (value, key) =>
    isServersKey(mask, key, isOursSoFar(key), ignoresExtras(type) || isReservedKey(type, key))
      ? value
      : undefined,
  );
  return mapRecord({ ...servers, ...source }, (_, key) =>
    desired(type.element, memberSite(site, key)),
  );
}

function desiredList(type: ListType, site: Site): Value[] {
  const { mask, scope } = site;
  const [prior, fresh] = [elementsOf(site.prior), elementsOf(site.fresh)];
  const nothing = { authored: undefined, planned: undefined, prior: undefined, mask: undefined };
  const asItIs = (element: Value | undefined): Value =>
    desired(type.element, { ...site, ...nothing, fresh: element }) ?? null;
  if (!isList(site.authored)) return fresh.map(asItIs);

  const authored = site.authored;
  const inPrior = pairWithPrior(type, authored, site.prior, mask, scope);
  const priorInFresh = pairWithServer(type, site.prior, fresh, mask, scope);

  // A new element takes over one of the same key that the state does not know.
  const strangers = unpaired(priorInFresh, fresh.length);
  const homeless = [...authored.keys()].filter((i) => at(priorInFresh, inPrior[i]) === undefined);
  const takeovers = matchElements(
    type,
    homeless.map((index) => authored[index] ?? null),
    strangers.map((index) => fresh[index] ?? null),
    { scope, reply: true },
  );
  const takenOver = new Map(homeless.map((index, i) => [index, at(strangers, takeovers[i])]));
  const inFresh = authored.map((_, i) => at(priorInFresh, inPrior[i]) ?? takenOver.get(i));

  const elements = authored.map((element, index) =>
    desired(type.element, {
      ...site,
      authored: element,
      planned: elementsOf(site.planned)[index],
      prior: at(prior, inPrior[index]),
      fresh: at(fresh, inFresh[index]),
      mask: maskAt(mask, inPrior[index]),
    }),
  );
  const ours = [...inFresh, ...priorInFresh.filter((_, index) => isOurs(mask, index))];
  const extras = ignoresExtras(type) ? unpaired(ours, fresh.length) : [];
  return [...elements.map((one) => one ?? null), ...extras.map((index) => asItIs(fresh[index]))];
}

function memberSite(site: Site, key: string): Site {
  return {
    ...site,
    authored: member(site.authored, key),
    planned: member(site.planned, key),
    prior: member(site.prior, key),
    fresh: member(site.fresh, key),
    mask: maskAt(site.mask, key),
  };
}
