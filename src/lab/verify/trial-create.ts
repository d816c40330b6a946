import { own } from "../../definition/records.js";
import type { HclObject } from "../../generator/samples/index.js";
import { type ObjectValue, type Value, valueAt, withValueAt } from "../../runtime/values/index.js";
import { ScratchObject } from "../sandbox/scratch-objects.js";
import { asState } from "../sandbox/values.js";
import { isSingleton, isUndeletable } from "../sandbox/index.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";
import { storedAttributes } from "../sandbox/stored-attributes.js";
import { valueOf } from "../sandbox/fields.js";
import type { Instance } from "./instance.js";
import type { Run } from "./run.js";
import { ServerObject } from "./server-object.js";

/** A second object of its resource can be made and deleted without the provider. */
export function allowsTrials({ chosen: { resource } }: Instance, run: Run): boolean {
  const isVersioned = ["nested", "child", "activation"].includes(resource.versioning?.role ?? "");
  const isOnly = isSingleton(resource) || resource.operations.singleton === true;
  return !(run.isMock || run.hasHooks || isVersioned || isOnly || isUndeletable(resource));
}

/**
 * This creates a scratch object beside the instance and deletes it, which takes no engine run. It
 * gives the server's words if it refuses.
 */
export async function trialCreate(
  instance: Instance,
  run: Run,
  values: HclObject,
): Promise<string | undefined> {
  const { name, resource } = instance.chosen;
  const { operations, timeouts } = resource;
  const attributes = storedAttributes(resource);
  const state = run.workspace.state();
  const renamed = JSON.stringify(values).replaceAll(instance.suffix, run.nextSuffix());
  const desired = instance.parents.reduce<ObjectValue>(
    (all, { link, instance: { address } }) => {
      // The state may hold an object as a list of one.
      const value = link.from
        .split(".")
        .reduce<Value>(
          (outer, step) => valueAt(outer, [step]) ?? valueAt(outer, [0, step]) ?? null,
          state.get(address) ?? null,
        );
      return withValueAt(all, link.attribute.split("."), value);
    },
    asState(attributes, JSON.parse(renamed) as object),
  );
  // The provider writes these after the create.
  const late = instance.values.fields
    .filter(({ chain, path: [top = ""] }) => {
      return chain.some(({ sentOn }) => sentOn === "update") || own(operations.writes, top);
    })
    .map(({ path }) => path)
    .filter((path) => valueOf(values, path) !== undefined);
  const { client, scratch, stop } = run;
  const target = { label: name, attributes, operations, timeouts, client };
  const object = new ScratchObject(
    { ...target, given: {}, updates: {}, isInDraft: false },
    scratch,
  );
  try {
    await object.create(desired);
    await object.read();
    if (late.length === 0) return undefined;
    const call = { signal: stop, report: () => undefined };
    await new ServerObject(resource, client).write(object.state, desired, late, call);
    return undefined;
  } catch (error) {
    if (isRefusal(error)) return reasonOf(error);
    throw error;
  } finally {
    await object.remove();
  }
}
