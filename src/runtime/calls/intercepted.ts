import type { Operation } from "../../definition/operation.js";
import type { ObjectValue } from "../values/value.js";
import type { ApiReply, ApiRequest } from "../http/types.js";

/** An interceptor stands between a request and `send`. */
type Interceptor = (
  request: ApiRequest,
  state: ObjectValue,
  send: (request: ApiRequest) => Promise<ApiReply>,
) => Promise<ApiReply>;

export interface InterceptedOperation extends Operation {
  readonly intercept?: Interceptor;
}

/** The result has `inner` between the operation's own interceptor and the client. */
export function intercepted(
  operation: InterceptedOperation,
  inner: Interceptor,
): InterceptedOperation {
  const outer: Interceptor = operation.intercept ?? ((request, _, send) => send(request));
  return {
    ...operation,
    intercept: (request, state, send) => outer(request, state, (each) => inner(each, state, send)),
  };
}
