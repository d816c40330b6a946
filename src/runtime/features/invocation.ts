import type { Invocation } from "../../definition/features.js";
import type { Operation } from "../../definition/operation.js";
import { filtered } from "../data-sources/list.js";
import type { ApiReply } from "../http/types.js";
import { expectSuccess } from "../http/reply.js";
import { ResourceApi } from "../calls/resource-api.js";
import type { Call } from "../base/errors.js";
import { type ObjectValue, withoutNulls } from "../values/value.js";
import { encodeValue } from "../wire/encode.js";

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
    ? encodeValue({ kind: "object", attributes }, withoutNulls(config), {
        purpose: "create",
        isWhole: true,
      })
    : undefined;
  const request = filtered(operation, invocation);
  return expectSuccess(await api.send(request, config, call, { desired: config, json }));
}
