import { isDeepStrictEqual } from "node:util";
import { isReturned, isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { withDigests } from "../values/digest.js";
import { enter, isBlank, type RuleScope } from "../values/equality.js";
import { mapObjects } from "../values/parts.js";
import { type ObjectValue, type Value, valueAt } from "../values/value.js";
import { applyChange } from "./apply.js";
import { withLandedAttempts } from "./attempts.js";
import { configFor } from "./generate-config.js";
import {
  formatImportId,
  lastingId,
  parseImportId,
  withAddressFromId,
  withImportId,
} from "./import-id.js";
import { inheritedHistory } from "./inherited-history.js";
import { checkSupported } from "./inherited-plan.js";
import { located, locationOf, withAddress } from "./location.js";
import { planResource } from "./plan-resource.js";
import { withShiftingPosition } from "./position.js";
import { decodePrivateState, encodePrivateState } from "./private-state.js";
import { refreshState, toState } from "./refresh.js";
import type { Remote } from "./remote.js";
import { defaultValue } from "./removal.js";
import { withoutSecretCopies } from "./secret-copies.js";
import type { ManagedResource, Schema } from "./types.js";
import { upgradeState, withVersion } from "./upgrade.js";
import { validateConfig } from "./validate.js";

const EMPTY: Partial<Record<Type["kind"], Value>> = { string: "", list: [], map: {} };

/** The lifecycle makes no request but through `remote`. */
export function manageResource(stated: Schema, remote: Remote): ManagedResource {
  const schema = withVersion(stated);
  const { attributes } = schema;
  const { address, scope } = remote;
  /** This process has read these objects. The process of an apply reads none. */
  const refreshed = new Set<string | undefined>();

  const resource: ManagedResource = {
    schema,
    address,
    scope,

    validate(config, engine, call) {
      for (const diagnostic of validateConfig(attributes, config, engine)) call.report(diagnostic);
    },

    upgrade: (stored, version) =>
      withAddressFromId(attributes, address, upgradeState(schema, stored, version)),

    async read(current, call) {
      checkSupported(attributes, current.state, "read");
      const privateState = decodePrivateState(attributes, current);
      const at = located(attributes, current.state, privateState.location);
      const reply = await remote.read(at, call);
      if (!reply) return null;
      const observed = withoutSecretCopies(attributes, address, withDigests(attributes, reply), [
        at,
      ]);
      const isFirst = privateState.unrecorded && !privateState.history?.written;
      const before = isFirst
        ? inheritedHistory(attributes, current.state, observed)
        : privateState.history;
      const { value, history } = refreshState(attributes, current.state, observed, before);
      const isUnwritten = privateState.imported && !history?.written;
      const shown = isUnwritten ? withBlanks(attributes, value) : value;
      // A reply need not repeat the address that it was asked for.
      const known = [...address, ...(scope ?? [])];
      const found = withAddress(withAddress(shown, known, at), known, shown);
      const state = {
        ...withImportId(attributes, address, found),
        ...(privateState.imported && lastingId(attributes, address, current.state, found)),
      };
      refreshed.add(formatImportId(address, state));
      // The state keeps a key in the author's spelling for as long as a rule equates the two.
      const isAsFound = (name: string): boolean =>
        isDeepStrictEqual(valueAt(state, name), valueAt(current.state, name));
      const location = locationOf(address.filter(isAsFound), state, at);
      const read = encodePrivateState(attributes, state, { ...privateState, history, location });
      return withLandedAttempts(attributes, read);
    },

    plan(prior, config, call) {
      const wasRead = prior !== null && refreshed.has(formatImportId(address, prior.state));
      const whole = withImpliedDefaults(attributes, config);
      return planResource({ attributes, remote, wasRead }, prior, whole, call);
    },

    apply(change, call) {
      if (change.prior) checkSupported(attributes, change.prior, "read");
      const config = withImpliedDefaults(attributes, change.config);
      return applyChange(attributes, remote, { ...change, config }, call);
    },

    destroy(prior, call) {
      checkSupported(attributes, prior.state, "delete");
      const { location } = decodePrivateState(attributes, prior);
      return remote.delete(located(attributes, prior.state, location), call);
    },

    import(id) {
      const { value } = refreshState(
        attributes,
        null,
        parseImportId(attributes, address, id, scope),
      );
      return encodePrivateState(attributes, value, { history: undefined, imported: true });
    },

    generateConfig: (state) => configFor(attributes, state),
  };
  return remote.position ? withShiftingPosition(resource, remote.position) : resource;
}

/** The configuration gains the default of each omitted attribute that implies one. */
function withImpliedDefaults(attributes: Attributes, config: ObjectValue): ObjectValue {
  return mapRecord(config, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute) return value;
    if (value !== null) return mapObjects(attribute.type, value, withImpliedDefaults);
    if (attribute.defaultFrom !== undefined) return own(config, attribute.defaultFrom) ?? null;
    return attribute.impliesDefault ? toState(attribute.type, defaultValue(attribute)) : null;
  });
}

/**
 * An imported state gets `""`, `[]` or `{}` for each null that a rule equates with it. The engine
 * lets those stand in for a configured value and for an omitted one, but null only for the second.
 */
function withBlanks(attributes: Attributes, state: ObjectValue, outer?: RuleScope): ObjectValue {
  const scope = enter(outer, attributes, state);
  return mapRecord(state, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute || !isShown(attribute, attributes)) return value;
    if (value !== null) {
      return mapObjects(attribute.type, value, (inner, one) => withBlanks(inner, one, scope));
    }
    const empty = EMPTY[attribute.type.kind] ?? null;
    return isBlank(attribute.type, empty, scope) ? empty : null;
  });
}

/** Elsewhere a null may mean that the server does not tell, or that another variant is set. */
function isShown(attribute: Attribute, siblings: Attributes): boolean {
  const { writeOnly, sensitive, forceNew, variant } = attribute;
  if ([writeOnly, sensitive, forceNew, variant].some(Boolean)) return false;
  return isWritable(attribute) && isReturned(attribute, siblings);
}
