import type { Attributes } from "../../definition/attribute.js";
import { type ActionDefinition, invocationAttributes } from "../../definition/features.js";
import { mapRecord } from "../../definition/records.js";
import { ResourceApi } from "../calls/resource-api.js";
import type { ApiClient } from "../http/types.js";
import { withTimeLimit } from "../base/deadline.js";
import { type Call, codedError, ProviderError } from "../base/errors.js";
import { configurable } from "../lifecycle/validate.js";
import { durationMs } from "../values/rules/duration.js";
import type { ObjectValue } from "../values/value.js";
import { findTask } from "../calls/find-task.js";
import { followTask } from "../calls/follow-task.js";
import { sendConfigured } from "./invocation.js";
import type { Action } from "./service.js";

/** Only a write-only argument takes an ephemeral value, and stays out of the plan. */
export function actionArguments(attributes: Attributes): Attributes {
  return mapRecord(attributes, (attribute) =>
    attribute.sensitive && attribute.type.kind === "string"
      ? { ...attribute, writeOnly: true }
      : attribute,
  );
}

export function createAction(definition: ActionDefinition, client: () => ApiClient): Action {
  const { invoke: operation, timeout = "20m" } = definition;
  const api = new ResourceApi(invocationAttributes(definition), client);
  const attributes = actionArguments(api.attributes);

  async function run(config: ObjectValue, call: Call): Promise<string> {
    const reply = await sendConfigured(api, definition, operation, config, call);
    const operations = { read: operation };
    const started = findTask(api, operations, { operation, at: config, reply });
    if (!started) return `${reply.label} gave the status ${String(reply.status)}.`;
    if (await followTask(started, operations, call)) return `The task of ${reply.label} is done.`;
    throw new ProviderError(
      "The API's task cannot be found",
      `${reply.label} was accepted, but its task could not be read. It may or may not have worked.`,
    );
  }

  const late = (): Error =>
    codedError("timed-out", "Timed out", `The action took longer than ${timeout}.`);
  return {
    ...configurable({ ...definition, attributes }),
    invoke: (config, call) =>
      withTimeLimit(call, durationMs(timeout) ?? Infinity, late, (each) => run(config, each)),
  };
}
