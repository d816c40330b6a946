import { constants } from "node:buffer";
import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Limits } from "./connection.js";
import type { Method } from "../../definition/operation.js";
import type { RequestOpener } from "./route.js";

/** A request goes out in this form. Header names are in lower case. */
export interface WireRequest {
  readonly method: Method;
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | undefined;
}

export interface WireReply {
  readonly kind: "reply";
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly text: string;
}

export interface TransportFailure {
  readonly kind: "failure";
  /** The cause ends the sentence "The request failed: …". It may hold secrets. */
  readonly cause: string;
  readonly remedy?: string | undefined;
  /** Another attempt may fare better. */
  readonly transient: boolean;
  /** The request may have reached the server. */
  readonly sent: boolean;
  /** A reply began like this, and its body never came whole. */
  readonly head?: WireReply | undefined;
}

export type ExchangeResult = WireReply | TransportFailure;

export interface ExchangeOptions {
  readonly route: RequestOpener;
  readonly limits: Limits;
  readonly signal: AbortSignal;
  /** A request that is already sent may go on for this long after the signal. */
  readonly graceMs: number;
}

const BROKEN = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|E(HOST|NET)UNREACH)$/;
const REMEDIES: readonly (readonly [code: RegExp, remedy: string])[] = [
  [/ALERT.*(CERTIFICATE|UNKNOWN_CA|HANDSHAKE)/, "Check client_certificate and client_key."],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/, "If its authority is private, set ca_certificate."],
  [/^(ENOTFOUND|ECONNREFUSED|EPROTO|HPE_|ERR_TLS_CERT_ALTNAME)/, "Check endpoint."],
];

/** An authenticator works out the credentials for each request. */
export interface Authenticator {
  /** This method returns the `Authorization` header, if there is one yet. */
  authorize(request: WireRequest, signal: AbortSignal): Promise<string | undefined>;
  /** The result says whether to send the request again after a 401. `tries` counts from 1. */
  renew(refusal: WireReply, request: WireRequest, tries: number): Promise<boolean>;
}

/** Some servers compress a reply although they were asked not to. */
async function decodeBody(
  content: Buffer,
  { "content-encoding": codings }: IncomingHttpHeaders,
  { maxReplyBytes }: Limits,
): Promise<string> {
  const coding = codings && content.length > 0 && (await import("./content-coding.js"));
  const limit = Math.min(Math.ceil(maxReplyBytes), constants.MAX_LENGTH);
  const plain = coding ? await coding.decodeContent(content, codings, limit) : content;
  // Unlike Buffer's toString, this drops a byte order mark.
  return new TextDecoder().decode(plain);
}

/** An exchange is one request and its whole reply, with no retry and no redirect. */
export function exchange(request: WireRequest, options: ExchangeOptions): Promise<ExchangeResult> {
  const { route, limits, signal, graceMs } = options;
  return new Promise((resolve) => {
    let outgoing: ClientRequest | undefined;
    let head: WireReply | undefined;
    let grace: NodeJS.Timeout | undefined;
    let sent = false;
    let isOver = false;

    const finish = (outcome: ExchangeResult): void => {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      clearTimeout(grace);
      signal.removeEventListener("abort", onAbort);
      resolve(outcome);
      if (outcome.kind === "failure") outgoing?.destroy();
    };
    const fail = (cause: string, transient: boolean, remedy?: string): void => {
      finish({ kind: "failure", cause, remedy, transient, sent, head });
    };
    const failAsTooLarge = (): void => {
      const cause = `the reply is larger than ${limits.maxReplyBytes / 1e6} MB`;
      fail(cause, false, "Raise max_reply_megabytes to accept it.");
    };
    const onError = ({ code = "", message }: NodeJS.ErrnoException): void => {
      const remedy = REMEDIES.find(([pattern]) => pattern.test(code))?.[1];
      // An error for several addresses has no message, and OpenSSL's has its reason in the middle.
      const cause = /:SSL routines:[^:]*:([^:]+)/.exec(message)?.[1] ?? (message || code);
      fail(head ? "the reply was cut off" : cause, head !== undefined || BROKEN.test(code), remedy);
    };
    const onAbort = (): void => {
      grace = setTimeout(fail, sent ? graceMs : 0, "cancelled", false);
    };
    const onReply = (incoming: IncomingMessage): void => {
      const { statusCode: status = 0, headers } = incoming;
      const start: WireReply = { kind: "reply", status, headers, text: "" };
      const chunks: Buffer[] = [];
      let size = 0;
      head = start;
      incoming.on("error", onError);
      incoming.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > limits.maxReplyBytes) failAsTooLarge();
      });
      incoming.on("end", () => {
        decodeBody(Buffer.concat(chunks), headers, limits).then(
          (text) => {
            finish({ ...start, text });
          },
          (error: unknown) => {
            if (error instanceof RangeError) failAsTooLarge();
            else fail("the reply cannot be decompressed", true);
          },
        );
      });
    };

    const timer = setTimeout(() => {
      const cause = `it timed out after ${limits.requestTimeoutMs / 1000} s`;
      fail(cause, true, "If the API is that slow, raise request_timeout.");
    }, limits.requestTimeoutMs);
    if (signal.aborted) {
      fail("cancelled", false);
      return;
    }
    signal.addEventListener("abort", onAbort);

    const { method, url, headers, body } = request;
    const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
    try {
      outgoing = route(url, { method, headers: { ...headers, ...length } });
    } catch (error) {
      onError(error as Error);
      return;
    }
    outgoing.on("socket", (socket) => {
      const isSecure = url.protocol === "https:";
      if (outgoing.reusedSocket || !(isSecure || socket.connecting)) sent = true;
      else socket.once(isSecure ? "secureConnect" : "connect", () => (sent = true));
    });
    // The proxy's answer would otherwise pass for the API's, and its 404 for a deleted object.
    outgoing.on("proxyConnect", ({ statusCode = 200 }: { statusCode?: number }) => {
      if (statusCode === 200) return;
      const cause = `the proxy answered CONNECT with ${statusCode}`;
      fail(cause, statusCode >= 502, "Check HTTPS_PROXY and NO_PROXY.");
    });
    outgoing.on("response", onReply).on("error", onError).end(body);
  });
}
