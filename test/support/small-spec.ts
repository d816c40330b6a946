// Small OpenAPI documents, written by operation.

export const string = { type: "string" };
export const integer = { type: "integer" };
export const array = (items: unknown) => ({ type: "array", items });
export const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });

export interface Sketch {
  /** The schemas of the request and of the reply. */
  send?: unknown;
  reply?: unknown;
  /** A reply that has no schema may have this. */
  example?: unknown;
  status?: number;
  summary?: string;
  description?: string;
  sendDescription?: string;
  /** Of the request. */
  mediaType?: string;
  encoding?: object;
  parameters?: object[];
  replyHeaders?: object;
  /** The description of each 4xx reply. */
  refusals?: Record<number, string>;
}

/** `operations` are keyed by "METHOD path". `more` joins the document's root. */
export function smallSpec(operations: Record<string, Sketch>, more: object = {}) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const [line, sketch] of Object.entries(operations)) {
    const [method, path] = line.split(" ");
    const { send, reply, mediaType = "application/json", encoding, parameters } = sketch;
    const { example } = sketch;
    const content = (reply ?? example) && { "application/json": { schema: reply, example } };
    const response = { description: "", content, headers: sketch.replyHeaders };
    const refusals = Object.entries(sketch.refusals ?? {}).map(([status, description]) => [
      status,
      { description },
    ]);
    (paths[path] ??= {})[method.toLowerCase()] = {
      summary: sketch.summary,
      description: sketch.description,
      parameters,
      requestBody: send && {
        description: sketch.sendDescription,
        content: { [mediaType]: { schema: send, encoding } },
      },
      responses: {
        [sketch.status ?? (content ? 200 : 204)]: response,
        ...Object.fromEntries(refusals),
      },
    };
  }
  const document = { openapi: "3.1.0", info: { title: "Small", version: "1" }, paths, ...more };
  return JSON.parse(JSON.stringify(document));
}

/** The four usual operations. */
export function crud(item: string, send: unknown, reply: unknown): Record<string, Sketch> {
  return {
    [`POST ${item.replace(/\/\{[^/]+\}(?=(\/|\.json|#.*)?$)/, "")}`]: { send, reply, status: 201 },
    [`GET ${item}`]: { reply },
    [`PUT ${item}`]: { send, reply },
    [`DELETE ${item}`]: {},
  };
}
