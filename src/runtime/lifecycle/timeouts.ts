import { isDeepStrictEqual } from "node:util";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Timeouts } from "../../definition/provider.js";
import { mapRecord, pick } from "../../definition/records.js";
import { durationMs } from "../values/rules/duration.js";
import { entriesOf, member, type ObjectValue, type Value, valueAt } from "../values/value.js";
import { withTimeLimit } from "../base/deadline.js";
import { type Call, codedError } from "../base/errors.js";
import type { Instance, ManagedResource } from "./types.js";

type TimedOperation = keyof Timeouts;

const DEFAULTS = { create: "20m", read: "20m", update: "20m", delete: "20m" };

/** The block is called `timeouts`, unless the API has a field of that name. */
export function timeoutsName(attributes: Attributes, name = "timeouts"): string {
  return Object.hasOwn(attributes, name) ? timeoutsName(attributes, `operation_${name}`) : name;
}

export function timeoutsBlock(defaults?: Timeouts): Attribute {
  const attributes = mapRecord({ ...DEFAULTS, ...defaults }, (limit, action): Attribute => {
    const description = `How long the ${action} may take, such as \`30s\` or \`1h30m\`. By default \`${limit}\`.`;
    return { mode: "optional", type: { kind: "string" }, description };
  });
  return { mode: "optional", block: true, wire: false, type: { kind: "object", attributes } };
}

/** The `timeouts` block is added and enforced here, so `resource` never sees it. */
export function withTimeouts(resource: ManagedResource, defaults?: Timeouts): ManagedResource {
  const { schema } = resource;
  const name = timeoutsName(schema.attributes);
  const limits = { ...DEFAULTS, ...defaults };
  const limitsMs = new Map<string, number>();

  const strip = (object: ObjectValue): ObjectValue => pick(object, (key) => key !== name);
  const inner = (instance: Instance): Instance => ({ ...instance, state: strip(instance.state) });
  const outer = <Result extends Instance>(result: Result, source: ObjectValue): Result => ({
    ...result,
    state: { ...result.state, [name]: member(source, name) ?? null },
  });
  const limited = <Result>(
    action: TimedOperation,
    source: ObjectValue,
    call: Call,
    work: (call: Call) => Promise<Result>,
  ): Promise<Result> => {
    const given = valueAt(source, [name, action]);
    const limit = typeof given === "string" ? given : limits[action];
    const detail = `The ${action} took longer than ${limit}. To wait longer, set ${action} in the resource's ${name} block.`;
    const reason = (): Error => codedError("timed-out", "Timed out", detail);
    const ms = limitsMs.get(limit) ?? durationMs(limit) ?? Infinity;
    limitsMs.set(limit, ms);
    return withTimeLimit(call, ms, reason, work);
  };

  return {
    ...resource,
    schema: { ...schema, attributes: { ...schema.attributes, [name]: timeoutsBlock(limits) } },

    validate(config, engine, call) {
      resource.validate(strip(config), engine, call);
      for (const [action, limit] of entriesOf(member(config, name))) {
        if (typeof limit !== "string" || durationMs(limit) !== undefined) continue;
        const detail = `${name}.${action} must be a duration such as "30s" or "1h30m".`;
        call.report({ severity: "error", summary: "Invalid value", detail, path: [name, action] });
      }
    },

    upgrade(stored, version, call) {
      return { ...resource.upgrade(stored, version, call), [name]: member(stored, name) ?? null };
    },

    async read(current, call) {
      const read = await limited("read", current.state, call, (each) =>
        resource.read(inner(current), each),
      );
      return read && outer(read, current.state);
    },

    async plan(prior, config, call) {
      const plan = await limited("read", config, call, (each) =>
        resource.plan(prior && inner(prior), strip(config), each),
      );
      const block = (object?: ObjectValue): Value => member(object, name) ?? null;
      const isSame = isDeepStrictEqual(block(prior?.state), block(config));
      return outer({ ...plan, keepable: isSame ? plan.keepable : plan.withExtras }, config);
    },

    async apply({ prior, planned, config }, call) {
      const change = {
        prior: prior && strip(prior),
        planned: inner(planned),
        config: strip(config),
      };
      const applied = await limited(prior ? "update" : "create", planned.state, call, (each) =>
        resource.apply(change, each),
      );
      return applied && outer(applied, planned.state);
    },

    destroy: (prior, call) =>
      limited("delete", prior.state, call, (each) => resource.destroy(inner(prior), each)),
  };
}
