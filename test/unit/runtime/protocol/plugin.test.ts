import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, statSync } from "node:fs";
import { connect, type ClientHttp2Session } from "node:http2";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { decode, encode } from "@msgpack/msgpack";
import { PbfReader, PbfWriter } from "pbf";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createCertificate } from "../../../../src/runtime/protocol/transport/certificate.js";
import { listen } from "../../../../src/runtime/protocol/transport/listen.js";
import { writeFiles } from "../../../support/files.js";
import { memoryProvider, memorySource } from "../../../support/memory-provider.js";
import { scratchDir } from "../../../support/paths.js";
import { packagedProvider } from "../../../support/providers.js";
import { wire } from "./engine-messages.js";

const FORMS = {
  script: await memoryProvider(),
  "machine code": await packagedProvider(memorySource(), "machine-code"),
  bytecode: await packagedProvider(memorySource(), "bytecode"),
};
const engine = createCertificate();
const ENV = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_CLIENT_CERT: engine.cert,
  PATH: dirname(process.execPath),
  TMPDIR: scratchDir("tmp"),
};

async function launch([program, ...args]: string[], env = {}) {
  const child = spawn(program, args, { cwd: ENV.TMPDIR, env: { ...ENV, ...env } });
  onTestFinished(() => void child.kill());
  const line = String(await once(child.stdout, "data"));
  const [, , , path = "", , cert] = line.trim().split("|");
  const ca = `-----BEGIN CERTIFICATE-----\n${Buffer.from(cert!, "base64").toString("base64")}\n-----END CERTIFICATE-----`;
  const dial = (identity: { cert?: string; key?: string } = engine) => {
    const options = { ...identity, path, ca, servername: "localhost", ALPNProtocols: ["h2"] };
    const session = connect("https://localhost", { createConnection: () => connectTls(options) });
    onTestFinished(() => session.destroy());
    return session.on("error", () => {});
  };
  return { child, line, path, dial };
}

/** The status is undefined when the connection ends with no answer. */
async function call(session: ClientHttp2Session, path: string, message = new Uint8Array()) {
  const stream = session.request({ ":method": "POST", ":path": path });
  let status: unknown;
  for (const event of ["response", "trailers"]) {
    stream.on(event, (headers) => (status ??= headers["grpc-status"]));
  }
  const prefix = Buffer.alloc(5);
  prefix.writeUInt32BE(message.length, 1);
  stream.end(Buffer.concat([prefix, message]));
  const body = await buffer(stream).catch(() => Buffer.alloc(0));
  return { status, reader: new PbfReader(body.subarray(5)) };
}

function message<T>(write: (value: T, writer: PbfWriter) => void, value: T) {
  const writer = new PbfWriter();
  write(value, writer);
  return Uint8Array.from(writer.finish());
}

const PROVIDER = "/tfplugin6.Provider";
const SHUTDOWN = "/plugin.GRPCController/Shutdown";
const typeName = "memory_thing";
const named = (name: string) => ({ msgpack: encode({ name }) });

