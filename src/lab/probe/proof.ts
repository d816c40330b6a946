import { isDeepStrictEqual } from "node:util";
import type { Attributes, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import { decodeObject, manageResource } from "../../runtime/api.js";
import {
  isList,
  isObject,
  member,
  type ObjectValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import { quietCall } from "../sandbox/object-calls.js";
import { outsideLists } from "./batch.js";
import type { Sighting, Witness } from "./findings.js";

/** The provider's own refresh and plan say this of one field. */
interface FieldPlan {
  readonly state: Value | undefined;
  readonly isChanged: boolean;
}

/** The first sighting's values are applied, and planned again after each of the server's reads. */
async function plansAfter(
  all: Attributes,
  configured: Sighting,
  reads: readonly Sighting[],
): Promise<FieldPlan[]> {
  const attributes = mapRecord(all, (one, name) => (name in configured.values ? one : undefined));
  let held = configured;
  const read = (): Promise<ObjectValue> => Promise.resolve(decodeObject(attributes, held.json));
  const remote = { address: [], read, create: read, update: read, delete: () => Promise.resolve() };
  const resource = manageResource({ attributes }, remote);
  const call = quietCall(new AbortController().signal);
  const config = asConfig({ kind: "object", attributes }, configured.values) as ObjectValue;
  const planned = await resource.plan(null, config, call);
  const applied = await resource.apply({ prior: null, planned, config }, call);
  const plans: FieldPlan[] = [];
  for (held of reads) {
    const refreshed = applied && (await resource.read(applied, call));
    const plan = await resource.plan(refreshed, config, call);
    const [state, next] = [refreshed, plan].map((one) =>
      valueAt(one?.state, outsideLists(configured.path)),
    );
    plans.push({ state, isChanged: !isDeepStrictEqual(state, next) });
  }
  return plans;
}

/** A plan under these attributes should show the change that the server really made. */
export async function showsDrift(attributes: Attributes, witness: Witness): Promise<boolean> {
  const [before, after] = await plansAfter(attributes, witness[0], witness);
  return after?.isChanged === true && !isDeepStrictEqual(before?.state, after.state);
}

/** The result says whether a plan shows a change right after these values were applied. */
export async function hasFalseDiff(attributes: Attributes, sighting: Sighting): Promise<boolean> {
  const [plan] = await plansAfter(attributes, sighting, [sighting]);
  return plan?.isChanged === true;
}

/** An engine gives null for each attribute that is not set. */
function asConfig(type: Type, value: Value | undefined): Value {
  if (type.kind === "list" && isList(value)) return value.map((one) => asConfig(type.element, one));
  if (!isObject(value)) return value ?? null;
  if (type.kind === "map") return mapRecord(value, (one) => asConfig(type.element, one));
  if (type.kind !== "object") return value;
  return mapRecord(type.attributes, (one, name) =>
    one.mode === "carried" ? undefined : asConfig(one.type, member(value, name)),
  );
}
