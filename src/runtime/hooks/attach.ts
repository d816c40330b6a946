import { mapWrite, type Operation, type Operations } from "../../definition/operation.js";
import { mapRecord } from "../../definition/records.js";
import type { StateUpgrade } from "../lifecycle/types.js";
import type { ResourceModule } from "../modules.js";
import type { InterceptedOperation } from "../calls/intercepted.js";
import type { HookedOperations } from "../remote/steps.js";
import { type Json, parseJson, stringifyJson } from "../values/json.js";
import { isObject } from "../values/value.js";
import { secretsIn } from "../wire/secrets.js";
import { toFields } from "./fields.js";
import { hookFailure } from "./guard.js";
import { type AnyHooks, HookedSteps } from "./hooked-steps.js";
import type { Role, SettingsContext, Upgrades } from "./types.js";
import { runValidator } from "./validator.js";
import { sendThrough } from "./wire-hooks.js";

/** Every kind of hook is plugged into the definition here. */
export function attachHooks(
  name: string,
  definition: ResourceModule,
  hooks: AnyHooks,
  shared: SettingsContext,
): ResourceModule {
  const { validate, upgrades } = hooks;
  return {
    ...definition,
    operations: hookedOperations(name, definition.operations, hooks, shared),
    ...(upgrades && { upgrades: guardedUpgrades(name, upgrades) }),
    ...(validate && {
      validate: (config, call) => {
        const secrets = secretsIn(definition.attributes, config);
        runValidator(`${name}.validate`, validate, { config, secrets }, call);
      },
    }),
  };
}

function hookedOperations(
  name: string,
  operations: Operations,
  hooks: AnyHooks,
  shared: SettingsContext,
): HookedOperations {
  const intercepted = (role: Role, operation: Operation): InterceptedOperation => ({
    ...operation,
    intercept(request, state, send) {
      const context = { ...shared, operation: role, state: toFields(state) };
      return sendThrough(`${name}.`, hooks, context, request, send);
    },
  });
  const { create, read, lookup, update, delete: deletion, writes = {} } = operations;
  return {
    ...operations,
    ...(create && { create: intercepted("create", create) }),
    read: intercepted("read", read),
    ...(lookup && { lookup: intercepted("read", lookup) }),
    ...(update && { update: intercepted("update", update) }),
    ...(deletion && { delete: intercepted("delete", deletion) }),
    writes: mapRecord(writes, (write) => mapWrite(write, (one) => intercepted("update", one))),
    adapt: (generated, api) => new HookedSteps(name, hooks, generated, api, shared),
  };
}

/** The author's upgrades are wrapped to give plain JSON, and to fail under their own names. */
export function guardedUpgrades(
  resource: string,
  upgrades: Upgrades<object>,
): Record<number, StateUpgrade> {
  return mapRecord(upgrades, (upgrade, version): StateUpgrade => {
    return (stored) => {
      try {
        const fields = upgrade(stored);
        const state = fields instanceof Promise ? null : parseJson(stringifyJson(fields as Json));
        if (isObject(state)) return state;
        throw new TypeError("It must give an object, and cannot be async.");
      } catch (error) {
        throw hookFailure(`${resource}.upgrades[${version}]`, error);
      }
    };
  });
}
