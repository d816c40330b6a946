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
import { storedAttributes } from "../sandbox/kinds.js";
import type { ScratchTarget } from "../sandbox/scratch-objects.js";

/** A target is a sort of object to experiment on: a resource, or a kind of child of a versioned one. */
export interface ProbeTarget extends ScratchTarget {
  /** Its findings go under the entry of this resource. */
  readonly resource: string;
  readonly kind?: string;
  readonly given: ObjectValue;
  readonly updates: ObjectValue;
  /** These dotted attribute names come from parents. */
  readonly linked: readonly string[];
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
    label: `${parent.resource}.${name}`,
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
