import type { Habits } from "./server.js";

const text = { type: "string" };
const object = (properties: object, ...required: string[]) => ({
  type: "object",
  properties,
  required,
});
const body = (schema: object) => ({
  description: "OK",
  content: { "application/json": { schema } },
});
const variant = (kind: string, field: string) =>
  object({ kind: { ...text, enum: [kind] }, [field]: text, path: text }, "kind");

/** A spec that tells none of the server's habits, and has no annotation but the keys of a list. */
export function specFor({ verb, key, locks }: Habits) {
  const member = object({ login: text, role: text, seat: { ...text, readOnly: true } }, "login");
  const thing = object(
    {
      ...(key === "id" && { id: { ...text, readOnly: true } }),
      ...(locks && { version: { type: "integer" } }),
      name: text,
      title: text,
      note: text,
      relay: text,
      limit: { type: "integer" },
      enabled: { type: "boolean" },
      api_key: text,
      labels: { type: "object", additionalProperties: text },
      options: { type: "object" },
      cors: object({ origin: text, methods: text }),
      members: { type: "array", items: member, "x-identifying-keys": ["login"] },
      dest: {
        oneOf: [variant("s3", "bucket"), variant("http", "url")],
        discriminator: { propertyName: "kind" },
      },
      fingerprint: { ...text, readOnly: true },
      token: { ...text, readOnly: true },
    },
    "name",
  );
  const responses = { 200: body(thing) };
  const write = { requestBody: body(thing), responses };
  const old = { 200: { ...body(thing), description: "It exists already." }, 201: body(thing) };
  return {
    openapi: "3.0.3",
    info: { title: "Things", version: "1" },
    paths: {
      "/things": { post: key === "id" ? { ...write, responses: old } : write },
      [`/things/{${key}}`]: {
        parameters: [{ name: key, in: "path", required: true, schema: text }],
        get: { responses },
        [verb.toLowerCase()]: write,
        delete: { responses: { 204: { description: "Deleted" } } },
      },
    },
  };
}
