import "../../support/no-waiting.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Json } from "../../support/engine-output.js";
import { scratchDir } from "../../support/paths.js";
import { flatEngine, flatSite } from "../../support/versions/flat.js";

async function applied(backends: Json[]) {
  const { server, engine, send } = await flatEngine();
  const apply = async (blocks: Json, deletesLast = false) =>
    expect(await engine.apply(blocks, deletesLast), engine.errors.join()).toBe(true);
  const targeted = async (targets: string[], blocks: Json) => {
    engine.targets = targets;
    const isDone = await engine.apply(blocks, false);
    engine.targets = undefined;
    return isDone;
  };
  await apply(flatSite(backends));
  server.wentLive.length = 0;
  const wentLive = () => server.wentLive.map(({ after }) => after.backends);
  return { server, engine, send, apply, targeted, wentLive };
}

const inZone = (zone: string) => ({ name: "a", zone });

describe("a replacement under create_before_destroy that keeps its key", () => {
  const west = flatSite([inZone("west")]);

  test("goes live in one version", async () => {
    const { server, apply, wentLive } = await applied([inZone("east")]);
    await apply(west, true);
    expect([wentLive(), server.versions.length]).toEqual([[{ a: inZone("west") }], 3]);
  });

  test.each<[string, (engine: Json) => unknown]>([
    ["folder", (engine) => (engine.dataDir = scratchDir("data"))],
    ["workspace", () => vi.stubEnv("TF_WORKSPACE", "other")],
    ["endpoint", (engine) => (engine.endpoint = "http://127.0.0.1/other")],
  ])("writes nothing with the note of another %s", async (_, move) => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const { server, engine, apply, wentLive } = await applied([inZone("east")]);
    const actions = await engine.plan(west);
    move(engine);
    expect(await engine.applySaved(west, actions!, true)).toBe(false);
    expect(engine.errors).toEqual([expect.stringMatching(/exists already.*folder that made it/s)]);
    expect(server.versions.at(-1).content.backends).toEqual({ a: inZone("east") });
    await apply(west, true);
    expect(wentLive()).toEqual([{ a: inZone("west") }]);
  });

  test("does not let a later, targeted create take the key", async () => {
    const { server, engine, targeted } = await applied([inZone("east")]);
    await engine.plan(west);
    delete engine.state["site_backend.a"];
    expect(await targeted(["site_backend.a"], west)).toBe(false);
    expect(server.versions.at(-1).content.backends).toEqual({ a: inZone("east") });
  });

  test("does not let an earlier plan's second resource take the key", async () => {
    const { engine, wentLive } = await applied([inZone("east")]);
    const twins = { ...flatSite([inZone("east")]), "site_backend.twin": west["site_backend.a"] };
    const actions = await engine.plan(twins);
    await engine.plan(west);
    expect(await engine.applySaved(twins, actions!, false)).toBe(false);
    expect(await engine.apply(twins, false)).toBe(false);
    expect([engine.errors, wentLive()]).toEqual([[expect.stringContaining("Two resources")], []]);
  });
});

test("a child that is imported to a new address outlives the deletion of its old one", async () => {
  const { engine, apply, wentLive } = await applied([inZone("east")]);
  await engine.import("site_backend.new", "s/a");
  const moved = {
    ...flatSite([{ name: "b" }]),
    "site_backend.new": { site: "s", ...inZone("east") },
  };
  expect(await engine.apply(moved, false)).toBe(false);
  expect(engine.errors).toEqual([expect.stringContaining("Two resources have one child")]);
  await apply(moved);
  expect(wentLive()).toEqual([{ a: inZone("east"), b: { name: "b" } }]);
  expect(await engine.plan(moved)).toEqual({});
});

describe("targeted deletions of children that were never components", () => {
  async function imported() {
    const world = await applied([]);
    for (const name of ["a", "b", "c", "theirs"]) world.server.live.backends[name] = { name };
    const targets = ["a", "b", "c"].map((name) => `site_backend.${name}`);
    for (const address of targets) await world.engine.import(address, `s/${address.at(-1)}`);
    return { ...world, remove: () => world.targeted(targets, {}) };
  }

  test.each([
    ["has room for them", Infinity, Infinity],
    ["is refused when it is long", 70, Infinity],
    ["is cut short", Infinity, 70],
  ])("go live if the marker %s", async (_, limit, kept) => {
    const { server, apply, remove, wentLive } = await imported();
    server.commentLimit = limit;
    expect(await remove()).toBe(true);
    const draft = server.versions.at(-1);
    draft.comment = draft.comment.slice(0, kept);
    await apply(flatSite([]));
    expect(wentLive()).toEqual([{ theirs: { name: "theirs" } }]);
  });

  test("fail, and stay in the state, if the marker has no room at all", async () => {
    const { server, engine, remove } = await imported();
    server.commentLimit = 35;
    expect(await remove()).toBe(false);
    expect(Object.keys(engine.state)).toHaveLength(4);
  });
});

// However short the activation's wait is, a removed child's calls come at one of these turns.
const TURNS = [0, 1, 2].flatMap((refresh) =>
  [0, 1, 2].filter((plan) => plan >= refresh).map((plan) => [refresh, plan] as const),
);

describe.each([
  ["alone", [{ name: "a", host: "one" }]],
  ["beside an edit", [{ name: "a", host: "two" }]],
  ["beside a new child", ["a", "c"].map((name) => ({ name, host: "one" }))],
])("a removal %s", (_, backends) => {
  const whole = Object.fromEntries(backends.map((one) => [one.name, one]));

  test.each([false, true])(
    "goes live whole or is refused, whenever it is planned (create_before_destroy: %s)",
    async (deletesLast) => {
      for (const lateness of TURNS) {
        const start = ["a", "b"].map((name) => ({ name, host: "one" }));
        const { engine, apply, targeted, wentLive } = await applied(start);
        engine.lateness = lateness;
        if (!(await engine.apply(flatSite(backends), deletesLast))) {
          expect(lateness).not.toEqual([0, 0]);
          expect(wentLive()).toEqual([]);
          expect(engine.errors.join()).toMatch(/Plan again|plan again/);
          // The remedy that the error gives works however late the engine is.
          expect(await targeted(["site_backend.b"], flatSite(backends))).toBe(true);
          await apply(flatSite(backends), deletesLast);
        }
        expect(wentLive(), String(lateness)).toEqual([whole]);
      }
    },
  );
});
