import { isDeepStrictEqual } from "node:util";
import { attributesAlong, isCreateOnly } from "../../definition/attribute-facts.js";
import type { Type } from "../../definition/attribute.js";
import { type DefaultTags, withAllTags } from "../../definition/default-tags.js";
import { pick } from "../../definition/records.js";
import type { Call } from "../base/errors.js";
import {
  elementsOf,
  entriesOf,
  hasUnknown,
  isList,
  isObject,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
  valueAt,
  withValueAt,
} from "../values/value.js";
import { historyAt } from "./field-history.js";
import { decodePrivateState, defaultedIn, withDefaulted } from "./private-state.js";
import type { Instance, ManagedResource, Plan } from "./types.js";

/** Tags are keyed in the same way in both forms: in a list, each is its own key. */
type Tags = ReadonlyMap<string, Value>;

/**
 * `resource` sees the tags with the defaults merged in, as if the author had written them all. The
 * engine sees that value in `all`, and only the resource's own tags in the attribute. So the keys
 * that a state has in `all` alone are those that came from the defaults.
 * @param setting It gives the provider block's value, which may be unknown.
 */
export function withDefaultTags(
  resource: ManagedResource,
  stated: DefaultTags,
  setting: () => Value,
): ManagedResource {
  const { schema } = resource;
  const tags = new TagAttribute(resource, stated, setting);
  const inner = (instance: Instance): Instance => ({
    ...instance,
    state: tags.merged(instance.state),
  });
  /** Other attributes with default tags have their own marks. */
  const marked = (instance: Instance, isDefaulted: boolean, state = instance.state): Instance => {
    const others = defaultedIn(instance).filter((name) => name !== stated.all);
    return withDefaulted({ ...instance, state }, isDefaulted ? [...others, stated.all] : others);
  };
  const isMarked = (instance: Instance): boolean => defaultedIn(instance).includes(stated.all);

  return {
    ...resource,
    schema: { ...schema, attributes: withAllTags(schema.attributes, [stated]) },

    upgrade(stored, version, call) {
      const state = resource.upgrade(stored, version, call);
      const all = member(stored, stated.all) ?? null;
      return {
        ...state,
        [stated.all]: all === null ? tags.own(state) : tagsValue(tags.type, tagsOf(all)),
      };
    },

    async read(current, call) {
      const read = await resource.read(inner(current), call);
      const isDefaulted = isMarked(current);
      return (
        read && marked(read, isDefaulted, tags.refreshed(read.state, current.state, isDefaulted))
      );
    },
    async plan(prior, config, call) {
      const whole = tags.wholeConfig(config, prior);
      const plan = await resource.plan(prior && inner(prior), whole, call);
      const shown = tags.planned(plan, config, whole, prior);
      const isDefaulted = tags.own(config) === null && tags.own(whole) !== null;
      if (!prior || !isDefaulted || tags.wasConfigured(prior)) return shown;
      // The plan for another provider's state records what it was given as configured.
      const withMark = (bytes: Uint8Array): Uint8Array =>
        marked({ ...shown, private: bytes }, true).private;
      return {
        ...shown,
        private: withMark(shown.private),
        learnt: shown.learnt && withMark(shown.learnt),
      };
    },

    async apply({ prior, planned, config }, call) {
      const whole = tags.wholeConfig(config, prior && { state: prior, private: planned.private });
      const change = { prior: prior && tags.merged(prior), planned: inner(planned), config: whole };
      const severities = new Set<string>();
      const watched: Call = {
        signal: call.signal,
        report(diagnostic) {
          severities.add(diagnostic.severity);
          call.report(diagnostic);
        },
      };
      const applied = await resource.apply(change, watched);
      if (!applied) return null;
      // A failed update keeps the old state.
      if (prior && severities.has("error")) {
        return marked(applied, isMarked(planned), tags.parted(applied.state, tags.own(prior)));
      }
      const isDefaulted = tags.own(config) === null && tags.own(whole) !== null;
      const own = tags.own(planned.state);
      const state = tags.parted(applied.state, own === UNKNOWN ? tags.own(applied.state) : own);
      return marked(applied, isDefaulted, state);
    },
  };
}

