import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { stringify } from "lossless-json";
import qs from "qs";
import { parseJson, type Json } from "../support/engine-output.js";

export interface Request {
  method: string;
  /** As sent, still percent-encoded. */
  path: string;
  /** The path and the query, byte for byte. */
  target: string;
  /** "METHOD path". */
  line: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The route's `{placeholders}`, decoded. */
  params: Record<string, string>;
  /** Parsed JSON (see `parseJson` for big numbers) or form. */
  body: Json;
  text: string;
  bytes: Buffer<ArrayBuffer>;
}

export interface Reply {
  /** 200 by default, or 204 without a body. */
  status?: number;
  body?: unknown;
  /** In place of `body`: text or bytes as they are. */
  text?: string | Buffer;
  headers?: Record<string, string>;
}

export interface Fault {
  /** A route as it was declared (`PUT /notes/{id}`), or a pattern for "METHOD path". */
  on: string | RegExp;
  /** A reply to give instead, or never to answer, to cut the connection, or to cut it mid-body. */
  effect: Reply | "hang" | "drop" | "cut";
  /** Whether the API acts on the request first. By default it does not. */
  when?: "before" | "after";
  /** The first matching call that fails, counted from 1, and how many do (1 by default). */
  nth?: number;
  times?: number;
}

/** Thrown by a handler to answer with an error. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly body: unknown = { message },
  ) {
    super(message);
  }
}

type Handler = (request: Request) => Reply | Promise<Reply>;

/** The base of the fake APIs: a router on a free loopback port, a request log, and faults. */
export class FakeApi {
  readonly requests: Request[] = [];
  /** How many it has accepted. */
  connections = 0;
  endpoint = "";
  #routes: { route: string; pattern: RegExp; handler: Handler }[] = [];
  #faults: (Fault & { seen: number; fired: () => void })[] = [];
  #server = createServer(async (incoming, outgoing) => {
    const reply = await this.#receive(incoming).catch(errorReply);
    if (reply === "hang") return;
    if (reply === "drop") return void outgoing.destroy();
    if (reply === "cut") return void outgoing.write('{"id":', () => outgoing.destroy());
    const {
      body,
      headers,
      text = stringify(body),
      status = text === undefined ? 204 : 200,
    } = reply;
    outgoing.writeHead(status, { "content-type": "application/json", ...headers });
    outgoing.end(text);
  }).on("connection", () => this.connections++);

  /** Adds a route such as `GET /notes/{id}`. The first one that matches answers. */
  route(route: string, handler: Handler) {
    const source = route.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
    this.#routes.push({ route, pattern: new RegExp(`^${source}$`), handler });
    return this;
  }

  /** Runs before every handler. Override it to throw a Refusal, for a wrong token say. */
  protected admit(request: Request) {
    void request;
  }

  /** Resolves when the fault first strikes. */
  inject(fault: Fault) {
    return new Promise<void>((fired) => this.#faults.push({ ...fault, seen: 0, fired }));
  }

  clearFaults() {
    this.#faults = [];
  }

  /** Empties the log, and returns the requests in it that were not GETs. */
  takeWrites() {
    return this.requests.splice(0).filter((request) => request.method !== "GET");
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.endpoint = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async stop() {
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  async #receive(incoming: IncomingMessage) {
    const request = await readRequest(incoming);
    const found = this.#routes.find(({ pattern }) => pattern.test(request.line));
    const params = Object.entries(found?.pattern.exec(request.line)?.groups ?? {});
    for (const [name, value] of params) request.params[name] = decodeURIComponent(value);
    this.requests.push(request);

    const act = async () => {
      this.admit(request);
      // Not 404, which a provider would take for a deleted object.
      if (!found) throw new Refusal(405, `no route for ${request.line}`);
      // A handler may keep and change its body, and the log must not follow.
      return found.handler({ ...request, body: parseBody(request) });
    };
    const fault = this.#dueFault(request.line, found?.route);
    if (!fault) return act();
    if (fault.when === "after") await act().catch(errorReply);
    fault.fired();
    return fault.effect;
  }

  #dueFault(line: string, route: string | undefined) {
    const matching = this.#faults.filter(({ on }) =>
      typeof on === "string" ? on === route : on.test(line),
    );
    for (const fault of matching) fault.seen++;
    return matching.find(({ seen, nth = 1, times = 1 }) => seen >= nth && seen < nth + times);
  }
}

async function readRequest(incoming: IncomingMessage): Promise<Request> {
  const { method = "GET", url = "/", headers } = incoming;
  const { pathname: path, searchParams: query } = new URL(`http://127.0.0.1${url}`);
  const bytes = Buffer.from(await buffer(incoming));
  const text = String(bytes);
  const body = parseBody({ headers, text });
  const line = `${method} ${path}`;
  return { method, path, target: url, line, query, headers, params: {}, text, bytes, body };
}

function parseBody({ headers, text }: Pick<Request, "headers" | "text">) {
  const type = headers["content-type"] ?? "";
  if (type.includes("x-www-form-urlencoded")) return qs.parse(text);
  return text && type.includes("json") ? parseJson(text) : undefined;
}

function errorReply(error: Error): Reply {
  if (error instanceof Refusal) return { status: error.status, body: error.body };
  return { status: 500, body: { message: error.stack } };
}
