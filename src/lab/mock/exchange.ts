import type { IncomingHttpHeaders } from "node:http";
import type { Operation } from "../../definition/operation.js";
import type { Json } from "../../runtime/values/index.js";

export interface MockRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: IncomingHttpHeaders;
  readonly content: Buffer;
}

export interface MockReply {
  readonly status: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Json | undefined;
}

/** Each parameter has its text, under the name that the model's operations give it. */
export type Parameters = Readonly<Record<string, string>>;

/** A routed request is read as one operation would read it. */
export interface RoutedRequest extends MockRequest {
  readonly parameters: Parameters;
  /** The path's parameters are in order, and as they were sent. */
  readonly inPath: readonly string[];
  /** A form has the types that its schema gives it. */
  readonly body: Json | undefined;
}

export interface MockRoute {
  readonly operation: Operation;
  /** Of the routes that share a method and a URL, the one that fits best answers. The default is 0. */
  readonly fit?: (call: RoutedRequest) => number;
  /** The server understands a body this way. Either that or the body as sent must be valid. */
  readonly understood?: (body: Json) => Json;
  readonly serve: (call: RoutedRequest) => MockReply;
}

/** A route throws this to answer with an error. The message never quotes a value from a body. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