describe.each(Object.entries(FORMS))("starting as %s", (_, { executable }) => {
  test.each([
    [{ TF_PLUGIN_MAGIC_COOKIE: "" }, /required_providers/],
    [{ PLUGIN_CLIENT_CERT: "" }, /mutual TLS/],
    [{ TMPDIR: "/no/such/folder" }, /TMPDIR/],
  ])("refuses %j", (env, reason) => {
    const options = { env: { ...ENV, ...env }, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(executable, options);
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(reason);
  });

  test.each(["short", "long".repeat(40), "a|b"])(
    "keeps its socket private and removes it, with a TMPDIR named %s",
    async (name) => {
      const TMPDIR = join(ENV.TMPDIR, name);
      mkdirSync(TMPDIR, { recursive: true });
      const { child, line, path, dial } = await launch([executable], { TMPDIR });
      expect(line).toMatch(/^1\|6\|unix\|[^|]+\|grpc\|[\w+/]+\n$/);
      expect(statSync(dirname(path)).mode & 0o777).toBe(0o700);
      void call(dial(), SHUTDOWN);
      expect(await once(child, "exit")).toEqual([0, null]);
      expect(existsSync(dirname(path))).toBe(false);
    },
  );
});

test("listens on the loopback interface on Windows", async () => {
  const server = createServer();
  const { network, address } = await listen(server, "win32");
  server.close();
  expect(`${network} ${address}`).toMatch(/^tcp 127\.0\.0\.1:\d+$/);
});

describe.each(Object.entries(FORMS))("serving as %s", (_, { executable }) => {
  test("answers only the engine", async () => {
    const { dial } = await launch([executable]);
    for (const stranger of [{}, createCertificate()]) {
      expect((await call(dial(stranger), SHUTDOWN)).status).toBeUndefined();
    }
    const { reader } = await call(dial(), `${PROVIDER}/GetMetadata`);
    expect(wire.readGetMetadataResponse(reader)).toMatchObject({
      resources: [{ typeName }],
      dataSources: [{ typeName: "memory_settings" }],
      serverCapabilities: { getProviderSchemaOptional: true },
    });
  });

  test("says which calls it lacks", async () => {
    const { dial } = await launch([executable]);
    expect((await call(dial(), `${PROVIDER}/CallFunction`)).status).toBe("12");
  });

  test("sends a hook's output to stderr", async () => {
    const { child, dial } = await launch([executable]);
    const output = Promise.all([text(child.stdout), text(child.stderr)]);
    const request = message(wire.writeValidateResourceConfigRequest, { typeName });
    await call(dial(), `${PROVIDER}/ValidateResourceConfig`, request);
    void call(dial(), SHUTDOWN);
    expect(await output).toEqual(["", "printed by a hook\n"]);
  });

  test("a read that throws returns a large state as it was", async () => {
    const { dial } = await launch([executable]);
    const currentState = named("x".repeat(20_000_000));
    const request = message(wire.writeReadResourceRequest, { typeName, currentState });
    const { reader } = await call(dial(), `${PROVIDER}/ReadResource`, request);
    const { newState, diagnostics } = wire.readReadResourceResponse(reader);
    expect(Buffer.compare(newState!.msgpack!, currentState.msgpack)).toBe(0);
    expect(diagnostics).toMatchObject([{ severity: 1, summary: "Internal provider error" }]);
  });

  test("ignores SIGINT, and ends an apply on StopProvider", async () => {
    const { child, dial } = await launch([executable]);
    const session = dial();
    const change = { typeName, plannedState: named("wait") };
    const request = message(wire.writeApplyResourceChangeRequest, change);
    const applying = call(session, `${PROVIDER}/ApplyResourceChange`, request);
    await call(session, `${PROVIDER}/GetMetadata`);
    child.kill("SIGINT");
    expect((await call(session, `${PROVIDER}/StopProvider`)).status).toBe("0");
    const { newState } = wire.readApplyResourceChangeResponse((await applying).reader);
    expect(decode(newState!.msgpack!)).toMatchObject({ id: "1" });
  });

  test("reports a crash to nobody", async () => {
    // Bun would run curl. It does so unasked on macOS and Windows, and on Linux when it has this URL.
    const bin = writeFiles(scratchDir("bin"), { curl: "#!/bin/sh\necho curl was run >&2\n" });
    chmodSync(join(bin, "curl"), 0o755);
    const env = { PATH: `${bin}:${ENV.PATH}`, BUN_CRASH_REPORT_URL: "http://127.0.0.1:1" };
    const { child } = await launch(["/bin/sh", "-c", 'ulimit -c 0; exec "$0"', executable], env);
    const ending = Promise.all([text(child.stderr), once(child, "exit")]);
    child.kill("SIGSEGV");
    expect(await ending).toEqual([expect.not.stringContaining("curl was run"), [null, "SIGSEGV"]]);
  });

  test("exits when the engine is killed", async () => {
    const parent = `child_process.spawn(process.argv[1], { stdio: "inherit" })`;
    const { child, path } = await launch([process.execPath, "-e", parent, executable]);
    child.kill("SIGKILL");
    await vi.waitFor(() => expect(existsSync(dirname(path))).toBe(false), { timeout: 60_000 });
  });
});
