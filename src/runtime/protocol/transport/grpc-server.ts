import { X509Certificate } from "node:crypto";
import {
  createSecureServer,
  type Http2SecureServer,
  type ServerHttp2Session,
  type ServerHttp2Stream,
} from "node:http2";
import type { TLSSocket } from "node:tls";

/** A method answers one request with a protobuf message, or with the messages of a stream. */
export type RpcMethod = (request: Uint8Array) => Promise<Uint8Array | Uint8Array[]>;

/** All values are PEM text. Only the holder of `clientCert` may connect. */
export interface MutualTls {
  readonly cert: string;
  readonly key: string;
  readonly clientCert: string;
}

const MIB = 1024 * 1024;
const MAX_MESSAGE_BYTES = 256 * MIB;
const WINDOW_BYTES = 16 * MIB;
/** Each message starts with one byte that says whether it is compressed, and four for its length. */
const PREFIX_BYTES = 5;
const STATUS = { ok: 0, resourceExhausted: 8, unimplemented: 12, internal: 13 };
const HEADERS = { ":status": 200, "content-type": "application/grpc" };

/** The server has no compression and no client streams, because no engine needs them. */
export function createGrpcServer(
  methods: ReadonlyMap<string, RpcMethod>,
  { cert, key, clientCert }: MutualTls,
): Http2SecureServer {
  const server = createSecureServer({
    cert,
    key,
    // Unless this list is empty, Node first parses all its root certificates, which is a third of
    // the start-up. So TLS proves that the client holds its certificate's key, and the
    // session handler that the certificate is the engine's.
    ca: [],
    requestCert: true,
    rejectUnauthorized: false,
    // The limit is in megabytes. Past it Node refuses new calls while large replies are on their way.
    maxSessionMemory: 4096,
    settings: { initialWindowSize: WINDOW_BYTES },
  });
  const expected = new X509Certificate(clientCert).raw;
  server.on("session", (session) => {
    const presented = (session.socket as TLSSocket).getPeerX509Certificate();
    if (!presented?.raw.equals(expected)) {
      session.destroy();
      return;
    }
    serveSession(session, methods);
  });
  return server;
}

/** The session's peer must already be trusted. */
export function serveSession(
  session: ServerHttp2Session,
  methods: ReadonlyMap<string, RpcMethod>,
): void {
  session.setLocalWindowSize(WINDOW_BYTES);
  session.on("stream", (stream, headers) => {
    // A call that the engine cancels needs no answer.
    stream.on("error", () => undefined);
    const path = headers[":path"] ?? "";
    const method = methods.get(path);
    if (method) receive(stream, method);
    else fail(stream, STATUS.unimplemented, `This provider does not implement ${path}.`);
  });
}

function receive(stream: ServerHttp2Stream, method: RpcMethod): void {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= PREFIX_BYTES + MAX_MESSAGE_BYTES) chunks.push(chunk);
    else fail(stream, STATUS.resourceExhausted, "The request is larger than 256 MiB.");
  });
  stream.on("end", () => {
    if (isAnswered(stream)) return;
    answer(stream, method, Buffer.concat(chunks)).catch((error: unknown) => {
      fail(stream, STATUS.internal, String(error));
    });
  });
}

async function answer(stream: ServerHttp2Stream, method: RpcMethod, body: Buffer): Promise<void> {
  const length = body.length - PREFIX_BYTES;
  if (length < 0 || body[0] !== 0 || body.readUInt32BE(1) !== length) {
    throw new Error("The request is not one uncompressed gRPC message.");
  }
  const response = await method(body.subarray(PREFIX_BYTES));
  if (isAnswered(stream)) return;
  const frames = [response].flat().flatMap((message) => {
    const prefix = Buffer.alloc(PREFIX_BYTES);
    prefix.writeUInt32BE(message.length, 1);
    return [prefix, message];
  });
  stream.respond(HEADERS, { waitForTrailers: true });
  stream.once("wantTrailers", () => {
    stream.sendTrailers({ "grpc-status": STATUS.ok });
  });
  stream.end(Buffer.concat(frames));
}

function fail(stream: ServerHttp2Stream, status: number, message: string): void {
  if (isAnswered(stream)) return;
  stream.respond(
    { ...HEADERS, "grpc-status": status, "grpc-message": encodeURIComponent(message) },
    { endStream: true },
  );
}

function isAnswered(stream: ServerHttp2Stream): boolean {
  return stream.closed || stream.destroyed || stream.headersSent;
}
