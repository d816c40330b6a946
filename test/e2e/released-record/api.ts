import { FakeApi, Refusal } from "../../fakes/fake-api.js";
import { crud, object, smallSpec, string } from "../../support/small-spec.js";

// Commit 0945b6a wrote schema.txt for this spec, and OpenTofu wrote opentofu.tfstate when it applied
// main.tf with that provider. They stand for what users have, so never write them anew.

const id = { ...string, readOnly: true };
const ledger = (type, more = {}) =>
  object({
    data: object({
      id,
      type: { ...string, enum: [type] },
      attributes: object(
        {
          title: string,
          note: string,
          type: string,
          password: { ...string, writeOnly: true },
          ...more,
        },
        { required: ["title"] },
      ),
    }),
  });
const regions = [["north"], ["south"]].map((values) => ({ ...string, enum: values }));
const frame = object({
  id,
  name: string,
  region: { type: "object", oneOf: regions },
  port: { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, string] },
  wood: { ...string, description: "Immutable." },
});
const { name, ...unnamed } = frame.properties;
const cell = object({ id, frame_id: string, label: string });
const payment = object({ id, amount: { type: "integer" } });

const LEDGER = "/{apiVersion}/ledgers/{id}";
const FRAME = "/{apiVersion}/hive_frames/frames/{id}";
export const spec = smallSpec({
  "POST /{apiVersion}/ledgers": {
    send: ledger("new_ledger"),
    reply: ledger("ledger", { secret: id }),
  },
  [`GET ${LEDGER}`]: { reply: ledger("ledger") },
  [`PATCH ${LEDGER}`]: { send: ledger("ledger"), reply: ledger("ledger") },
  [`DELETE ${LEDGER}`]: {},
  ...crud(FRAME, frame, frame),
  [`PUT ${FRAME}`]: { send: object({ ...unnamed, Name: name }), reply: frame },
  ...crud("/{apiVersion}/frames/{id}/cells/{cell_id}", cell, cell),
  ...crud("/{apiVersion}/payments/{id}", payment, payment),
});

/** It keeps objects by their paths, refuses a wrong `type`, and hides a ledger's secrets. */
export class BooksApi extends FakeApi {
  readonly objects = new Map();

  constructor(objects = {}) {
    super();
    for (const [path, held] of Object.entries(objects))
      this.objects.set(path, structuredClone(held));
    for (const collection of [
      "ledgers",
      "hive_frames/frames",
      "frames/{frame}/cells",
      "payments",
    ]) {
      const item = `/v2/${collection}/{id}`;
      this.route(`POST /v2/${collection}`, ({ path, body }) => {
        const id = `o${this.objects.size + 1}`;
        const reply = this.#save(`${path}/${id}`, { id }, body, "new_ledger");
        if (reply.body.data) reply.body.data.attributes.secret = "made-up-shown-once";
        return reply;
      });
      this.route(`GET ${item}`, ({ path }) => this.#show(path));
      this.route(`PUT ${item}`, ({ path, params, body: { Name, ...rest } }) =>
        this.#save(path, { id: params.id }, { ...rest, name: Name }),
      );
      this.route(`PATCH ${item}`, ({ path, body }) =>
        this.#save(path, this.objects.get(path), body, "ledger"),
      );
      this.route(`DELETE ${item}`, ({ path }) => (this.objects.delete(path), {}));
    }
  }

  #save(path, before, body, type?) {
    if (body.data && body.data.type !== type) throw new Refusal(409, `type must be ${type}`);
    this.objects.set(path, { ...before, ...(body.data?.attributes ?? body), id: before.id });
    return this.#show(path);
  }

  #show(path) {
    if (!this.objects.has(path)) throw new Refusal(404, "no such object");
    const { id, password, ...attributes } = this.objects.get(path);
    const isLedger = path.includes("ledgers");
    return {
      body: isLedger ? { data: { id, type: "ledger", attributes } } : { id, ...attributes },
    };
  }
}

/** As the server was when the state was written. */
export const AFTER_APPLY = {
  "/v2/ledgers/o1": {
    id: "o1",
    title: "Cash",
    note: "petty",
    type: "daily",
    password: "made-up-hidden",
  },
  "/v2/hive_frames/frames/o2": { id: "o2", region: "north", port: 8080, wood: "pine" },
  "/v2/frames/o2/cells/o3": { id: "o3", frame_id: "o2", label: "first" },
  "/v2/payments/o4": { id: "o4", amount: 5 },
};
