import type { BasicCredentials } from "../connection.js";
import type { Authenticator } from "../exchange.js";
import type { Challenge } from "./digest.js";

const MAX_TRIES = 4;

/** The session adds nothing until the server asks, and then answers its latest challenge. */
export function digestSession(user: BasicCredentials): Authenticator {
  let digest: typeof import("./digest.js") | undefined;
  let challenge: Challenge | undefined;
  const uses = new Map<string | undefined, number>();
  return {
    authorize(request) {
      if (!digest || !challenge) return Promise.resolve(undefined);
      const count = (uses.get(challenge.get("nonce")) ?? 0) + 1;
      uses.set(challenge.get("nonce"), count);
      return Promise.resolve(digest.digestAnswer(challenge, user, request, count));
    },

    async renew({ headers }, _, tries) {
      digest ??= await import("./digest.js");
      const offered = digest.digestChallenge(headers["www-authenticate"] ?? "");
      if (!offered) return false;
      challenge = offered;
      // Only a stale nonce says that the password was right.
      return tries === 1 || (offered.get("stale")?.toLowerCase() === "true" && tries < MAX_TRIES);
    },
  };
}
