import type { ProviderService } from "../features/service.js";
import { findLauncher } from "../launcher.js";
import { providerMethods } from "./handlers/methods.js";
import { rehearse } from "./rehearse.js";
import { createCertificate } from "./transport/certificate.js";
import { createGrpcServer } from "./transport/grpc-server.js";
import { listen } from "./transport/listen.js";
import { followEngine, reserveStdout } from "./transport/plugin-process.js";

const MAGIC_COOKIE = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const HANDSHAKE_VERSION = "1";
const PROTOCOL_VERSION = "6";

const NOT_A_COMMAND = `This program is a provider for Terraform and OpenTofu, which start it themselves.
Name it in the required_providers block of a configuration, then run "terraform plan" or "tofu plan".
To debug it, start it with --debug and its source address.`;
const NO_CERTIFICATE = `The engine gave no client certificate, and this provider only speaks mutual TLS.
Unset TF_DISABLE_PLUGIN_TLS.`;

/**
 * The plugin takes over the process for the engine that started it. The promise resolves after the
 * handshake; the process exits when the engine says so or dies.
 */
export async function servePlugin(service: ProviderService): Promise<void> {
  const methods = providerMethods(service);
  const { rehearsal, replies = {} } = findLauncher();
  if (rehearsal) {
    await rehearse(service, methods, rehearsal);
    process.exit(0);
  }

  const { TF_PLUGIN_MAGIC_COOKIE: cookie, PLUGIN_CLIENT_CERT: clientCert } = process.env;
  if (cookie !== MAGIC_COOKIE) refuse(NOT_A_COMMAND);
  if (!clientCert) refuse(NO_CERTIFICATE);
  const writeStdout = reserveStdout();
  followEngine();

  for (const [path, reply] of Object.entries(replies)) {
    methods.set(path, () => Promise.resolve(reply()));
  }
  // The engine waits for the exit, not for a reply.
  methods.set("/plugin.GRPCController/Shutdown", () => process.exit(0));
  const { der, cert, key } = createCertificate();
  const server = createGrpcServer(methods, { cert, key, clientCert });
  const { network, address } = await listen(server).catch((error: unknown) =>
    refuse(`The provider cannot open its socket. Is TMPDIR a writable folder?\n${String(error)}`),
  );
  const serverCert = der.toString("base64").replace(/=+$/, "");
  const fields = [HANDSHAKE_VERSION, PROTOCOL_VERSION, network, address, "grpc", serverCert];
  writeStdout(`${fields.join("|")}\n`);
}

function refuse(message: string): never {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}
