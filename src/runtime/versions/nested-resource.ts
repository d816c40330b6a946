import { mapRecord, own } from "../../definition/records.js";
import type { NestedParent } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import { historyAt } from "../lifecycle/field-history.js";
import { plannedChanges, decodePrivateState } from "../lifecycle/private-state.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import { NestedRemote } from "./nested-remote.js";
import type { VersionContext } from "./parents.js";

function withDefaults(config: ObjectValue): ObjectValue {
  return { ...config, activate: member(config, "activate") ?? true };
}

/** A parent in the nested layout: an ordinary resource whose unconfigured kinds stay null. */
export function nestedResource(
  name: string,
  definition: ResourceModule,
  versioning: NestedParent,
  context: VersionContext,
): ManagedResource {
  const { attributes } = definition;
  const plain = manageResource(definition, new NestedRemote(name, definition, versioning, context));
  const isKind = (name: string): boolean => own(versioning.kinds, name) !== undefined;

  return {
    ...plain,

    read(current, call) {
      // An import keeps every kind until an apply has said which ones are configured.
      const { history } = decodePrivateState(attributes, current);
      const state = mapRecord(current.state, (value, name) =>
        isKind(name) && history?.written && !historyAt(history, name)?.written ? null : value,
      );
      return plain.read({ ...current, state }, call);
    },

    async plan(prior, config, call) {
      const plan = await plain.plan(prior, withDefaults(config), call);
      const changed = plannedChanges(plan);
      const state = mapRecord(plan.state, (value, name): Value => {
        const isLetGo = member(config, name) === null && (value === UNKNOWN || changed.has(name));
        return isKind(name) && isLetGo ? null : value;
      });
      return { ...plan, state };
    },

    apply: (change, call) => plain.apply({ ...change, config: withDefaults(change.config) }, call),
  };
}
