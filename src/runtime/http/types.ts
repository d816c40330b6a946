import type { IncomingHttpHeaders } from "node:http";
import type { Method } from "../../definition/operation.js";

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
