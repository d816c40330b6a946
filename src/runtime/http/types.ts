import type { IncomingHttpHeaders } from "node:http";
import type { Method } from "../../definition/operation.js";

/** A query parameter with a format is not written as plain `name=value` pairs. */
export interface QueryFormat {
  /** The delimiter joins the elements of an array. */
  readonly delimiter?: string | undefined;
  readonly allowReserved?: boolean | undefined;
}

export interface ApiRequest {
  readonly method: Method;
  /** The path is below the endpoint, and already percent-encoded. */
  readonly path: string;
  /**
   * A link from a reply, as `new URL(link, reply.url)` gives it, replaces `path` and `query`.
   * Another origin than the endpoint's gets no credentials and no headers of the provider block.
   */
  readonly url?: URL;
  /** An array repeats its parameter, unless its format has a delimiter. */
  readonly query: Readonly<Record<string, string | readonly string[]>>;
  readonly queryFormats?: Readonly<Record<string, QueryFormat>>;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: { readonly mediaType: string; readonly content: string | Uint8Array };
  /** No message or log may show these texts. */
  readonly secrets: readonly string[];
  /** These three mean what they do in `Operation`. */
  readonly idempotent?: boolean;
  readonly idempotencyKey?: string;
  readonly retry?: readonly number[];
  /**
   * If a request is not safe to repeat, this finds out whether an attempt whose reply was lost took
   * effect. If so the reply is an empty 200, and if not the request is sent again.
   */
  readonly wasApplied?: () => Promise<boolean>;
  readonly signal?: AbortSignal;
}

export interface ApiReply {
  /** This URL was asked for, after redirects. It holds no credentials. */
  readonly url: URL;
  /** The label is `METHOD path`, and is safe to show. */
  readonly label: string;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly text: string;
  /** An error message adds this note on what happened before the reply. */
  readonly note?: string;
  /** The secrets are those of the request and of the provider block. */
  readonly secrets: readonly string[];
  /** The reply answers a repeat or a redirect, so its status says nothing of the first try. */
  readonly isIndirect?: boolean;
  /** An attempt whose outcome is not known went before it. */
  readonly isInDoubt?: boolean;
  /** Each text that the request's object held leads to the name of its attribute. */
  readonly sent?: () => ReadonlyMap<string, string>;
  /** A reply that is a refusal in spite of its status has its message here. */
  readonly refusal?: string;
}

/** A client returns a reply of any status. It throws only if it gets none. */
export interface ApiClient {
  readonly globals: Readonly<Record<string, string>>;
  send(request: ApiRequest): Promise<ApiReply>;
}
