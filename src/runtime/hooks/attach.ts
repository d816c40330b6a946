import type { Operation, Operations } from "../../definition/operation.js";
import { mapRecord } from "../../definition/records.js";
import type { ResourceModule } from "../modules.js";
import type { InterceptedOperation } from "../calls/intercepted.js";
import type { HookedOperations } from "../remote/steps.js";
import { secretsIn } from "../wire/secrets.js";
import { toFields } from "./fields.js";
import { type AnyHooks, HookedSteps } from "./hooked-steps.js";
import type { Role, SettingsContext } from "./types.js";
import { guardedUpgrades } from "./upgrades.js";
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
    intercept: (request, state, send) =>
      sendThrough(
        `${name}.`,
        hooks,
        { ...shared, operation: role, state: toFields(state) },
        request,
        send,
      ),
  });
  const { create, read, lookup, update, delete: deletion, writes = {} } = operations;
  return {
    ...operations,
    ...(create && { create: intercepted("create", create) }),
    read: intercepted("read", read),
    ...(lookup && { lookup: intercepted("read", lookup) }),
    ...(update && { update: intercepted("update", update) }),
    ...(deletion && { delete: intercepted("delete", deletion) }),
    writes: mapRecord(writes, (write) => ({
      ...write,
      operation: intercepted("update", write.operation),
    })),
    adapt: (generated, api) => new HookedSteps(name, hooks, generated, api, shared),
  };
}
