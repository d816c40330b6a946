import { randomUUID } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { redact } from "../wire/secrets.js";
import type { Authenticator } from "./auth/authenticator.js";
import type { Connection } from "./connection.js";
import { deliver, type Delivery } from "./deliver.js";
import type { WireRequest } from "./exchange.js";
import type { Method } from "../../definition/operation.js";
import { isPage } from "./reply.js";
import { Transport, type Errand, type Signer } from "./transport.js";

export type { Signer, WireRequest };

export interface ApiRequest {
  readonly method: Method;
  /** Below the endpoint, already percent-encoded. */
  readonly path: string;
  /**
   * In place of `path` and `query`: a link from a reply, as `new URL(link, reply.url)` gives it.
   * Another origin than the endpoint's gets no credentials and no headers of the provider block.
   */
  readonly url?: URL;
  /** An array repeats its parameter. */
  readonly query: Readonly<Record<string, string | readonly string[]>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: { readonly mediaType: string; readonly content: string | Uint8Array };
  /** Text that no message or log may show. */
  readonly secrets: readonly string[];
  /** As in `Operation`. */
  readonly idempotent?: boolean;
  readonly idempotencyKey?: string;
  readonly retry?: readonly number[];
  /**
   * For a request that is not safe to repeat: finds out whether an attempt whose reply was lost
   * took effect. If so the reply is an empty 200, and if not the request is sent again.
   */
  readonly wasApplied?: () => Promise<boolean>;
  /** That of the `Call`. */
  readonly signal?: AbortSignal;
}

export interface ApiReply {
  /** What was asked for, after redirects and without credentials. */
  readonly url: URL;
  /** `METHOD path`, fit for a message. */
  readonly label: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly text: string;
  /** For the message, if this reply is an error: what happened on the way to it. */
  readonly note?: string;
  /** Those of the request and of the provider block. */
  readonly secrets: readonly string[];
  /** It answers a repeat or a redirect, so its status says nothing of what the request found. */
  readonly isIndirect?: boolean;
  /** An attempt whose outcome is not known went before it. */
  readonly isInDoubt?: boolean;
  /** The texts that the request's object held, each with the name of its attribute. */
  readonly sent?: () => ReadonlyMap<string, string>;
  /** What a reply says that is a refusal in spite of its status. */
  readonly refusal?: string;
}

/** Sends requests to the API. Any status is a reply; only a failure to get one throws. */
export interface ApiClient {
  readonly globals: Readonly<Record<string, string>>;
  send(request: ApiRequest): Promise<ApiReply>;
}

const MAX_REDIRECTS = 5;
const SEE_OTHER = [302, 303];
const IDEMPOTENT_METHODS: readonly Method[] = ["GET", "PUT", "DELETE"];
/** After Ctrl-C a create is given this long to answer, since only its reply names the object. */
const GRACE_MS = 5000;
const WRITE_DOUBT = "The server may have carried it out.";
const CREATE_DOUBT = `${WRITE_DOUBT} Check that before you apply again, and import any object that it made.`;

type Terms = Pick<Delivery, "repeat" | "doubt" | "wasApplied" | "signal" | "graceMs" | "retry"> & {
  readonly secrets: readonly string[];
};

/** `stop` cancels every request. */
export function createClient(
  connection: Connection,
  stop: AbortSignal,
  sign: Signer = (request) => request,
): ApiClient {
  const secrets = new Set(connection.secrets);
  const harmless: Terms = { repeat: "harmless", doubt: "", signal: stop, graceMs: 0, secrets: [] };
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
    terms: Terms,
    way: "attempt" | "attemptAsIs" = "attempt",
  ): Promise<ApiReply> {
    const hidden = (): string[] => [...secrets, ...terms.secrets];
    const label = redact(`${request.method} ${request.url.pathname}`, hidden());
    const errand: Errand = { ...terms, label, secrets: hidden };
    const { kind, ...reply } = await deliver({
      ...terms,
      ...errand,
      limits: connection.limits,
      pace: transport.pace,
      attempt: () => transport[way](request, errand),
    });
    return { ...reply, url: request.url, label, secrets: hidden() };
  }

  /** A write is followed only where its method must stay (RFC 9110, 15.4). */
  async function followed(request: WireRequest, terms: Terms, redirects = 0): Promise<ApiReply> {
    const reply = await call(request, terms);
    const statuses = request.method === "GET" ? [301, 302, 303, 307, 308] : [307, 308];
    const isFollowed = statuses.includes(reply.status) && redirects < MAX_REDIRECTS;
    const url = isFollowed ? targetOf(request, reply) : undefined;
    return url ? followed({ ...request, url }, terms, redirects + 1) : reply;
  }

  return {
    globals: connection.globals,
    async send(request) {
      const { method, wasApplied } = request;
      const isIdempotent = request.idempotent ?? IDEMPOTENT_METHODS.includes(method);
      const key = request.idempotencyKey ?? (isIdempotent ? undefined : connection.idempotencyKey);
      const signal = request.signal ? AbortSignal.any([stop, request.signal]) : stop;
      const reading: Terms = {
        ...harmless,
        signal,
        secrets: request.secrets,
        retry: request.retry,
      };
      const writing: Terms = isIdempotent
        ? { ...reading, doubt: WRITE_DOUBT }
        : { ...reading, doubt: CREATE_DOUBT, wasApplied, graceMs: GRACE_MS, repeat: "harmful" };
      const terms: Terms = key === undefined ? writing : { ...writing, repeat: "keyed" };
      const wire = wireRequest(connection, request, key);
      const reply = await followed(wire, method === "GET" ? reading : terms);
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
  { method, path, query, headers, body, url: link }: ApiRequest,
  keyHeader: string | undefined,
): WireRequest {
  const url = withoutUser(new URL(link ?? endpoint));
  if (!link) {
    url.pathname = url.pathname.replace(/\/$/, "") + path;
    for (const [name, value] of Object.entries(query)) {
      url.searchParams.delete(name);
      for (const each of [value].flat()) url.searchParams.append(name, each);
    }
  }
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

/** Only within one origin: without credentials, another one may call a private object missing. */
function targetOf(request: WireRequest, { headers: { location } }: ApiReply): URL | undefined {
  if (location === undefined || !URL.canParse(location, request.url.href)) return undefined;
  const url = withoutUser(new URL(location, request.url));
  return url.origin === request.url.origin ? url : undefined;
}

/** A GET with those headers of a write that are not about the write itself. */
function asRead(write: WireRequest, url: URL, keyHeader: string | undefined): WireRequest {
  const dropped = ["content-type", "if-match", keyHeader?.toLowerCase()];
  const headers = Object.entries(write.headers).filter(([name]) => !dropped.includes(name));
  return { method: "GET", url, headers: Object.fromEntries(headers) };
}
