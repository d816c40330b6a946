import { ignoresExtras, isScalarType, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { documentOf } from "../values/documents.js";
import { enter, isEmpty, isZero, type RuleScope } from "../values/equality.js";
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
import { withServersKeys } from "./document-history.js";
import {
  isOurs,
  isReservedKey,
  isServersKey,
  type FieldHistory,
  historyAt,
} from "./field-history.js";
import { pairWithPrior } from "./pair-with-prior.js";
import { pairWithServer } from "./refresh.js";
import { clearingValue, isRemovalPlanned } from "./removal.js";

/** A request is made from these versions of one value. Any of them may be undefined. */
export interface Sources {
  readonly authored: Value | undefined;
  readonly planned: Value | undefined;
  readonly prior: Value | undefined;
  readonly fresh: Value | undefined;
  readonly history: FieldHistory | undefined;
}

interface DesiredNode extends Sources, Secrecy {
  readonly scope: RuleScope;
}

/**
 * The server should hold what is configured, what clears the removed, and the rest as it is now. A
 * missing key is not to be sent; a null one is. Computed values are there to serve as keys.
 */
export function desiredState(attributes: Attributes, sources: Sources): ObjectValue {
  return desiredObject(attributes, { ...sources, scope: undefined, ...OPEN });
}

function desiredObject(attributes: Attributes, node: DesiredNode): ObjectValue {
  const scope = enter(node.scope, attributes, node.authored, node.fresh, node.prior);
  const hasVariant = Object.entries(attributes).some(
    ([name, { variant }]) => variant && member(node.authored, name) !== undefined,
  );
  return mapRecord(attributes, (attribute, name) => {
    const inner = { ...memberNode(node, name), ...secrecyOf(attribute, node), scope };
    if (isOutdated(attributes, name, { ...node, scope })) inner.fresh = undefined;
    const form = secretForms(attributes).get(name);
    const secret = form && member(node.authored, form.writeOnly);
    if (secret !== undefined) return secret;
    if (inner.authored !== undefined) return desired(attribute.type, inner);
    const version = form && memberNode(node, form.version);
    if (version?.history?.written && version.planned === null) return clear(attribute, inner);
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

/** What the server holds of an outdated attribute has no place in the write. */
function isOutdated(attributes: Attributes, name: string, node: DesiredNode): boolean {
  const { planned, prior, scope } = node;
  const { follows = [], variant, readEncoding } = own(attributes, name) ?? {};
  if (readEncoding) return true;
  if (planned === undefined || (prior ?? null) === null) return false;
  // A reply may fit the new variant too, but its values are the old one's.
  if (variant && member(node.authored, name) !== undefined) return member(prior, name) === null;
  return follows.some((sibling) => {
    const type = own(attributes, sibling)?.type;
    const fingerprintIn = (object?: Value): unknown =>
      type && fingerprint(type, member(object, sibling), scope);
    return fingerprintIn(planned) !== fingerprintIn(prior);
  });
}

/** What stands in for a secret must not overwrite it. */
function isWithheld(type: Type, node: DesiredNode): boolean {
  const { fresh, history, scope, sensitive } = node;
  if (isMask(node, fresh)) return true;
  if (!sensitive || type.kind === "object") return false;
  if (history?.shown !== undefined || isEmpty(type, fresh, scope)) return true;
  return textsIn(type.kind === "json" ? documentOf(fresh) : fresh).some((one) => isMask(node, one));
}

/** A value was removed while already clear. Replies omit it, and a full body would reset it. */
function isUnshownZero({ type, returned }: Attribute, node: DesiredNode): boolean {
  const { history, planned, fresh, scope } = node;
  const isShown = (fresh ?? null) !== null;
  if (!history?.written || isShown || node.sensitive || returned === false) return false;
  return type.kind !== "object" && (planned ?? null) !== null && isZero(type, planned, scope);
}

function clear(attribute: Attribute, node: DesiredNode): Value | undefined {
  const { type } = attribute;
  const cleared = clearingValue(attribute, node.scope);
  if (type.kind === "object" && attribute.updatePath?.length === 0) {
    // The update has no field for the object itself, so each member is cleared.
    const members = mapRecord(type.attributes, (one, name) =>
      historyAt(node.history, name)?.written ? clearingValue(one, node.scope) : undefined,
    );
    return { ...desiredObject(type.attributes, { ...node, planned: undefined }), ...members };
  }
  if (!ignoresExtras(type)) return cleared;
  const nothing = type.kind === "list" ? [] : type.kind === "map" ? {} : "{}";
  return desired(type, { ...node, authored: cleared ?? nothing });
}

function desired(type: Type, node: DesiredNode): Value | undefined {
  const { authored, fresh } = node;
  const source = authored === undefined ? fresh : authored;
  if (source === undefined || source === UNKNOWN) return undefined;
  if (type.kind === "json" && typeof authored === "string")
    return desiredDocument(type, authored, node);
  if (source === null || isScalarType(type)) return source;
  if (type.kind === "list") return desiredList(type, node);
  if (type.kind === "object") return desiredObject(type.attributes, node);
  return isObject(source) ? desiredMap(type, source, node) : undefined;
}

function desiredDocument(
  type: Type,
  authored: string,
  { prior, fresh, history }: DesiredNode,
): string {
  const [ours, ignores] = [documentOf(authored), ignoresExtras(type)];
  if (ours === undefined || (!history?.inner && !ignores)) return authored;
  const held = {
    prior: history?.written ? documentOf(prior) : undefined,
    fresh: documentOf(fresh),
  };
  return stringifyJson(withServersKeys(ours, held, history, ignores));
}

function desiredMap(type: MapType, source: ObjectValue, node: DesiredNode): ObjectValue {
  const { prior, fresh, history } = node;
  const isOursSoFar = (key: string): boolean =>
    !!history?.written && member(prior, key) !== undefined;
  const servers = pick(isObject(fresh) ? fresh : {}, (key) =>
    isServersKey(history, key, isOursSoFar(key), ignoresExtras(type) || isReservedKey(type, key)),
  );
  return mapRecord({ ...servers, ...source }, (_, key) =>
    desired(type.element, memberNode(node, key)),
  );
}

function desiredList(type: ListType, node: DesiredNode): Value[] {
  const { history, scope } = node;
  const [prior, fresh] = [elementsOf(node.prior), elementsOf(node.fresh)];
  const nothing = { authored: undefined, planned: undefined, prior: undefined, history: undefined };
  const asItIs = (element: Value | undefined): Value =>
    desired(type.element, { ...node, ...nothing, fresh: element }) ?? null;
  if (!isList(node.authored)) return fresh.map(asItIs);

  const authored = node.authored;
  const inPrior = pairWithPrior(type, authored, node.prior, history, scope);
  const priorInFresh = pairWithServer(type, node.prior, fresh, history, scope);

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
      ...node,
      authored: element,
      planned: elementsOf(node.planned)[index],
      prior: at(prior, inPrior[index]),
      fresh: at(fresh, inFresh[index]),
      history: historyAt(history, inPrior[index]),
    }),
  );
  const ours = [...inFresh, ...priorInFresh.filter((_, index) => isOurs(history, index))];
  const extras = ignoresExtras(type) ? unpaired(ours, fresh.length) : [];
  return [...elements.map((one) => one ?? null), ...extras.map((index) => asItIs(fresh[index]))];
}

function memberNode(node: DesiredNode, key: string): DesiredNode {
  return {
    ...node,
    authored: member(node.authored, key),
    planned: member(node.planned, key),
    prior: member(node.prior, key),
    fresh: member(node.fresh, key),
    history: historyAt(node.history, key),
  };
}
