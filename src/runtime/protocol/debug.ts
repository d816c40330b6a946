import { createServer } from "node:http2";
import type { ProviderService } from "../features/service.js";
import { resumeCalls } from "./handlers/engine-call.js";
import { providerMethods } from "./handlers/methods.js";
import { serveSession } from "./transport/grpc-server.js";
import { listen } from "./transport/listen.js";

/**
 * The process serves any number of runs, until a signal ends it. An engine attaches without TLS,
 * so only the socket's private folder keeps other users out.
 * @param source The provider's address, as `required_providers` gives it.
 */
export async function serveDebug(create: () => ProviderService, source: string): Promise<void> {
  const server = createServer({ maxSessionMemory: 4096 });
  // The engine connects wherever it would start a process. Each connection gets a provider of its
  // own, because what one remembers, such as its settings and its reads, must not reach the next.
  server.on("session", (session) => {
    resumeCalls();
    const methods = providerMethods(create());
    methods.set("/plugin.GRPCController/Shutdown", () => Promise.resolve(new Uint8Array()));
    serveSession(session, methods);
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(0));
  const { network, address } = await listen(server);
  if (network === "tcp") {
    process.stderr.write(
      "Any user of this machine can reach this port, and so the credentials in this environment.\n",
    );
  }
  const reattach = JSON.stringify({
    [source]: {
      Protocol: "grpc",
      ProtocolVersion: 6,
      Pid: process.pid,
      // The engine then leaves the process alive.
      Test: true,
      Addr: { Network: network, String: address },
    },
  });
  const quoted = `'${reattach.replaceAll("'", `'\\''`)}'`;
  process.stdout.write(
    `The provider is running, until Ctrl-C. Run Terraform or OpenTofu with:\n\nTF_REATTACH_PROVIDERS=${quoted}\n\n`,
  );
}
