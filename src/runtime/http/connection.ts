/** A connection says how to reach the API. It is made from the provider block. */
export interface Connection {
  readonly endpoint: string;
  readonly userAgent: string;
  /** The headers go with every request to the endpoint's origin. Names are in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly query: Readonly<Record<string, string>>;
  /** This user answers a digest challenge. */
  readonly user?: BasicCredentials | undefined;
  readonly oauth?: OAuthClient | undefined;
  readonly tls?: TlsSettings | undefined;
  readonly limits: Limits;
  /** A request that is not idempotent gets this idempotency header, unless it has its own. */
  readonly idempotencyKey?: string | undefined;
  /** The provider block sets these parameters for every resource. */
  readonly globals: Readonly<Record<string, string>>;
  /** No proxy is used, whatever the environment says. */
  readonly isDirect?: boolean;
  /** No message or log may show these texts. */
  readonly secrets: readonly string[];
}

export interface BasicCredentials {
  readonly name: string;
  readonly password: string;
}

export interface OAuthClient {
  readonly id: string;
  readonly secret: string;
  readonly tokenUrl: URL;
  /** Parameters such as `scope` are sent beside the grant type. */
  readonly parameters: Readonly<Record<string, string>>;
}

/** Each value is PEM text. */
export interface TlsSettings {
  readonly ca?: string | undefined;
  readonly cert?: string | undefined;
  readonly key?: string | undefined;
}

export interface Limits {
  readonly maxRetries: number;
  readonly retryDelayMs: number;
  readonly requestTimeoutMs: number;
  /** A rate of zero means no limit. */
  readonly requestsPerSecond: number;
  readonly maxReplyBytes: number;
}
