import { randomUUID } from "node:crypto";
import { redact } from "../wire/secrets.js";
import type { Connection } from "./connection.js";
import { deliver, type Delivery } from "./deliver.js";
import type { Authenticator, WireRequest } from "./exchange.js";
import type { Method } from "../../definition/operation.js";
import { isPage } from "./reply.js";
import { Transport, type RequestContext, type Signer } from "./transport.js";
import type { ApiClient, ApiReply, ApiRequest } from "./types.js";
import { withQuery } from "./query.js";

const MAX_REDIRECTS = 5;
const SEE_OTHER = [302, 303];
const IDEMPOTENT_METHODS: readonly Method[] = ["GET", "PUT", "DELETE"];
/** After Ctrl-C a create is given this long to answer, since only its reply names the object. */
const GRACE_MS = 5000;
const WRITE_DOUBT = "The server may have carried it out.";
const CREATE_DOUBT = `${WRITE_DOUBT} Check that before you apply again, and import any object that it made.`;

type RetryPolicy = Pick<
  Delivery,
  "repeat" | "doubt" | "wasApplied" | "signal" | "graceMs" | "retry"
> & {
  readonly secrets: readonly string[];
};

/** `stop` cancels every request. */
export function createClient(
  connection: Connection,
  stop: AbortSignal,
  sign: Signer = (request) => request,
): ApiClient {
  const secrets = new Set(connection.secrets);
  const harmless: RetryPolicy = {
    repeat: "harmless",
    doubt: "",
    signal: stop,
    graceMs: 0,
    secrets: [],
  };
  let session: Promise<Authenticator | undefined> | undefined;
  const transport = new Transport(connection, () => (session ??= openSession()), sign);

  async function openSession(): Promise<Authenticator | undefined> {
    const { oauth, user } = connection;
    if (!oauth) return user && (await import("./auth/digest-session.js")).digestSession(user);
    return (await import("./auth/oauth.js")).oauthSession(oauth, {
      post: (request) => call(request, harmless, "attemptAsIs"),
      conceal: (secret) => secrets.add(secret),
    });
  }

  async function call(
    request: WireRequest,
    policy: RetryPolicy,
    way: "attempt" | "attemptAsIs" = "attempt",
  ): Promise<ApiReply> {
    const hidden = (): string[] => [...secrets, ...policy.secrets];
    const label = redact(`${request.method} ${request.url.pathname}`, hidden());
    const context: RequestContext = { ...policy, label, secrets: hidden };
    const { kind, ...reply } = await deliver({
      ...policy,
      ...context,
      limits: connection.limits,
      rateLimiter: transport.rateLimiter,
      attempt: () => transport[way](request, context),
    });
    return { ...reply, url: request.url, label, secrets: hidden() };
  }

  /** A write is followed only where its method must stay (RFC 9110, 15.4). */
  async function followed(
    request: WireRequest,
    policy: RetryPolicy,
    redirects = 0,
  ): Promise<ApiReply> {
    const reply = await call(request, policy);
    const statuses = request.method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
    const isFollowed = statuses.includes(reply.status) && redirects < MAX_REDIRECTS;
    const url = isFollowed ? targetOf(request, reply) : undefined;
    return url ? followed({ ...request, url }, policy, redirects + 1) : reply;
  }

  return {
    globals: connection.globals,
    async send(request) {
      const { method, wasApplied } = request;
      const isIdempotent = request.idempotent ?? IDEMPOTENT_METHODS.includes(method);
      const key = request.idempotencyKey ?? (isIdempotent ? undefined : connection.idempotencyKey);
      const signal = request.signal ? AbortSignal.any([stop, request.signal]) : stop;
      const reading: RetryPolicy = {
        ...harmless,
        signal,
        secrets: request.secrets,
        retry: request.retry,
      };
      const writing: RetryPolicy = isIdempotent
        ? { ...reading, doubt: WRITE_DOUBT }
        : { ...reading, doubt: CREATE_DOUBT, wasApplied, graceMs: GRACE_MS, repeat: "harmful" };
      const policy: RetryPolicy = key === undefined ? writing : { ...writing, repeat: "keyed" };
      const wire = wireRequest(connection, request, key);
      const reply = await followed(wire, method === "GET" ? reading : policy);
      const { location } = reply.headers;
      if (method === "GET" || !SEE_OTHER.includes(reply.status) || !location) return reply;

      // The write was done. Only a POST's result is needed, and a later read can stand in for it.
      const done = { ...reply, status: 200, text: "", isIndirect: true };
      const url = method === "POST" ? targetOf(wire, reply) : undefined;
      if (!url) return done;
      const result = await followed(asRead(wire, url, key), reading).catch(() => undefined);
      if (!result || result.status > 299 || isPage(result)) return done;
      return { ...result, headers: { location, ...result.headers }, isIndirect: true };
    },
  };
}

function wireRequest(
  { endpoint }: Connection,
  { method, path, query, queryFormats, headers, body, url: link }: ApiRequest,
  keyHeader: string | undefined,
): WireRequest {
  const base = withoutUser(new URL(link ?? endpoint));
  if (!link) base.pathname = base.pathname.replace(/\/$/, "") + path;
  const url = link ? base : withQuery(base, query, queryFormats);
  const all = Object.entries({
    ...(body && { "content-type": body.mediaType }),
    ...(keyHeader !== undefined && { [keyHeader]: randomUUID() }),
    ...headers,
  }).map(([name, value]) => [name.toLowerCase(), value] as const);
  return { method, url, headers: Object.fromEntries(all), body: body?.content };
}

function withoutUser(url: URL): URL {
  return Object.assign(url, { username: "", password: "" });
}

/** No other origin is followed, since without credentials it may call a private object missing. */
function targetOf(request: WireRequest, { headers: { location } }: ApiReply): URL | undefined {
  const url = location === undefined ? null : URL.parse(location, request.url.href);
  return url?.origin === request.url.origin ? withoutUser(url) : undefined;
}

/** The GET keeps those headers of the write that are not about the write itself. */
function asRead(write: WireRequest, url: URL, keyHeader: string | undefined): WireRequest {
  const dropped = ["content-type", "if-match", keyHeader?.toLowerCase()];
  const headers = Object.entries(write.headers).filter(([name]) => !dropped.includes(name));
  return { method: "GET", url, headers: Object.fromEntries(headers) };
}