class TagAttribute {
  readonly type: Type;
  readonly #path: readonly string[];
  readonly #isCreateOnly: boolean;

  constructor(
    private readonly resource: ManagedResource,
    private readonly names: DefaultTags,
    private readonly setting: () => Value,
  ) {
    this.#path = names.attribute.split(".");
    const along = attributesAlong(resource.schema.attributes, names.attribute).flatMap(
      (one) => one ?? [],
    );
    this.type = along.at(-1)?.type ?? { kind: "json" };
    this.#isCreateOnly = along.some(isCreateOnly);
  }

  own(object: ObjectValue): Value {
    return valueAt(object, this.#path) ?? null;
  }

  /** The resource sees the defaults and its own tags in one attribute. */
  merged(state: ObjectValue): ObjectValue {
    const rest = pick(state, (name) => name !== this.names.all);
    return this.#with(rest, this.#all(state));
  }

  /** The engine sees the resource's own tags in the attribute, and all tags in `all`. */
  parted(merged: ObjectValue, own: Value): ObjectValue {
    return { ...this.#with(merged, own), [this.names.all]: this.own(merged) };
  }

  /** A tag that someone added counts as the resource's own, as it would without defaults. */
  refreshed(merged: ObjectValue, before: ObjectValue, isDefaulted: boolean): ObjectValue {
    const own = this.own(before);
    const [former, defaults] = [this.#formerDefaults(before), this.#defaults()];
    const [held, ownKeys] = [tagsOf(this.own(merged)), tagsOf(own)];
    const kept = tagsWhere(
      held,
      (key, value) => ownKeys.has(key) || !(former.has(key) || defaults.get(key) === value),
    );
    const isAllOwn = held.size > 0 ? kept.size === held.size : former.size === 0 && !isDefaulted;
    if (isAllOwn) return this.parted(merged, this.own(merged));
    // A list keeps the author's order.
    const ordered = new Map([...tagsWhere(ownKeys, (key) => kept.has(key)), ...kept]);
    return this.parted(
      merged,
      own === null && kept.size === 0 ? null : tagsValue(this.type, ordered),
    );
  }

  wholeConfig(config: ObjectValue, prior: Instance | null): ObjectValue {
    const rest = pick(config, (name) => name !== this.names.all);
    const whole = this.#whole(this.own(config), prior);
    return whole === null || this.own(config) === UNKNOWN
      ? rest
      : withValueAt(rest, this.#path, whole);
  }

  #whole(own: Value, prior: Instance | null): Value {
    const former = this.#formerDefaults(prior?.state ?? {});
    // New defaults must not replace every object whose tags cannot be changed.
    const isFrozen = this.#isCreateOnly && prior !== null;
    if (hasUnknownKeys(own) || (!isFrozen && hasUnknownKeys(this.setting()))) return UNKNOWN;
    const defaults = isFrozen ? former : this.#defaults();
    if (own !== null || !prior || (this.wasConfigured(prior) && !isFrozen)) {
      const given = tagsOf(own);
      const added = tagsWhere(defaults, (key) => !given.has(key));
      return added.size === 0 ? own : tagsValue(this.type, new Map([...given, ...added]));
    }
    // An omitted attribute is the server's, so the tags that it has stay.
    const isDefaulted = defaultedIn(prior).includes(this.names.all);
    if (defaults.size + former.size === 0 && (!isDefaulted || this.#all(prior.state) === null))
      return null;
    const staying = tagsWhere(
      tagsOf(this.#all(prior.state)),
      (key) => defaults.has(key) || !former.has(key),
    );
    return tagsValue(this.type, new Map([...staying, ...defaults]));
  }

  planned(plan: Plan, config: ObjectValue, whole: ObjectValue, prior: Instance | null): Plan {
    const before = this.own(prior?.state ?? {});
    const own =
      this.own(config) ??
      (this.own(whole) === null ? this.own(plan.state) : this.#ownIfOmitted(plan, prior));
    const [top = ""] = this.#path;
    const [ownKeys, priorKeys] = [tagsOf(own), tagsOf(before)];
    const isAsBefore =
      (own === null) === (before === null) &&
      [...ownKeys.keys()].every((key) => priorKeys.has(key)) &&
      (ownKeys.size === priorKeys.size || plan.withExtras?.includes(top) === true);
    // The prior tags can stand in for the planned ones only together with the prior `all`.
    const together = (names: readonly string[] | undefined): string[] | undefined =>
      names?.flatMap((name) => (name !== top ? [name] : isAsBefore ? [top, this.names.all] : []));
    const [keepable, withExtras] = [together(plan.keepable), together(plan.withExtras)];
    const state = this.parted(plan.state, own);
    // Unknown defaults may turn out to be none, and then the server fills in all that is omitted.
    const omitted = this.#path.findIndex(
      (_, at) => (valueAt(config, this.#path.slice(0, at + 1)) ?? null) === null,
    );
    const isOpen = omitted >= 0 && hasUnknown(this.own(whole));
    const open = isOpen ? withValueAt(state, this.#path.slice(0, omitted + 1), UNKNOWN) : state;
    const awaitsSetting = plan.awaitsSetting === true || hasUnknown(this.setting());
    return { ...plan, state: open, keepable, withExtras, awaitsSetting };
  }

  #ownIfOmitted({ state }: Plan, prior: Instance | null): Value {
    if (!prior) return null;
    const own = this.own(prior.state);
    const all = this.own(state);
    if (own === null || isDeepStrictEqual(all, this.#all(prior.state))) return own;
    const [planned, defaults] = [tagsOf(all), this.#defaults()];
    return tagsValue(
      this.type,
      tagsWhere(tagsOf(own), (key) => planned.has(key) && !defaults.has(key)),
    );
  }

  /** The resource's own record cannot tell an author's tags from defaults that stood in for them. */
  wasConfigured(prior: Instance): boolean {
    const merged = { ...prior, state: this.merged(prior.state) };
    const { history, unrecorded } = decodePrivateState(this.resource.schema.attributes, merged);
    const isWritten = this.#path.reduce(historyAt, history)?.written === true;
    return isWritten && !unrecorded && !defaultedIn(prior).includes(this.names.all);
  }

  #defaults(): Tags {
    return tagsWhere(tagsOf(this.setting()), (_, value) => value !== null);
  }

  #formerDefaults(state: ObjectValue): Tags {
    const own = tagsOf(this.own(state));
    return tagsWhere(tagsOf(this.#all(state)), (key) => !own.has(key));
  }

  #all(state: ObjectValue): Value {
    return member(state, this.names.all) ?? this.own(state);
  }

  /** An enclosing object that is null or unknown stays so. */
  #with(state: ObjectValue, value: Value): ObjectValue {
    const isReachable = isObject(valueAt(state, this.#path.slice(0, -1)));
    return isReachable ? withValueAt(state, this.#path, value) : state;
  }
}

function tagsOf(value: Value | undefined): Tags {
  const texts = elementsOf(value).filter((one) => typeof one === "string");
  return new Map(isList(value) ? texts.map((text) => [text, text]) : entriesOf(value));
}

function tagsValue({ kind }: Type, tags: Tags): Value {
  return kind === "list" ? [...tags.values()] : Object.fromEntries(tags);
}

function tagsWhere(tags: Tags, test: (key: string, value: Value) => boolean): Tags {
  return new Map([...tags].filter(([key, value]) => test(key, value)));
}

/** While this holds, nothing says which tags the value has. */
function hasUnknownKeys(value: Value | undefined): boolean {
  return value === UNKNOWN || (isList(value) && hasUnknown(value));
}
