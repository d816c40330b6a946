// A provider with no API and no planning logic: its one resource is whatever it was told to be.
import { ProviderError } from "../../src/runtime/base/errors.js";
import type { DataSource, ManagedResource } from "../../src/runtime/lifecycle/types.js";
import { upgradeState } from "../../src/runtime/lifecycle/upgrade.js";
import { servePlugin } from "../../src/runtime/protocol/serve-plugin.js";
import * as t from "../../src/runtime/builders.js";
import { elementsOf, member, UNKNOWN } from "../../src/runtime/values/value.js";
import type { ObjectValue } from "../../src/runtime/values/value.js";

const port = t.object({ name: t.required(t.string()), number: t.required(t.number()) });
const attributes = {
  id: t.computed(t.string()),
  name: t.required(t.string(), { description: "A *name*." }),
  numbers: t.optional(t.list(t.number())),
  labels: t.optional(t.map(t.string())),
  by_name: t.optional(t.orderedSet(port, { keys: ["name"], as: "map" })),
  as_set: t.optional(t.orderedSet(port, { keys: ["name"], as: "set" })),
  login: t.optional(t.object({ password: t.optional(t.string(), { writeOnly: true }) })),
  etag: t.carried(t.string()),
};

const RECORD = Buffer.from("private");
let stop = () => {};
let configured: ObjectValue = {};

function check({ name }: ObjectValue, step: string) {
  if (name === `fail ${step}`) throw new ProviderError(`Cannot ${step}`, "As asked.");
}

const thing: ManagedResource = {
  schema: { version: 3, attributes },
  validate(config, _engine, call) {
    console.log("printed by a hook");
    elementsOf(config.by_name).forEach((element, index) => {
      if (String(member(element, "number")) !== "0") return;
      const path = ["by_name", index, "number"];
      call.report({ severity: "warning", summary: "Port zero", detail: "Any port.", path });
    });
  },
  upgrade: (stored, version) => upgradeState(thing.schema, stored, version),
  async read(current) {
    if (!RECORD.equals(current.private)) throw new Error("The private state is lost");
    return current;
  },
  async plan(prior, config) {
    const login = config.login ? { password: null } : null;
    const state = { ...config, login, id: prior?.state.id ?? UNKNOWN };
    return { state, private: RECORD, requiresReplace: [["as_set", 0, "number"]] };
  },
  async apply({ planned }) {
    check(planned.state, "apply");
    if (planned.state.name === "wait") await new Promise<void>((resolve) => (stop = resolve));
    return { ...planned, state: { ...planned.state, id: "1" } };
  },
  async destroy(prior) {
    check((await thing.read(prior, { report() {} }))!.state, "destroy");
  },
  import: (id) => ({ state: { id, name: "imported" }, private: RECORD }),
  generateConfig: ({ name = null }) => ({ name }),
};

const settings: DataSource = {
  schema: { attributes: { endpoint: t.computed(t.string()) } },
  validate() {},
  read: async () => configured,
};

void servePlugin({
  schema: { attributes: { endpoint: t.optional(t.string()) } },
  resourceTypes: ["memory_thing"],
  resource: async () => thing,
  dataSources: { memory_settings: async () => settings },
  validate() {},
  configure(config) {
    configured = config;
  },
  stop: () => stop(),
});
