import { expectSuccess } from "../http/reply.js";
import type { ApiClient, ApiReply, ApiRequest } from "../http/types.js";
import { stringifyJson, tryParseJson, type Json } from "../values/json.js";
import { runHook } from "./guard.js";
import type { HookReply, HookRequest, LoginContext, WireHooks } from "./types.js";

const ABSOLUTE = /^https?:\/\//i;

function jsonIn(body: ApiRequest["body"]): Json | undefined {
  const isJson = body?.mediaType.includes("json") && typeof body.content === "string";
  return isJson ? tryParseJson(String(body?.content)) : undefined;
}

function toHookRequest({ method, path, url, query, headers, body }: ApiRequest): HookRequest {
  const json = jsonIn(body);
  return {
    method,
    path: url?.href ?? path,
    query,
    headers,
    ...(json === undefined ? { body } : { json }),
  };
}

/** `base` gives what a hook does not see, such as the signal and the secrets. */
function fromHookRequest(
  request: HookRequest,
  base: Pick<ApiRequest, "secrets" | "signal" | "body">,
): ApiRequest {
  const { method, path, query = {}, headers = {} } = request;
  const json = request.json as Json | undefined;
  const mediaType = base.body?.mediaType.includes("json")
    ? base.body.mediaType
    : "application/json";
  const body = json === undefined ? request.body : { mediaType, content: stringifyJson(json) };
  const url = ABSOLUTE.test(path) ? new URL(path) : undefined;
  for (const [name, value] of Object.entries(query)) {
    url?.searchParams.delete(name);
    for (const each of [value].flat()) url?.searchParams.append(name, each);
  }
  return { ...base, method, path, url, query, headers, body };
}

function toHookReply({ status, headers, text }: ApiReply): HookReply {
  return { status, headers, text, json: tryParseJson(text) };
}

/** A hook's own request throws unless the status is a success or one that it allows. */
export function senderFor(
  client: () => ApiClient,
  base: Pick<ApiRequest, "secrets" | "signal">,
): LoginContext["send"] {
  return async (request) => {
    const reply = await client().send(fromHookRequest(request, base));
    return toHookReply(request.allow?.includes(reply.status) ? reply : expectSuccess(reply));
  };
}

/** The request passes the `request` and `reply` hooks, whose names start with `prefix`. */
export async function sendThrough<Context>(
  prefix: string,
  hooks: WireHooks<Context>,
  context: Context,
  original: ApiRequest,
  send: (request: ApiRequest) => Promise<ApiReply>,
): Promise<ApiReply> {
  const { request: changeRequest, reply: changeReply } = hooks;
  const request = changeRequest
    ? await runHook(`${prefix}request`, original, async () =>
        fromHookRequest(await changeRequest(toHookRequest(original), context), original),
      )
    : original;
  const reply = await send(request);
  if (!changeReply) return reply;
  return runHook(`${prefix}reply`, { ...request, secrets: reply.secrets }, async () => {
    const seen = { ...context, request: toHookRequest(request) };
    const changed = await changeReply(toHookReply(reply), seen);
    const text = changed.json === undefined ? changed.text : stringifyJson(changed.json as Json);
    return { ...reply, status: changed.status, headers: changed.headers, text };
  });
}
