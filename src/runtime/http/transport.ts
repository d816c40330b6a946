import { now } from "../base/clock.js";
import type { Connection } from "./connection.js";
import { type Authenticator, exchange, type ExchangeResult, type WireRequest } from "./exchange.js";
import { RateLimiter } from "./rate-limiter.js";
import { openRoute, type RequestOpener } from "./route.js";
import { redact } from "../wire/secrets.js";
import { withQuery } from "./query.js";

/**
 * A signer changes each attempt at the endpoint's origin last, after the credentials are added. It
 * is never called for another origin.
 */
export type Signer = (request: WireRequest) => WireRequest | Promise<WireRequest>;

/** All attempts at one request share this. */
export interface RequestContext {
  /** The label is `METHOD path`, and is safe to show. */
  readonly label: string;
  readonly signal: AbortSignal;
  readonly graceMs: number;
  secrets(): readonly string[];
}

const isLogging = Boolean(process.env.TF_LOG ?? process.env.TF_LOG_PROVIDER);

/** A transport makes single attempts. Credentials meet a request nowhere else. */
export class Transport {
  readonly rateLimiter: RateLimiter;
  private readonly origin: string;
  private readonly routes = new Map<string, Promise<RequestOpener>>();

  constructor(
    private readonly connection: Connection,
    private readonly authenticator: () => Promise<Authenticator | undefined>,
    private readonly sign: Signer,
  ) {
    this.origin = new URL(connection.endpoint).origin;
    this.rateLimiter = new RateLimiter(connection.limits.requestsPerSecond);
  }

  /** Only the endpoint's origin gets credentials, and a 401 from there may renew them. */
  async attempt(request: WireRequest, context: RequestContext): Promise<ExchangeResult> {
    if (request.url.origin !== this.origin) {
      return this.attemptAsIs(withoutSecrets(request, context.secrets()), context);
    }
    const authenticator = await this.authenticator();
    const keyed = this.withKeys(this.withDefaults(request));
    for (let tries = 1; ; tries++) {
      await this.rateLimiter.turn(
        context.signal,
        `${context.label} was waiting for the rate limit.`,
      );
      const authorization = await authenticator?.authorize(keyed, context.signal);
      const headers = { ...keyed.headers, ...(authorization !== undefined && { authorization }) };
      const outcome = await this.exchange(await this.sign({ ...keyed, headers }), context);
      if (outcome.kind === "failure" || outcome.status !== 401) return outcome;
      if (!(await authenticator?.renew(outcome, { ...keyed, headers }, tries))) return outcome;
    }
  }

  /** This attempt gets no credentials. */
  attemptAsIs(request: WireRequest, context: RequestContext): Promise<ExchangeResult> {
    return this.exchange(this.withDefaults(request), context);
  }

  private withDefaults(request: WireRequest): WireRequest {
    const defaults = {
      accept: "application/json",
      // A proxy that compresses a reply weakens its ETag, which `If-Match` then cannot use.
      "accept-encoding": "identity",
      "user-agent": this.connection.userAgent,
    };
    return { ...request, headers: { ...defaults, ...request.headers } };
  }

  private withKeys(request: WireRequest): WireRequest {
    const { query, headers } = this.connection;
    const cookie = [request.headers.cookie, headers.cookie].filter(Boolean).join("; ");
    return {
      ...request,
      url: withQuery(request.url, query),
      headers: { ...request.headers, ...headers, ...(cookie !== "" && { cookie }) },
    };
  }

  private async exchange(request: WireRequest, context: RequestContext): Promise<ExchangeResult> {
    const { limits } = this.connection;
    const route = await this.routeTo(request.url);
    const started = now();
    const outcome = await exchange(request, { ...context, route, limits });
    if (isLogging) {
      const result =
        outcome.kind === "reply" ? outcome.status : redact(outcome.cause, context.secrets());
      // The engine reads the level from the line's prefix. Headers and bodies are never logged.
      process.stderr.write(
        `[INFO] ${context.label}: ${result} (${Math.round(now() - started)} ms)\n`,
      );
    }
    return outcome;
  }

  /** The client certificate is a credential: only the API and its token server see it. */
  private routeTo(url: URL): Promise<RequestOpener> {
    const { tls, oauth, isDirect } = this.connection;
    const isTrusted = [this.origin, oauth?.tokenUrl.origin].includes(url.origin);
    const route =
      this.routes.get(url.origin) ??
      openRoute(url, isTrusted ? tls : tls && { ca: tls.ca }, isDirect);
    this.routes.set(url.origin, route);
    return route;
  }
}

/** A link may repeat the key that its request had in the query. Cookies stay with their origin. */
function withoutSecrets(request: WireRequest, secrets: readonly string[]): WireRequest {
  const isSecret = (text: string): boolean => redact(text, secrets) !== text;
  const url = new URL(request.url);
  for (const [name, value] of request.url.searchParams) {
    if (isSecret(value)) url.searchParams.delete(name);
  }
  const headers = Object.entries(request.headers).filter(
    ([name, value]) => name !== "cookie" && !isSecret(value),
  );
  return { ...request, url, headers: Object.fromEntries(headers) };
}
