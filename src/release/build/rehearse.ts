import { spawnSync } from "node:child_process";
import { LAUNCHER } from "../../runtime/launcher.js";

/** One start at build time leaves this for all later ones. Bytes are in base64. */
export interface Rehearsed {
  /** V8's code cache comes with the value of `NODE_BUILD` that it suits. */
  readonly code?: { readonly cache: string; readonly nodeBuild: string };
  /** The replies are deflated, and keyed by gRPC path. */
  readonly replies: Readonly<Record<string, string>>;
}

/** This expression names a build. V8 can crash on another build's cache, and does not check that. */
export const NODE_BUILD = "process.version + process.platform + JSON.stringify(process.config)";

/** Stack traces call the bundle by this name. */
export const BUNDLE_NAME = "provider.js";

const TIME_LIMIT_MS = 60_000;

/** This script runs the bundle on its input, and always writes a `Rehearsed` to descriptor 3. */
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
    rehearsed.replies[path] = require("node:zlib").deflateRawSync(reply).toString("base64");
  },
};
globalThis[Symbol.for("${LAUNCHER}")] = { rehearsal };
process.on("exit", () => writeFileSync(3, JSON.stringify(rehearsed)));
script.runInThisContext();`;

/**
 * The bundle starts with no engine and no environment. One that fails here is only
 * left slower: it may need its environment, and else it fails again where its user can see why.
 */
export function rehearse(script: string): Rehearsed {
  const { status, output } = spawnSync(process.execPath, ["--eval", DIRECTOR], {
    input: script,
    env: {},
    stdio: ["pipe", "ignore", "ignore", "pipe"],
    maxBuffer: Infinity,
    timeout: TIME_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  return status === 0 ? (JSON.parse(String(output[3])) as Rehearsed) : { replies: {} };
}
