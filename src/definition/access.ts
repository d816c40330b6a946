/** A token or a key goes into a header, the query or a cookie. */
export interface TokenPlacement {
  readonly in: "header" | "query" | "cookie";
  readonly name: string;
  readonly prefix?: string;
}

/** Each thing that a spec says of how its API is reached adds to the provider block. */
export interface Access {
  /** The base URL defaults to this one. */
  readonly endpoint?: string;
  /** Each `{placeholder}` in the URL is an attribute of the provider block. */
  readonly server?: {
    readonly url: string;
    readonly variables: Readonly<Record<string, ServerVariable>>;
  };
  /** Without a placement, the token is a bearer token. */
  readonly token?: TokenPlacement;
  /** Further keys are sent beside `token`. Each has its own attribute. */
  readonly keys?: Readonly<Record<string, TokenPlacement>>;
  /** The password is never sent, only proved in answer to a challenge. */
  readonly digest?: boolean;
  /** The API takes the client credentials grant. */
  readonly oauth?: {
    /** The URL may be relative to the endpoint. */
    readonly tokenUrl?: string;
    readonly scopes?: readonly string[];
    /** The token request has these further fields, such as `audience`. */
    readonly parameters?: Readonly<Record<string, string>>;
  };
  /** The whole API takes this idempotency header. */
  readonly idempotencyKey?: string;
  /** The rate limit defaults to this one. */
  readonly requestsPerSecond?: number;
}

export interface ServerVariable {
  readonly description?: string;
  readonly default?: string;
  readonly enum?: readonly string[];
}

export const BEARER: TokenPlacement = { in: "header", name: "Authorization", prefix: "Bearer " };
