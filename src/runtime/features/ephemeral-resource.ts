import { type EphemeralDefinition, invocationAttributes } from "../../definition/features.js";
import { mapRecord, own } from "../../definition/records.js";
import { stateOf } from "../data-sources/list.js";
import type { ApiClient } from "../http/types.js";
import { expectJson, expectSuccess } from "../http/reply.js";
import { ResourceApi } from "../calls/resource-api.js";
import { ProviderError } from "../base/errors.js";
import type { DataSource } from "../lifecycle/types.js";
import { configurable } from "../lifecycle/validate.js";
import { durationMs } from "../values/rules/duration.js";
import { type JsonObject, parseJson, stringifyJson } from "../values/json.js";
import { jsonAt } from "../wire/json-path.js";
import { sendConfigured } from "./invocation.js";
import type { EphemeralResource } from "./service.js";

export function createEphemeralResource(
  definition: EphemeralDefinition,
  client: () => ApiClient,
): EphemeralResource {
  const { attributes = {}, open, renew, renewEvery = "", close } = definition;
  const api = new ResourceApi(invocationAttributes(definition), client);
  const interval = renew && durationMs(renewEvery);
  const renewAt = (): number | undefined => interval && Date.now() + interval;
  const resultIn = (data: Uint8Array): JsonObject =>
    parseJson(Buffer.from(data).toString()) as JsonObject;

  return {
    ...configurable({ ...definition, attributes: api.attributes }),

    async open(config, call) {
      const reply = await sendConfigured(api, definition, open, config, call);
      const json = jsonAt(expectJson(reply), open.envelope ?? []);
      if (json === undefined) {
        const detail = `The reply to ${reply.label} holds no object where the spec has it. The provider's spec needs another envelope.`;
        throw new ProviderError("The API's reply has another shape than its spec", detail);
      }
      const [decoded = {}] = new ResourceApi(attributes, client).decode([json], reply.label, call);
      const answered = stateOf(attributes, decoded);
      // The engine takes no other value for an argument than the configured one.
      const result = mapRecord(config, (given, name) => given ?? own(answered, name) ?? null);
      const data = (renew ?? close) && Buffer.from(stringifyJson(result as JsonObject));
      return { result, private: data, renewAt: renewAt() };
    },

    async renew(data, call) {
      if (renew) expectSuccess(await api.send(renew, resultIn(data), call));
      return { private: data, renewAt: renewAt() };
    },

    async close(data, call) {
      const reply = close && (await api.send({ idempotent: true, ...close }, resultIn(data), call));
      if (reply && !api.saysGone(reply)) expectSuccess(reply);
    },
  };
}

/** The ephemeral resource reads as the data source does, but the engine does not store the result. */
export function unstored(source: DataSource): EphemeralResource {
  return {
    ...source,
    open: async (config, call) => ({ result: await source.read(config, call) }),
    renew: () => Promise.resolve({}),
    close: () => Promise.resolve(),
  };
}
