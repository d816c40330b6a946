import { argumentsOf } from "../../definition/data-source.js";
import type { Invocation } from "../../definition/features.js";
import type { Operation } from "../../definition/operation.js";
import { filtered } from "../data-sources/query.js";
import type { ApiClient, ApiReply } from "../http/types.js";
import { expectSuccess } from "../http/reply.js";
import { ResourceApi } from "../calls/resource-api.js";
import type { Call } from "../base/errors.js";
import type { Schema } from "../lifecycle/types.js";
import { validateConfig } from "../lifecycle/validate.js";
import { type ObjectValue, withoutNulls } from "../values/value.js";
import { encodeValue } from "../wire/encode.js";
import type { Configurable } from "./service.js";

export function configurable({ description, deprecated, attributes }: Schema): Configurable {
  return {
    schema: { description, deprecated, attributes },
    validate(config, call) {
      // Nothing here is ever stored, so the engine needs no support for write-only attributes.
      for (const found of validateConfig(attributes, config, { writeOnly: true })) {
        call.report(found);
      }
    },
  };
}

export function apiFor(invocation: Invocation, client: () => ApiClient): ResourceApi {
  return new ResourceApi({ ...argumentsOf(invocation), ...invocation.attributes }, client);
}

/** The request holds only what is configured. A reply that is no success throws. */
export async function sendConfigured(
  api: ResourceApi,
  invocation: Invocation,
  operation: Operation,
  config: ObjectValue,
  call: Call,
): Promise<ApiReply> {
  const { attributes = {} } = invocation;
  const isBare = operation.method === "GET" || operation.method === "DELETE";
  const hasBody = !isBare || Object.values(attributes).some(({ mode }) => mode !== "computed");
  const json = hasBody
    ? encodeValue({ kind: "object", attributes }, withoutNulls(config), { purpose: "create" })
    : undefined;
  const request = filtered(operation, invocation);
  return expectSuccess(await api.send(request, config, call, { desired: config, json }));
}
