import { isCreateOnly, isReturned, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import { isZero } from "../values/equality.js";
import { covers } from "../values/matching.js";
import { at } from "../values/pairing.js";
import { elementsOf, member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import { authoredState } from "./authored.js";
import {
  type FieldHistory,
  type HistoryEntry,
  isReservedKey,
  makeHistory,
} from "./field-history.js";
import { pairWithPrior } from "./pair-with-prior.js";
import { defaultValue } from "./removal.js";
import { reviewState } from "./review.js";

// A state is inherited if no apply of ours has recorded what is configured in it.

/**
 * The first read treats an inherited state as if it had just been applied. So its empty values
 * stay, and what the server adds to it or hides of it is no drift.
 */
export function inheritedHistory(
  attributes: Attributes,
  state: ObjectValue,
  observed: ObjectValue | undefined,
): FieldHistory | undefined {
  const authored = authoredState(attributes, state, state);
  const nothing = { prior: undefined, priorHistory: undefined };
  return reviewState(attributes, { state, planned: state, authored, observed, ...nothing }).history;
}

export interface Narrowed {
  readonly history: FieldHistory | undefined;
  /** The state holds these values and the configuration omits them, which may be a removal. */
  readonly omitted: readonly Path[];
  /** The server holds keys of these maps that the state lacks, which may be drift. */
  readonly filtered: readonly Path[];
}

interface ConfigAndPrior {
  readonly config: Value;
  readonly prior: Value;
}

interface NarrowNode extends ConfigAndPrior {
  readonly path: Path;
  readonly history: FieldHistory | undefined;
}

/** Only what the configuration has now counts as configured, so nothing else is ever cleared. */
export function narrowHistory(
  attributes: Attributes,
  config: ObjectValue,
  prior: ObjectValue,
  inherited: FieldHistory | undefined,
): Narrowed {
  const omitted: Path[] = [];
  const filtered: Path[] = [];

  function narrow(type: Type, node: NarrowNode): FieldHistory | undefined {
    const { history } = node;
    if (node.config === null) return unwritten(history);
    if (node.config === UNKNOWN || !history?.inner || type.kind === "json") return history;
    const elements = elementsOf(node.config);
    const pairs =
      type.kind === "list" ? pairWithPrior(type, elements, node.prior, undefined, undefined) : [];
    const entries = [...history.inner].map(([step, inner]): HistoryEntry => {
      const below = { path: [...node.path, step], history: inner };
      if (typeof step === "number") {
        const element = at(elements, pairs.includes(step) ? pairs.indexOf(step) : undefined);
        const values: ConfigAndPrior = {
          config: element ?? null,
          prior: elementsOf(node.prior)[step] ?? null,
        };
        return [step, "element" in type ? narrow(type.element, { ...below, ...values }) : inner];
      }
      const values: ConfigAndPrior = {
        config: member(node.config, step) ?? null,
        prior: member(node.prior, step) ?? null,
      };
      if (type.kind === "object")
        return [step, narrowMember(type.attributes, step, { ...below, ...values })];
      if (type.kind !== "map") return [step, inner];
      if (inner.foreign && !isReservedKey(type, step) && !type.extra) filtered.push(node.path);
      return [step, narrow(type.element, { ...below, ...values })];
    });
    return makeHistory(history, entries);
  }

  function narrowMember(
    siblings: Attributes,
    name: string,
    node: NarrowNode,
  ): FieldHistory | undefined {
    const attribute = own(siblings, name);
    if (!attribute) return undefined;
    const isShown = isReturned(attribute, siblings);
    // The old SDK stores a zero for a value that it does not know.
    if (!isShown && isZero(attribute.type, node.prior, undefined)) return unwritten(node.history);
    if (
      isShown &&
      node.config === null &&
      node.history?.written &&
      couldBeCleared(attribute, node.prior)
    )
      omitted.push(node.path);
    return narrow(attribute.type, node);
  }

  const root = { path: [], config, prior, history: inherited };
  return { history: narrow({ kind: "object", attributes }, root), omitted, filtered };
}

function unwritten(history: FieldHistory | undefined): FieldHistory | undefined {
  const entries = [...(history?.inner ?? [])].map(([step, one]): HistoryEntry => [
    step,
    unwritten(one),
  ]);
  return makeHistory({ ...history, written: false }, entries);
}

function couldBeCleared(attribute: Attribute, prior: Value): boolean {
  const { type, block, volatile, wire } = attribute;
  if (!isWritable(attribute) || isCreateOnly(attribute) || block || volatile || wire === false)
    return false;
  const fallback = defaultValue(attribute);
  return !isZero(type, prior, undefined) && !covers(type, fallback ?? null, prior, undefined);
}
