import type { Attributes } from "../../definition/attribute.js";
import type { Operations } from "../../definition/operation.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import type { Kind } from "../../definition/versioning.js";
import type { ApiClient } from "../../runtime/api.js";
import {
  elementsOf,
  isObject,
  member,
  type ObjectValue,
  type Value,
} from "../../runtime/values/index.js";
import { storedAttributes } from "../sandbox/stored-attributes.js";

/** A sort of object to experiment on: a resource, or a kind of child of a versioned one. */
export interface ProbeTarget {
  /** The resource under whose entry its findings go. */
  readonly resource: string;
  readonly kind?: string;
  readonly attributes: Attributes;
  readonly operations: Operations;
  readonly timeouts?: ResourceDefinition["timeouts"];
  readonly client: ApiClient;
  /** The author's values, and those that come from parents. */
  readonly given: ObjectValue;
  /** The author's second values. */
  readonly updates: ObjectValue;
  /** Dotted names of the attributes that come from parents. */
  readonly linked: readonly string[];
  /** It lies in a draft that is deleted with its parent. */
  readonly isInDraft: boolean;
}

export function labelOf({ resource, kind }: ProbeTarget): string {
  return kind ? `${resource}.${kind}` : resource;
}

/** The first child that the author gave of this kind supplies its values. */
export function kindTarget(
  parent: ProbeTarget,
  resource: ResourceDefinition,
  [name, { operations }]: [string, Kind],
  client: ApiClient,
): ProbeTarget | undefined {
  const attributes = storedAttributes(resource, name);
  if (Object.keys(attributes).length === 0 || own(parent.given, name) === null) return undefined;
  const first = (value: Value | undefined): ObjectValue =>
    isObject(value) ? value : (elementsOf(value).find(isObject) ?? {});
  return {
    resource: parent.resource,
    kind: name,
    attributes,
    operations,
    client,
    given: first(member(parent.given, name)),
    updates: first(member(parent.updates, name)),
    linked: [],
    isInDraft: true,
  };
}
