import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { only, ShufflingApi } from "../fakes/shuffling-api.js";
import { thingSchema } from "../support/cli.js";
import { resource } from "../support/example.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";

const text = { type: "string" };
const unread = { ...text, writeOnly: true, "x-terraform": { sensitive: false } };
const renamed = (name: string, renamedFrom: string) => ({
  ...text,
  "x-terraform": { name, renamedFrom },
});
const members = (as?: string, more: object = {}) => ({
  type: "array",
  items: { ...thingSchema({ name: text, role: text, pin: unread, ...more }), required: ["name"] },
  ...(as && { "x-identifying-keys": { keys: ["name"], as } }),
});
const rules = (more: object) => ({
  type: "array",
  items: { type: "object", properties: { port: { type: "integer" }, pin: unread, ...more } },
  "x-identifying-keys": [],
});
const specOf = (resources: Record<string, object>, settings?: object) => {
  const entries = Object.entries(resources).map(([name, properties]) => [
    `/${name}s`,
    { update: "put", schema: thingSchema(properties) },
  ]);
  return collectionsSpec(Object.fromEntries(entries), settings);
};

const OLD = {
  team: {
    plain: members(),
    listed: members("list"),
    set: members("set"),
    mapped: members("map", { token: text }),
  },
  site: {
    note: text,
    password: text,
    legacy: text,
    readme: text,
    rules: rules({}),
    staff: members("list"),
  },
  rack: { name: text },
  disk: { size: unread },
};
const NEW = {
  team: {
    plain: members("set"),
    listed: members("set"),
    set: members("map"),
    mapped: members("list", { token: text }),
  },
  site: {
    note: renamed("comment", "note"),
    password: renamed("passphrase", "password"),
    readme: { ...text, "x-normalize": "sha256" },
    region: text,
    rules: rules({ protocol: text }),
    staff: members("list", { role: renamed("title", "role") }),
  },
  rack: { name: text, room: { ...unread, "x-terraform": { forceNew: true, required: true } } },
  disk: { size: { type: "object", writeOnly: true, properties: { gb: { type: "integer" } } } },
};

const HOOKS = `
import { Decimal, withHooks } from "openapi-to-provider/runtime";
import provider from "./provider.js";

export default withHooks(provider, {
  resources: {
    disk: {
      upgrades: {
        0: (stored) => ({ ...stored, size: { gb: Decimal.from(parseInt(stored.size)) } }),
      },
    },
  },
});
`;

/** It leaves passwords, tokens and pins out of its replies, which no spec says. */
class CrewApi extends ShufflingApi {
  readonly teams = this.#collection("/teams");
  readonly sites = this.#collection("/sites");
  readonly racks = this.#collection("/racks");
  readonly disks = this.#collection("/disks");

  #collection(path: string) {
    const shown = (list: Json[]) =>
      list.map(({ pin, token, ...one }) => ({ ...one, id: one.name }));
    return this.collection(path, {
      update: "PUT",
      store: (body) => ({ region: "north", ...body }),
      show: ({ password, room, size, ...object }) => {
        for (const [name, value] of Object.entries(object)) {
          if (Array.isArray(value))
            object[name] = name === "plain" ? shown(value) : this.shuffled(shown(value));
        }
        return object;
      },
    });
  }
}

let builds: Provider[];
beforeAll(async () => {
  const versioned = specOf(NEW, { resources: { disk: { schemaVersion: 1 } } });
  builds = await Promise.all([
    providerOf("crew", specOf(OLD)),
    providerOf("crew", specOf(NEW)),
    providerOf("crew", versioned, { "hooks.ts": HOOKS }),
  ]);
});

const people = ["zoe", "ann", "max"].map((name) => ({ name, role: `${name}'s`, pin: `${name}1` }));
const withTokens = people.map((one) => ({ ...one, token: `${one.name}2` }));
const byName = (list: Json[]) => Object.fromEntries(list.map(({ name, ...rest }) => [name, rest]));
const team = (set: Json, mapped: Json) =>
  resource("crew_team", { plain: people, listed: people, set, mapped });
const site = (attributes: object) =>
  resource("crew_site", {
    readme: "Read me",
    rules: [22, 80].map((port) => ({ port, pin: `p${port}` })),
    ...attributes,
  });

describe.each(engines)("$name", (engine) => {
  /** A workspace for each of the three builds. */
  async function open() {
    const api = await new CrewApi().start();
    onTestFinished(() => api.stop());
    const [old, plain, hooked] = builds.map(
      (one) => new Workspace(engine, one, { endpoint: api.endpoint }),
    );
    return { api, old, plain, hooked };
  }
  const pass = (from: Workspace, to: Workspace) =>
    to.write(from.read("terraform.tfstate"), "terraform.tfstate");

  test("added, removed, renamed and reshaped attributes leave an empty plan", async () => {
    const { api, old, plain } = await open();
    await old.apply(
      team(people, byName(withTokens)) +
        site({ note: "n", password: "p", legacy: "l", staff: people }) +
        resource("crew_rack", { name: "r" }),
    );
    api.takeWrites();

    const staff: Json[] = people.map(({ role, ...rest }) => ({ ...rest, title: role }));
    // A new required value that can be neither read nor updated enters the state with no request.
    const others =
      team(byName(people), withTokens) + resource("crew_rack", { name: "r", room: "b2" });
    const same = site({ comment: "n", passphrase: "p", region: "north", staff });
    expect((await pass(old, plain).apply(others + same)).actions).toEqual({
      "crew_rack.test": "update",
    });
    expect(api.takeWrites()).toEqual([]);
    expect(plain.read("terraform.tfstate")).not.toContain("Read me");

    // What the old build applied is still known to be the author's, so removing it clears it.
    const untitled = staff.with(0, { ...staff[0], title: undefined });
    await pass(old, plain).apply(others + site({ passphrase: "p", staff: untitled }));
    expect(only(api.sites).note).toBe("");
    expect(only(api.sites).staff).toContainEqual({ name: "zoe", role: "", pin: "zoe1" });
  });

  test("another type takes a hook and a version, which older builds then refuse", async () => {
    const { old, plain, hooked } = await open();
    await old.apply(resource("crew_disk", { size: "20GB" }));
    const disk = resource("crew_disk", { size: { gb: 20 } });
    const { errors } = await pass(old, plain).failingPlan(disk);
    expect(errors).toEqual([expect.stringMatching(/another type for size.*schemaVersion/s)]);

    expect((await pass(old, hooked).apply(disk)).actions).toEqual({});
    const refusal = await pass(hooked, plain).failingPlan(disk);
    expect(refusal.errors).toEqual([expect.stringMatching(/newer provider/)]);
  });
});
