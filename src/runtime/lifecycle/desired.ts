import { ignoresExtras, isScalarType, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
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

interface DesiredContext extends Sources, Secrecy {
  readonly scope: RuleScope | undefined;
}

/**
 * The server should hold what is configured, what clears the removed, and the rest as it is now. A
 * missing key is not to be sent; a null one is. Computed values are there to serve as keys.
 */
export function desiredState(attributes: Attributes, sources: Sources): ObjectValue {
  return desiredObject(attributes, { ...sources, scope: undefined, ...OPEN });
}

function desiredObject(attributes: Attributes, context: DesiredContext): ObjectValue {
  const scope = enter(context.scope, attributes, context.authored, context.fresh, context.prior);
  const hasVariant = Object.entries(attributes).some(
    ([name, { variant }]) => variant && member(context.authored, name) !== undefined,
  );
  return mapRecord(attributes, (attribute, name) => {
    const inner = { ...memberContext(context, name), ...secrecyOf(attribute, context), scope };
    if (isOutdated(attributes, name, { ...context, scope })) inner.fresh = undefined;
    const form = secretForms(attributes).get(name);
    const secret = form && member(context.authored, form.writeOnly);
    if (secret !== undefined) return secret;
    if (inner.authored !== undefined) return desired(attribute.type, inner);
    const version = form && memberContext(context, form.version);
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
function isOutdated(attributes: Attributes, name: string, context: DesiredContext): boolean {
  const { planned, prior, scope } = context;
  const { follows = [], variant, readEncoding } = own(attributes, name) ?? {};
  if (readEncoding) return true;
  if (planned === undefined || (prior ?? null) === null) return false;
  // A reply may fit the new variant too, but its values are the old one's.
  if (variant && member(context.authored, name) !== undefined) return member(prior, name) === null;
  return follows.some((sibling) => {
    const type = own(attributes, sibling)?.type;
    const print = (object?: Value): unknown =>
      type && fingerprint(type, member(object, sibling), scope);
    return print(planned) !== print(prior);
  });
}

/** What stands in for a secret must not overwrite it. */
function isWithheld(type: Type, context: DesiredContext): boolean {
  const { fresh, history, scope, sensitive } = context;
  if (isMask(context, fresh)) return true;
  if (!sensitive || type.kind === "object") return false;
  if (history?.shown !== undefined || isEmpty(type, fresh, scope)) return true;
  return textsIn(type.kind === "json" ? documentOf(fresh) : fresh).some((one) =>
    isMask(context, one),
  );
}

/** A value was removed while already clear. Replies omit it, and a full body would reset it. */
function isUnshownZero({ type, returned }: Attribute, context: DesiredContext): boolean {
  const { history, planned, fresh, scope } = context;
  const isShown = (fresh ?? null) !== null;
  if (!history?.written || isShown || context.sensitive || returned === false) return false;
  return type.kind !== "object" && (planned ?? null) !== null && isZero(type, planned, scope);
}

function clear(attribute: Attribute, context: DesiredContext): Value | undefined {
  const { type } = attribute;
  const cleared = clearingValue(attribute, context.scope);
  if (type.kind === "object" && attribute.updatePath?.length === 0) {
    // The update has no field for the object itself, so each member is cleared.
    const members = mapRecord(type.attributes, (one, name) =>
      historyAt(context.history, name)?.written ? clearingValue(one, context.scope) : undefined,
    );
    return { ...desiredObject(type.attributes, { ...context, planned: undefined }), ...members };
  }
  if (!ignoresExtras(type)) return cleared;
  const nothing = type.kind === "list" ? [] : type.kind === "map" ? {} : "{}";
  return desired(type, { ...context, authored: cleared ?? nothing });
}

function desired(type: Type, context: DesiredContext): Value | undefined {
  const { authored, fresh } = context;
  const source = authored === undefined ? fresh : authored;
  if (source === undefined || source === UNKNOWN) return undefined;
  if (type.kind === "json" && typeof authored === "string")
    return desiredDocument(type, authored, context);
  if (source === null || isScalarType(type)) return source;
  if (type.kind === "list") return desiredList(type, context);
  if (type.kind === "object") return desiredObject(type.attributes, context);
  return isObject(source) ? desiredMap(type, source, context) : undefined;
}

function desiredDocument(
  type: Type,
  authored: string,
  { prior, fresh, history }: DesiredContext,
): string {
  const [ours, ignores] = [documentOf(authored), ignoresExtras(type)];
  if (ours === undefined || (!history?.inner && !ignores)) return authored;
  const held = {
    prior: history?.written ? documentOf(prior) : undefined,
    fresh: documentOf(fresh),
  };
  return stringifyJson(withServersKeys(ours, held, history, ignores));
}

function desiredMap(type: MapType, source: ObjectValue, context: DesiredContext): ObjectValue {
  const { prior, fresh, history } = context;
  const isOursSoFar = (key: string): boolean =>
    !!history?.written && member(prior, key) !== undefined;
  const servers = mapRecord(isObject(fresh) ? fresh : {}, (value, key) =>
    isServersKey(history, key, isOursSoFar(key), ignoresExtras(type) || isReservedKey(type, key))
      ? value
      : undefined,
  );
  return mapRecord({ ...servers, ...source }, (_, key) =>
    desired(type.element, memberContext(context, key)),
  );
}

function desiredList(type: ListType, context: DesiredContext): Value[] {
  const { history, scope } = context;
  const [prior, fresh] = [elementsOf(context.prior), elementsOf(context.fresh)];
  const nothing = { authored: undefined, planned: undefined, prior: undefined, history: undefined };
  const asItIs = (element: Value | undefined): Value =>
    desired(type.element, { ...context, ...nothing, fresh: element }) ?? null;
  if (!isList(context.authored)) return fresh.map(asItIs);

  const authored = context.authored;
  const inPrior = pairWithPrior(type, authored, context.prior, history, scope);
  const priorInFresh = pairWithServer(type, context.prior, fresh, history, scope);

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
      ...context,
      authored: element,
      planned: elementsOf(context.planned)[index],
      prior: at(prior, inPrior[index]),
      fresh: at(fresh, inFresh[index]),
      history: historyAt(history, inPrior[index]),
    }),
  );
  const ours = [...inFresh, ...priorInFresh.filter((_, index) => isOurs(history, index))];
  const extras = ignoresExtras(type) ? unpaired(ours, fresh.length) : [];
  return [...elements.map((one) => one ?? null), ...extras.map((index) => asItIs(fresh[index]))];
}

function memberContext(context: DesiredContext, key: string): DesiredContext {
  return {
    ...context,
    authored: member(context.authored, key),
    planned: member(context.planned, key),
    prior: member(context.prior, key),
    fresh: member(context.fresh, key),
    history: historyAt(context.history, key),
  };
}
