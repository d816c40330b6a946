import { spawnSync } from "node:child_process";
import { LAUNCHER } from "../../runtime/launcher.js";

/** What one start at build time leaves for all later ones. Bytes are in base64. */
export interface Rehearsed {
  /** V8's code cache, and the value of `NODE_BUILD` that it suits. */
  readonly code?: { readonly cache: string; readonly nodeBuild: string };
  /** Deflated, by gRPC path. */
  readonly replies: Readonly<Record<string, string>>;
}

/** An expression. V8 checks only its own version and flags, and can crash on another build's cache. */
export const NODE_BUILD = "process.version + process.platform + JSON.stringify(process.config)";

/** Stands for the bundle in a stack trace. */
export const BUNDLE_NAME = "provider.js";

const TIME_LIMIT_MS = 60_000;

/** Reads the bundle from its input, and writes a `Rehearsed` to descriptor 3 however it ends. */
const DIRECTOR = `
const { readFileSync, writeFileSync } = require("node:fs");
const script = new (require("node:vm").Script)(readFileSync(0, "utf8"), "${BUNDLE_NAME}");
const rehearsed = { replies: {} };
const rehearsal = {
  keepCode() {
    const cache = script.createCachedData().toString("base64");
    rehearsed.code = { cache, nodeBuild: ${NODE_BUILD} };
  },
  record(path, reply) {
    rehearsed.replies[path] = require("node:zlib").deflateSync(reply).toString("base64");
  },
};
globalThis[Symbol.for("${LAUNCHER}")] = { rehearsal };
process.on("exit", () => writeFileSync(3, JSON.stringify(rehearsed)));
script.runInThisContext();`;

/**
 * Starts the bundle under `node` with no engine and no environment. One that fails here is only
 * left slower: it may need its environment, and else it fails again where its user can see why.
 */
export function rehearse(script: string, node: string): Rehearsed {
  const { status, output } = spawnSync(node, ["--eval", DIRECTOR], {
    input: script,
    env: {},
    stdio: ["pipe", "ignore", "ignore", "pipe"],
    maxBuffer: Infinity,
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  return status === 0 ? (JSON.parse(String(output[3])) as Rehearsed) : { replies: {} };
}
