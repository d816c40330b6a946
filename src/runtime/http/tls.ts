import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { ProviderError } from "../base/errors.js";
import type { TlsSettings } from "./connection.js";

/** One context serves every connection, since reading the root certificates is slow. */
export function tlsOptions({ ca, cert, key }: TlsSettings): { secureContext: SecureContext } {
  try {
    const authorities = ca === undefined ? undefined : [...rootCertificates, ca];
    return { secureContext: createSecureContext({ ca: authorities, cert, key }) };
  } catch (error) {
    throw new ProviderError(
      "Invalid client certificate",
      `client_certificate and client_key must belong together, and the key must have no passphrase (${(error as Error).message}).`,
    );
  }
}
