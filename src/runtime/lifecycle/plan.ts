import {
  hasAttribute,
  ignoresExtras,
  isAuthored,
  isReturned,
  isScalarType,
  visibleAttributes,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, ListType, MapType, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { coversDocument, documentOf } from "../values/documents.js";
import {
  dependsOnSiblings,
  enter,
  isBlank,
  isEmpty,
  isZero,
  sameScalar,
} from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { covers } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { OPEN, shortDigest } from "../values/secrecy.js";
import {
  elementsOf,
  entriesOf,
  hasUnknown,
  isScalar,
  isSet,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
} from "../values/value.js";
import { movesWith, withoutVolatile } from "./dependents.js";
import { isOurs, historyAt } from "./field-history.js";
import { pairWithPrior } from "./pair-with-prior.js";
import {
  memberNode,
  noFindings,
  type PlanNode,
  type Planned,
  requireReplacement,
  type StatePlan,
} from "./plan-node.js";
import { isJustImported, type PrivateState } from "./private-state.js";
import { toState } from "./refresh.js";
import { clearingValue, defaultValue } from "./removal.js";
import { isKeptOut } from "./write-only.js";

/**
 * The plan has the configuration's order, and carries computed values over from the prior state.
 * Whatever it plans as known stays the same when the configuration's unknowns become known.
 */
export function planState(
  attributes: Attributes,
  config: ObjectValue,
  prior: ObjectValue | undefined,
  privateState: PrivateState,
): StatePlan {
  const { history, imported } = privateState;
  const findings = noFindings();
  const root = { path: [], scope: undefined, sensitive: false, createOnly: false };
  const justImported = isJustImported(privateState);
  const node = {
    ...root,
    justImported,
    config,
    prior,
    standIn: prior,
    history,
    imported,
    findings,
  };
  const { value, edited } = planObject(attributes, node);
  const resent = prior && edited.length > 0 ? reinterpreted(attributes, config, prior) : [];
  const state = mapRecord(value, (planned, name) => {
    const type = edited.length > 0 ? own(attributes, name)?.type : undefined;
    return type ? withoutVolatile(type, planned, member(config, name)) : planned;
  });
  return { state, changed: [...new Set([...edited, ...resent])], ...findings };
}

/** When a `when` rule stops or starts to apply, the spelling of a configured value counts. */
function reinterpreted(attributes: Attributes, config: ObjectValue, prior: ObjectValue): string[] {
  const scopes = [enter(undefined, attributes, prior), enter(undefined, attributes, config, prior)];
  return visibleAttributes(attributes).flatMap(([name, { type }]) => {
    if (!isSet(config, name)) return [];
    const [before, after] = scopes.map((scope) => fingerprint(type, member(prior, name), scope));
    return before === after ? [] : name;
  });
}

function planValue(type: Type, node: PlanNode): Planned {
  const { config, prior, standIn, scope } = node;
  if (config === UNKNOWN) {
    if (hasAttribute(type, (one) => one.forceNew ?? false)) requireReplacement(node);
    return { value: UNKNOWN, changed: true };
  }
  const isSameBlank = isBlank(type, config, scope) && isBlank(type, prior, scope);
  if (config === null) return { value: null, changed: !isSameBlank };
  if (isScalarType(type)) {
    const equals = (other: Value | undefined): other is Value =>
      isScalar(config) && isScalar(other) && sameScalar(type, config, other, scope);
    const value = !dependsOnSiblings(type) && equals(standIn) ? standIn : config;
    if (isSameBlank || equals(prior)) return { value, changed: false };
    const mayHoldExtras = ignoresExtras(type) && !node.history?.written;
    if (mayHoldExtras && isScalar(prior)) node.findings.extras.push(node.path);
    const isHeld = mayHoldExtras && coversDocument(documentOf(config), documentOf(prior), OPEN);
    return { value, changed: !isHeld };
  }
  const { value, changed } =
    type.kind === "object"
      ? planObject(type.attributes, node)
      : type.kind === "map"
        ? planMap(type, node)
        : planList(type, node);
  return { value, changed: !isSameBlank && (changed || (prior ?? null) === null) };
}

function planObject(
  attributes: Attributes,
  node: PlanNode,
): Planned<ObjectValue> & { readonly edited: readonly string[] } {
  const isNew = (node.prior ?? null) === null;
  const scope = enter(node.scope, attributes, node.config, node.prior);
  const visible = visibleAttributes(attributes);
  const hasVariant = visible.some(([name, { variant }]) => variant && isSet(node.config, name));

  const authored = new Map<string, Planned>();
  for (const [name, attribute] of visible.filter(([, one]) => isAuthored(one))) {
    const inner: PlanNode = {
      ...memberNode(node, name),
      scope,
      imported: node.imported || isNewInThisBuild(attributes, name, node),
      sensitive: node.sensitive || (attribute.sensitive ?? false),
      createOnly: node.createOnly || (attribute.forceNew ?? attribute.sentOn === "create"),
    };
    const returned = isReturned(attribute, attributes);
    // A fixed variant that is given up is one that the object had, so the choice has changed.
    const isGivenUp = hasVariant && inner.config === null && (inner.prior ?? null) !== null;
    if (attribute.variant?.fixed && isGivenUp) requireReplacement(inner);
    const forSecret = planSecret(attributes, name, { ...node, scope });
    if (forSecret) authored.set(name, forSecret);
    else if (inner.config !== null) authored.set(name, planConfigured(attribute, returned, inner));
    else if (attribute.variant && hasVariant) authored.set(name, planValue(attribute.type, inner));
    else if (attribute.block) authored.set(name, planOmittedBlock(attribute, inner));
    else authored.set(name, planOmitted(attribute, returned, inner));
  }

  const edited = [...authored].filter(([, { changed }]) => changed).map(([name]) => name);
  const entries = visible.map(([name, attribute]): [string, Value] => {
    if (attribute.writeOnly) return [name, null];
    const planned = authored.get(name);
    const isDecided = planned?.changed === true || isSet(node.config, name);
    if (planned && (isNew || isDecided || attribute.block)) return [name, planned.value];
    const moves =
      isReturned(attribute, attributes) &&
      !isKeptOut(attributes, name, node.config) &&
      movesWith(
        { prior: node.prior, names: edited },
        name,
        attribute,
        historyAt(node.history, name),
      );
    const isDigest = attribute.digestOf !== undefined;
    if (isNew || (moves && !isDigest)) return [name, UNKNOWN];
    return [name, planned ? planned.value : (member(node.prior, name) ?? null)];
  });
  return { value: Object.fromEntries(entries), changed: edited.length > 0, edited };
}

/** Only a build that lacked a required attribute can have applied its object without it. */
function isNewInThisBuild(
  attributes: Attributes,
  name: string,
  { prior, history }: PlanNode,
): boolean {
  const isRequired = own(attributes, name)?.mode === "required";
  const wasOmitted = history?.written === true && !historyAt(history, name)?.written;
  return isRequired && wasOmitted && !isKeptOut(attributes, name, prior);
}

/** The result is undefined unless the attribute is a secret in its write-only form, or its version. */
function planSecret(attributes: Attributes, name: string, node: PlanNode): Planned | undefined {
  const { config, prior, scope } = node;
  const secret = own(attributes, name)?.versionOf ?? name;
  const form = secretForms(attributes).get(secret);
  if (!form || !isKeptOut(attributes, secret, config)) return undefined;
  const version = member(config, form.version) ?? null;
  if (name === secret) return { value: version === UNKNOWN ? UNKNOWN : null, changed: false };

  const given = member(config, form.writeOnly) ?? null;
  const stored = member(prior, secret) ?? null;
  const type = own(attributes, secret)?.type;
  if (!type || stored === null || !covers(type, given, stored, scope)) return undefined;
  node.findings.unstored.push([...node.path, secret]);
  return { value: version, changed: false };
}

function planConfigured(attribute: Attribute, returned: boolean, node: PlanNode): Planned {
  const { prior, config, history, scope } = node;
  // Another provider may have stored a zero for a value that it could not read.
  const isFilledIn = (): boolean =>
    prior !== undefined &&
    isZero(attribute.type, prior, scope) &&
    !isZero(attribute.type, config, scope);
  const isUnread =
    prior === null ? !returned || history?.hidden : !returned && !history?.written && isFilledIn();
  if (node.createOnly && node.imported && isUnread) {
    node.findings.adopted.push(node.path);
    return { ...planValue(attribute.type, { ...node, findings: noFindings() }), changed: false };
  }
  const planned = planValue(attribute.type, node);
  if (planned.changed && attribute.forceNew && !wasIgnored(attribute, node)) {
    requireReplacement(node);
  }
  return planned;
}

/** A new object would fare no better with a value that this one was created with. */
function wasIgnored({ type }: Attribute, { config, history, scope }: PlanNode): boolean {
  return (
    history?.ignored !== undefined &&
    history.ignored === shortDigest(fingerprint(type, config, scope))
  );
}

/** After an import an omitted attribute gets what a create would give it, if that is known. */
function planImported(attribute: Attribute, node: PlanNode): Planned | undefined {
  const { type, volatile, follows } = attribute;
  const { prior = null, scope } = node;
  if (prior === null || volatile || follows) return undefined;
  const fallback = type.kind === "object" ? undefined : defaultValue(attribute);
  if (fallback === undefined || ignoresExtras(type)) {
    if (!isZero(type, prior, scope)) node.findings.staying.push(node.path);
    return undefined;
  }
  const value = toState(type, clearingValue(attribute, scope));
  const isDefault = covers(type, value, prior, scope) && covers(type, prior, value, scope);
  return isDefault ? undefined : { value, changed: true };
}

/** The engine lets no provider plan a block that the configuration lacks. */
function planOmittedBlock({ type }: Attribute, node: PlanNode): Planned {
  const isHeld =
    (node.prior ?? null) !== null &&
    !(type.kind === "list" && isEmpty(type, node.prior, node.scope));
  const changed = isHeld && !node.createOnly && node.history?.written === true;
  if (isHeld && !changed) node.findings.released.push(node.path);
  return { value: null, changed };
}

function planOmitted(attribute: Attribute, returned: boolean, node: PlanNode): Planned {
  const { type } = attribute;
  const { prior, scope } = node;
  const isReadBack = returned && (attribute.wire !== false || attribute.readFrom !== undefined);
  const serversChoice: Value = isReadBack ? UNKNOWN : null;
  if (prior === undefined) return { value: serversChoice, changed: false };

  const kept: Planned = { value: prior, changed: false };
  if (node.createOnly || attribute.digestOf !== undefined) return kept;
  if (node.justImported && !node.history?.written) return planImported(attribute, node) ?? kept;
  if (!node.history?.written || prior === null) return kept;
  const cleared = clearingValue(attribute, scope);
  if (cleared === undefined) return { value: serversChoice, changed: true };
  if (type.kind === "object" && cleared !== null) {
    return isEmpty(type, prior, scope) ? kept : { value: serversChoice, changed: true };
  }
  const isClear = covers(type, cleared, prior, scope) && covers(type, prior, cleared, scope);
  return isClear ? kept : { value: isReadBack ? toState(type, cleared) : null, changed: true };
}

function planMap(type: MapType, node: PlanNode): Planned {
  const configured = Object.fromEntries(entriesOf(node.config));
  const members = mapRecord(configured, (_, key) => {
    const inner = memberNode(node, key);
    const isLookedInto = type.element.kind === "object";
    return planValue(type.element, isLookedInto ? inner : { ...inner, standIn: undefined });
  });
  const lost = entriesOf(node.prior).filter(([key]) => !Object.hasOwn(members, key));
  const losesKey = lost.some(
    ([key]) =>
      !ignoresExtras(type) || (node.history?.written && !historyAt(node.history, key)?.foreign),
  );
  if (lost.length > 0 && !losesKey) node.findings.extras.push(node.path);
  return {
    value: mapRecord(members, ({ value }) => value),
    changed: losesKey || Object.values(members).some(({ changed }) => changed),
  };
}

function planList(type: ListType, node: PlanNode): Planned {
  const [config, prior] = [elementsOf(node.config), elementsOf(node.prior)];
  const pairs = pairWithPrior(type, config, node.prior, node.history, node.scope);
  const standInOf = elementStandIns(type, elementsOf(node.standIn));
  const planned = config.map((element, index): Planned => {
    const { value, changed } = planValue(type.element, {
      ...node,
      path: [...node.path, index],
      config: element,
      prior: at(prior, pairs[index]),
      standIn: standInOf(element, index),
      history: historyAt(node.history, pairs[index]),
    });
    const isInPlace = type.identity ? pairs[index] !== undefined : pairs[index] === index;
    return { value, changed: changed || !isInPlace };
  });

  const lost = unpaired(pairs, prior.length);
  const removed = lost.filter((index) => !ignoresExtras(type) || isOurs(node.history, index));
  if (removed.length < lost.length) node.findings.extras.push(node.path);
  const changed = removed.length > 0 || planned.some((element) => element.changed);
  if (changed && type.identity && !config.some(hasUnknown)) {
    const { path, sensitive } = node;
    node.findings.listChanges.push({ path, type, sensitive, prior, planned, pairs, removed });
  }
  return { value: planned.map(({ value }) => value), changed };
}

/** The engine looks inside a collection only for objects, and never inside a set. */
function elementStandIns(
  { element, identity }: ListType,
  standIns: readonly Value[],
): (config: Value, index: number) => Value | undefined {
  if (element.kind !== "object" || identity?.as === "set") return () => undefined;
  if (identity?.as !== "map") return (_, index) => standIns[index];
  const [key = ""] = identity.keys;
  const byKey = new Map(standIns.map((one) => [member(one, key), one] as const));
  return (config) => byKey.get(member(config, key));
}
