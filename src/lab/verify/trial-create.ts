import { own } from "../../definition/records.js";
import { valueOf } from "../../generator/samples/hcl.js";
import type { HclObject } from "../../generator/samples/index.js";
import { type ObjectValue, type Value, valueAt, withValueAt } from "../../runtime/values/index.js";
import { storedAttributes } from "../sandbox/kinds.js";
import { quietCall } from "../sandbox/object-calls.js";
import { ScratchObject } from "../sandbox/scratch-objects.js";
import { asState } from "../sandbox/values.js";
import { isSingleton, isUndeletable } from "../sandbox/index.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";
import type { Field } from "../sandbox/fields.js";
import type { TestObject } from "./instance.js";
import type { Run } from "./run.js";
import { ServerObject } from "./server-object.js";

/** A second object of its resource can be made and deleted without the provider. */
export function allowsTrials({ chosen: { resource } }: TestObject, run: Run): boolean {
  const isVersioned = ["nested", "child", "activation"].includes(resource.versioning?.role ?? "");
  const isOnly = isSingleton(resource) || resource.operations.singleton === true;
  return !(run.isMock || run.hasHooks || isVersioned || isOnly || isUndeletable(resource));
}

/** In an update of a scratch object, these fields take these values. */
export type TrialUpdate = readonly [fields: readonly Field[], values: HclObject];

/** The result has the server's words if it refuses such an object, or one of the updates. */
export async function trialCreate(
  ...trial: Parameters<typeof trialObject>
): Promise<string | undefined> {
  const result = await trialObject(...trial);
  return typeof result === "string" ? result : undefined;
}

/**
 * A scratch object is created beside the instance and deleted, which takes no engine run. The
 * result is the object as the server held it last, or the words of a refusal.
 */
export async function trialObject(
  instance: TestObject,
  run: Run,
  values: HclObject,
  updates: readonly TrialUpdate[] = [],
): Promise<ObjectValue | string> {
  const { name, resource } = instance.chosen;
  const { operations, timeouts } = resource;
  const attributes = storedAttributes(resource);
  const state = run.workspace.state();
  const suffix = run.nextSuffix();
  const shaped = (written: HclObject): ObjectValue =>
    instance.parents.reduce<ObjectValue>(
      (all, { link, instance: { address } }) => {
        // The state may hold an object as a list of one.
        const value = link.from
          .split(".")
          .reduce<Value>(
            (outer, step) => valueAt(outer, [step]) ?? valueAt(outer, [0, step]) ?? null,
            state.get(address) ?? null,
          );
        return withValueAt(all, link.attribute, value);
      },
      asState(
        attributes,
        JSON.parse(JSON.stringify(written).replaceAll(instance.suffix, suffix)) as object,
      ),
    );
  // The provider writes these after the create.
  const late = instance.values.fields
    .filter(({ chain, path: [top = ""] }) => {
      return chain.some(({ sentOn }) => sentOn === "update") || own(operations.writes, top);
    })
    .filter(({ path }) => valueOf(values, path) !== undefined);
  const { client, scratch, stop } = run;
  const object = new ScratchObject(
    { label: name, attributes, operations, timeouts, client },
    scratch,
  );
  try {
    await object.create(shaped(values));
    await object.read();
    const call = quietCall(stop);
    for (const [fields, written] of [[late, values] as const, ...updates]) {
      if (fields.length === 0) continue;
      const paths = fields.map(({ path }) => path);
      await new ServerObject(resource, client).write(object.state, shaped(written), paths, call);
      await object.read();
    }
    return object.state;
  } catch (error) {
    if (isRefusal(error)) return reasonOf(error);
    throw error;
  } finally {
    await object.remove();
    // A delete that the provider does not wait for may have done nothing.
    if (object.creation && operations.delete?.wait === false && !stop.aborted)
      await object.expectGone();
  }
}
