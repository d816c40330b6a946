import "../../support/no-waiting.js";
import { join } from "node:path";
import { expect } from "vitest";
import { inspect } from "../../../src/index.js";
import type { FakeApi } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import { writeFiles } from "../../support/files.js";
import { toConfig } from "../../support/guarantees/configs.js";
import { scratchDir, type Json } from "../../support/index.js";
import { SimulatedEngine } from "../../support/lifecycle/simulated-engine.js";
import { object, smallSpec, string, type Sketch } from "../../support/small-spec.js";
import { open, started } from "../runtime/http/support.js";

export const readOnly = { ...string, readOnly: true };

export interface Shape {
  key?: string;
  verb?: "PUT" | "PATCH";
  /** The schema of a reply, from that of the object. */
  wrap?: (schema: object) => object;
  /** Of every operation. */
  parameters?: object[];
  create?: Sketch;
  update?: Sketch;
  remove?: Sketch;
  /** The resource's entry in `x-terraform`. */
  entry?: object;
  defaults?: object;
}

/** A spec of `/queues`, whose objects have a required `name` and these fields. */
export function queueSpec(fields: object, shape: Shape = {}) {
  const { key = "id", verb = "PUT", wrap = (schema) => schema, parameters, entry } = shape;
  const id = key === "id" ? { id: readOnly } : {};
  const send = object({ ...id, name: string, ...fields }, { required: ["name"] });
  const [reply, item] = [wrap(send), `/queues/{${key}}`];
  return smallSpec(
    {
      "POST /queues": { send, reply, parameters, status: 201, ...shape.create },
      [`GET ${item}`]: { reply, parameters },
      [`${verb} ${item}`]: { send, reply, parameters, ...shape.update },
      [`DELETE ${item}`]: { parameters, ...shape.remove },
    },
    { "x-terraform": { defaults: shape.defaults, resources: entry && { queue: entry } } },
  );
}

export function specFile(spec: object) {
  return join(writeFiles(scratchDir("spec"), { "spec.json": JSON.stringify(spec) }), "spec.json");
}

export async function inferred(spec: object) {
  const { provider, diagnostics } = await inspect({ spec: specFile(spec) });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return provider;
}

/** The spec's first resource, under a simulated engine. Configurations are plain JSON. */
export async function managed(spec: object, api: FakeApi) {
  const [{ attributes, operations }] = Object.values((await inferred(spec)).resources);
  const { client } = open({ endpoint: (await started(api)).endpoint });
  const engine = new SimulatedEngine(attributes, client, operations);
  const told = (severity: string) =>
    engine.diagnostics
      .filter((one) => one.severity === severity)
      .map(({ summary, detail }) => `${summary}: ${detail}`);
  const plan = (fields: Json): Promise<Json> => engine.plan(toConfig(attributes, fields));
  return {
    attributes,
    plan,
    action: async (fields: Json) => (await plan(fields)).action,
    apply: (fields: Json) => engine.apply(toConfig(attributes, fields)),
    /** The errors of a plan and its apply, as one text. It is empty if there are none. */
    failure: (fields: Json) =>
      engine.apply(toConfig(attributes, fields), { mayFail: true }).then(
        () => told("error").join("\n"),
        (error) => (error.summary ? (error.message as string) : Promise.reject(error)),
      ),
    accepts: (fields: Json) => engine.accepts(toConfig(attributes, fields)),
    import: (id: string) => engine.import(id),
    destroy: () => engine.destroy(),
    state: (): Json => engine.instance?.state,
    warnings: () => told("warning"),
  };
}

/** A queue, and the store that holds it. */
export async function queueWith(fields: object, shape: Shape = {}) {
  const api = new StoreApi();
  api.key = shape.key ?? "id";
  return { api, queue: await managed(queueSpec(fields, shape), api) };
}
