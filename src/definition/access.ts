/** Where a token or a key goes. */
export interface TokenPlacement {
  readonly in: "header" | "query" | "cookie";
  readonly name: string;
  readonly prefix?: string;
}

/** What a spec says of how its API is reached. Each entry adds to the provider block. */
export interface Access {
  /** The default base URL. */
  readonly endpoint?: string;
  /** A base URL in which each `{placeholder}` is an attribute of the provider block. */
  readonly server?: {
    readonly url: string;
    readonly variables: Readonly<Record<string, ServerVariable>>;
  };
  /** By default a bearer token. */
  readonly token?: TokenPlacement;
  /** Keys that are sent beside `token`, by attribute name. */
  readonly keys?: Readonly<Record<string, TokenPlacement>>;
  /** The password is never sent, only proved in answer to a challenge. */
  readonly digest?: boolean;
  /** The client credentials grant. */
  readonly oauth?: {
    /** It may be relative to the endpoint. */
    readonly tokenUrl?: string;
    readonly scopes?: readonly string[];
    /** More fields of the token request, such as `audience`. */
    readonly parameters?: Readonly<Record<string, string>>;
  };
  /** The idempotency header that the whole API takes. */
  readonly idempotencyKey?: string;
  /** The default rate limit. */
  readonly requestsPerSecond?: number;
}

export interface ServerVariable {
  readonly description?: string;
  readonly default?: string;
  readonly enum?: readonly string[];
}

export const BEARER: TokenPlacement = { in: "header", name: "Authorization", prefix: "Bearer " };
