import type { SpawnOptions } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createServer, type AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson, type Json } from "../engine-output.js";
import { start } from "../programs.js";

/** A real server on loopback, with a client for its own API. */
export interface Server {
  /** The API's base URL. */
  endpoint: string;
  token: string;
  /** The reply's body. Any status but 2xx is an error. */
  call(method: string, path: string, body?: unknown): Promise<Json>;
  /** The status of a GET. */
  status(path: string): Promise<number>;
  stop(): Promise<void>;
}

export const newSecret = () => randomBytes(16).toString("hex");

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

/** Starts a server, and returns once a GET of `readyPath` succeeds. */
export async function launch(recipe: {
  program: string;
  args: string[];
  options: SpawnOptions;
  endpoint: string;
  token: string;
  headers: Record<string, string>;
  readyPath: string;
  /** The file that holds the server's authority, once it has started. */
  caFile?: string;
}): Promise<Server> {
  const { endpoint, token } = recipe;
  const { child, finished } = start(recipe.program, recipe.args, recipe.options);
  const send = async (method: string, path: string, body?: unknown) => {
    const json = "application/json";
    const headers = { ...recipe.headers, accept: json, "content-type": json };
    const ca = recipe.caFile && readFileSync(recipe.caFile);
    const request = (ca ? https : http).request(endpoint + path, {
      method,
      headers,
      ca,
      agent: false,
    });
    const [reply] = await once(request.end(JSON.stringify(body)), "response");
    const status: number = reply.statusCode;
    return { ok: status < 300, status, text: await text(reply) };
  };
  const server: Server = {
    endpoint,
    token,
    async call(method, path, body) {
      const { ok, status, text } = await send(method, path, body);
      if (!ok) throw new Error(`${method} ${path} gave ${status}: ${text}`);
      return text ? parseJson(text) : undefined;
    },
    status: async (path) => (await send("GET", path)).status,
    async stop() {
      child.kill("SIGKILL");
      await finished;
    },
  };

  for (let attempt = 0; attempt < 600 && child.exitCode === null; attempt++) {
    if ((await server.status(recipe.readyPath).catch(() => 0)) === 200) return server;
    await sleep(100);
  }
  await server.stop();
  throw new Error(`${recipe.program} did not start:\n${(await finished).output}`);
}
