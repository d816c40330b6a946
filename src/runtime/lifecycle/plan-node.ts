import type { ListType } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { RuleScope } from "../values/equality.js";
import type { Pairs } from "../values/pairing.js";
import { member, type ObjectValue, type Value } from "../values/value.js";
import { type FieldHistory, historyAt } from "./field-history.js";

export interface Planned<T extends Value = Value> {
  readonly value: T;
  /** The server needs to be told. A new order or spelling is no change. */
  readonly changed: boolean;
}

/** A list change records how a plan paired the elements of an ordered set that it changes. */
export interface ListChange {
  readonly path: Path;
  readonly type: ListType;
  readonly sensitive: boolean;
  readonly prior: readonly Value[];
  readonly planned: readonly Planned[];
  readonly pairs: Pairs;
  readonly removed: readonly number[];
}

/** Planning collects these as it walks the attributes. */
export interface PlanFindings {
  readonly requiresReplace: Path[];
  readonly listChanges: ListChange[];
  /** These create-only values enter the state without a request. */
  readonly adopted: Path[];
  /** These secrets leave the state for their write-only form, with the value that they had. */
  readonly unstored: Path[];
  /** These omitted values of an imported object stay, because no default is known for them. */
  readonly staying: Path[];
  /** These values hold ignored extras in the prior state, and not in the planned one. */
  readonly extras: Path[];
  /** These blocks leave the state and stay on the server, because they were never configured. */
  readonly released: Path[];
}

export function noFindings(): PlanFindings {
  return {
    requiresReplace: [],
    listChanges: [],
    adopted: [],
    unstored: [],
    staying: [],
    extras: [],
    released: [],
  };
}

export interface StatePlan extends PlanFindings {
  readonly state: ObjectValue;
  /** These top-level attributes change. */
  readonly changed: readonly string[];
}

export interface PlanNode {
  readonly path: Path;
  readonly config: Value;
  /** The prior value is the same element's, wherever it stood. A new one has none. */
  readonly prior: Value | undefined;
  /** The stand-in stood at the very same path. The engine accepts no other for the configured value. */
  readonly standIn: Value | undefined;
  readonly history: FieldHistory | undefined;
  readonly scope: RuleScope;
  readonly sensitive: boolean;
  /** The value lies inside one that no update can write. */
  readonly createOnly: boolean;
  readonly imported: boolean;
  /** No apply has yet said what is configured. */
  readonly justImported: boolean;
  readonly findings: PlanFindings;
}

export function memberNode(node: PlanNode, key: string): PlanNode {
  return {
    ...node,
    path: [...node.path, key],
    config: member(node.config, key) ?? null,
    prior: member(node.prior, key),
    standIn: member(node.standIn, key),
    history: historyAt(node.history, key),
  };
}

/** The engine compares at the path, and an index may hold another element than before. */
export function requireReplacement({ path, findings }: PlanNode): void {
  const firstIndex = path.findIndex((step) => typeof step === "number");
  findings.requiresReplace.push(firstIndex < 0 ? path : path.slice(0, firstIndex));
}
