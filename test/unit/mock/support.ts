import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startMock } from "../../../src/lab/mock/index.js";
import { inRepository } from "../../support/paths.js";
import { folderWith } from "../load/files.js";

/** A mock of an example spec, or of a spec written in the test, until the test ends. */
export async function mockOf(spec: string | object, ...overlays: string[]) {
  const mock = await startMock({
    spec:
      typeof spec === "string"
        ? inRepository(`specs/${spec}`)
        : join(folderWith({ "spec.json": spec }), "spec.json"),
    overlays: overlays.map((name) => inRepository(`specs/overlays/${name}`)),
  });
  onTestFinished(() => mock.close());
  /** `line` is a method and a path. A string goes as a form, all else as JSON. */
  return async (line: string, body?: unknown, headers: Record<string, string> = {}) => {
    const [method, path = ""] = line.split(" ");
    const isForm = typeof body === "string";
    const mediaType = isForm ? "application/x-www-form-urlencoded" : "application/json";
    const reply = await fetch(new URL(path, mock.url), {
      method,
      headers: { ...(body !== undefined && { "content-type": mediaType }), ...headers },
      body: isForm ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    return { status: reply.status, headers: reply.headers, text, body: text && JSON.parse(text) };
  };
}

export const text = { type: "string" };
export const id = { type: "string", readOnly: true };

export function object(properties: object, ...required: string[]) {
  return { type: "object", properties, required };
}

export function json(schema: object, mediaType = "application/json") {
  return { description: "OK", content: { [mediaType]: { schema } } };
}

export function parameter(name: string, place = "path", schema: object = text) {
  return { name, in: place, required: place === "path", schema };
}

export function specWith(paths: object, rest: object = {}) {
  return { openapi: "3.0.3", info: { title: "Test", version: "1" }, paths, ...rest };
}

interface Shape {
  request?: object;
  reply?: object;
  update?: "put" | "patch";
  mediaType?: string;
  idType?: object;
}

/** The paths of one collection with the four operations. */
export function collection(path: string, schema: object, shape: Shape = {}) {
  const { request = schema, reply = schema, update = "put", mediaType, idType } = shape;
  const responses = { 200: json(reply) };
  const write = { requestBody: json(request, mediaType), responses };
  const [url = "", variant] = path.split("#");
  const parameters = [...url.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => parameter(name));
  return {
    [path]: { parameters, post: write },
    [`${url}/{id}${variant ? `#${variant}` : ""}`]: {
      parameters: [...parameters, parameter("id", "path", idType)],
      get: { responses },
      [update]: write,
      delete: { responses: { 204: { description: "Deleted" } } },
    },
  };
}

/** A mock of `/things`, whose objects have an id and these properties. */
export function thingsWith(properties: object, shape: Shape = {}) {
  return mockOf(specWith(collection("/things", object({ id, ...properties }), shape)));
}
