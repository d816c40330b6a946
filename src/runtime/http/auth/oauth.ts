import { now } from "../../base/clock.js";
import { unlessAborted } from "../../base/deadline.js";
import { ProviderError } from "../../base/errors.js";
import { tryParseJson } from "../../values/json.js";
import { isScalar, member } from "../../values/value.js";
import { formEncoded } from "../../wire/secrets.js";
import type { ApiReply } from "../types.js";
import type { OAuthClient } from "../connection.js";
import type { Authenticator, WireRequest } from "../exchange.js";
import { quote } from "../reply.js";

// The grant is that of client credentials (RFC 6749, 4.4). Its token is used as in RFC 6750, 2.1.

interface Token {
  readonly header: string;
  readonly renewAt: number;
}

export interface OAuthHost {
  /** The request gets none of the API's credentials. */
  post(request: WireRequest): Promise<ApiReply>;
  /** A concealed text stays out of all later messages and logs. */
  conceal(secret: string): void;
}

const MAX_TRIES = 3;
const MAX_MARGIN_MS = 30_000;

/** Parallel requests share one token, which is renewed shortly before it expires and after a 401. */
export function oauthSession(client: OAuthClient, host: OAuthHost): Authenticator {
  let token: Token | undefined;
  let fetching: Promise<Token> | undefined;
  let usesBody = false;

  async function fetchToken(): Promise<Token> {
    let reply = await host.post(tokenRequest(client, usesBody, host));
    // A server must take the client's password in the header, but some take it only in the body.
    if (!usesBody && [400, 401, 403].includes(reply.status)) {
      const second = await host.post(tokenRequest(client, true, host));
      usesBody = second.status === 200;
      if (usesBody) reply = second;
    }
    return (token = readToken(reply, host));
  }

  return {
    async authorize(_, signal) {
      if (token && now() < token.renewAt) return token.header;
      fetching ??= fetchToken().finally(() => (fetching = undefined));
      return (await unlessAborted(fetching, signal, "No access token was issued yet.")).header;
    },

    renew(_, { headers }, tries) {
      if (token?.header === headers.authorization) token = undefined;
      return Promise.resolve(tries < MAX_TRIES);
    },
  };
}

function tokenRequest(client: OAuthClient, inBody: boolean, host: OAuthHost): WireRequest {
  const basic = btoa(`${formEncoded(client.id)}:${formEncoded(client.secret)}`);
  host.conceal(basic);
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    ...client.parameters,
    ...(inBody && { client_id: client.id, client_secret: client.secret }),
  });
  return {
    method: "POST",
    url: client.tokenUrl,
    headers: {
      "content-type": "application/x-www-form-urlencoded",
      ...(!inBody && { authorization: `Basic ${basic}` }),
    },
    body: String(form),
  };
}

function readToken(reply: ApiReply, host: OAuthHost): Token {
  const refuse = (...paragraphs: string[]): ProviderError =>
    new ProviderError("No access token was issued", paragraphs.filter(Boolean).join("\n\n"));
  if (reply.status > 299) {
    const remedy = "Check client_id, client_secret, scopes and token_url.";
    throw refuse(`${reply.label} returned ${reply.status}.`, quote(reply), remedy);
  }
  const json = tryParseJson(reply.text);
  const [token, seconds] = [member(json, "access_token"), member(json, "expires_in")];
  if (typeof token !== "string" || token === "") {
    throw refuse(`The reply to ${reply.label} holds no access_token. Check token_url.`);
  }
  host.conceal(token);
  const lifeMs = (isScalar(seconds) && Number(String(seconds)) * 1000) || Infinity;
  const renewAt = now() + lifeMs - Math.min(lifeMs / 4, MAX_MARGIN_MS);
  return { header: `Bearer ${token}`, renewAt };
}
