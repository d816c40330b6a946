import { onTestFinished } from "vitest";
import type { ApiRequest } from "../../../../src/runtime/http/types.js";
import type { Signer } from "../../../../src/runtime/http/transport.js";
import { createClient } from "../../../../src/runtime/http/client.js";
import type { Access } from "../../../../src/definition/access.js";
import { connectionFor } from "../../../../src/runtime/provider/settings.js";
import { fromLiteral } from "../../../../src/runtime/values/json.js";
import type { FakeApi } from "../../../fakes/fake-api.js";
import type { Json } from "../../../support/engine-output.js";

export async function started<Api extends FakeApi>(api: Api) {
  onTestFinished(() => api.stop());
  return api.start();
}

export function connect(settings: Json, access: Access = {}) {
  const config: Json = fromLiteral({ retry_delay: "1ms", ...settings });
  return connectionFor({ name: "unit-test", resources: {}, ...access }, config);
}

/** A client, and a function that sends "METHOD path" through it. */
export function open(settings: Json, access: Access = {}, sign?: Signer) {
  const client = createClient(connect(settings, access), new AbortController().signal, sign);
  const send = (line: string, more: Partial<ApiRequest> = {}) => {
    const [method, path]: Json = line.split(" ");
    return client.send({ method, path, query: {}, headers: {}, secrets: [], ...more });
  };
  return { client, send };
}
