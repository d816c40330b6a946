import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { unusablePort } from "../../generator/diagnostics/lab-codes.js";
import { stringifyJson } from "../../runtime/values/index.js";
import { Refusal, type MockReply, type MockRequest } from "./exchange.js";

const HOST = "127.0.0.1";
const MAX_BODY_MEGABYTES = 64;

export interface RunningMock {
  /** The provider's `endpoint` takes this URL. */
  readonly url: string;
  close(): Promise<void>;
}

export interface ServerOptions {
  /** The default is a free port. */
  readonly port?: number | undefined;
  readonly onRequest?: (answered: AnsweredRequest) => void;
}

export interface AnsweredRequest {
  readonly method: string;
  /** The query is left out, since it may hold a key. */
  readonly path: string;
  readonly status: number;
  /** A request that was refused has the reason here. */
  readonly problem?: string;
}

type Handler = (request: MockRequest) => Promise<MockReply>;

export async function listen(handle: Handler, options: ServerOptions): Promise<RunningMock> {
  const server = createServer((incoming, outgoing) => {
    void answer(handle, incoming).then(({ problem, ...reply }) => {
      const [path = ""] = (incoming.url ?? "").split("?");
      options.onRequest?.({ method: incoming.method ?? "", path, status: reply.status, problem });
      send(reply, outgoing);
    });
  });
  const { port = 0 } = options;
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    throw unusablePort.asError({ port, code: (error as NodeJS.ErrnoException).code });
  }
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

async function answer(
  handle: Handler,
  incoming: IncomingMessage,
): Promise<MockReply & { problem?: string }> {
  try {
    const { method = "", url = "", headers, socket } = incoming;
    const address = `http://${HOST}:${socket.localPort ?? 0}${url}`;
    if (!url.startsWith("/")) throw new Refusal(400, "The request's target is no path.");
    return await handle({ method, url: new URL(address), headers, content: await read(incoming) });
  } catch (error) {
    const isRefusal = error instanceof Refusal;
    const problem = isRefusal ? error.message : `The mock failed: ${String(error)}`;
    return { status: isRefusal ? error.status : 500, body: { message: problem }, problem };
  }
}

async function read(incoming: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BODY_MEGABYTES * 2 ** 20) chunks.push(chunk);
  }
  if (size <= MAX_BODY_MEGABYTES * 2 ** 20) return Buffer.concat(chunks);
  throw new Refusal(413, `The mock takes no body of more than ${MAX_BODY_MEGABYTES} MB.`);
}

function send({ status, headers, body }: MockReply, outgoing: ServerResponse): void {
  const text = body === undefined || status === 204 ? undefined : stringifyJson(body);
  outgoing.writeHead(status, { ...(text && { "content-type": "application/json" }), ...headers });
  outgoing.end(text);
}
