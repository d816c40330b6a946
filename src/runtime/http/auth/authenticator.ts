import type { WireReply, WireRequest } from "../exchange.js";

/** An authenticator works out the credentials for each request. */
export interface Authenticator {
  /** It returns the `Authorization` header, if there is one yet. */
  authorize(request: WireRequest, signal: AbortSignal): Promise<string | undefined>;
  /** It learns from a 401, and says whether to send the request again. `tries` counts from 1. */
  renew(refusal: WireReply, request: WireRequest, tries: number): Promise<boolean>;
}
