import "../../support/no-waiting.js";
import { beforeAll, expect, test, vi } from "vitest";
import type { Json } from "../../support/engine-output.js";
import { Dice } from "../../support/lifecycle/dice.js";
import { scratchDir } from "../../support/paths.js";
import { GraphEngine } from "../../support/versions/engine.js";
import { siteSpec, SiteServer } from "../../support/versions/server.js";
import { inferred } from "../guarantees/support.js";

let resources: Json;
beforeAll(async () => void ({ resources } = await inferred(siteSpec("nested"))));

const site = (host: string) => ({
  "site.it": { name: "shop", backend: [{ name: "a", host }], rule: [] },
});

/** A site whose backend `a` is live with the host `one`. */
async function applied() {
  vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
  const server = new SiteServer(new Dice(1));
  const engine = new GraphEngine(resources, server, new Dice(1));
  await engine.import("site.it", "s");
  expect(await engine.apply(site("one"), false)).toBe(true);
  return { server, engine, send: server.send.bind(server) };
}

test.each([
  ["another spelling goes live", "two", "two", []],
  [
    "another value does not",
    "three",
    "one",
    [expect.stringMatching(/not as configured.*backend "a".*host/s)],
  ],
])("of what a server stores in a draft, %s", async (_, stored, live, errors) => {
  const { server, engine, send } = await applied();
  server.send = ({ body, ...request }: Json) =>
    send({ ...request, body: body && { content: body.content.replace("TWO", stored) } });
  await engine.apply(site("TWO"), false);
  expect([server.live.backends.a.host, engine.errors]).toEqual([live, errors]);
});

test("what somebody does to an unmanaged kind in the draft is undone", async () => {
  const { server, engine, send } = await applied();
  server.send = (request) => {
    const isWrite = request.method === "PUT" && request.path.endsWith("/a");
    if (isWrite) server.versions[2].content.groups.stray = { name: "stray", backends: [] };
    return send(request);
  };
  expect(await engine.apply(site("two"), false)).toBe(true);
  expect([server.live.backends.a.host, server.live.groups]).toEqual(["two", {}]);
});

test("a nested write waits for reads that lag, and is not sent again", async () => {
  const { server, engine, send } = await applied();
  let lag = 0;
  server.send = (request) => {
    if (request.method === "PUT" && request.path.endsWith("/a")) lag = 3;
    const isStale = request.method === "GET" && request.path.includes("/backends") && lag-- > 0;
    return send(isStale ? { ...request, path: request.path.replace("/3/", "/2/") } : request);
  };
  expect(await engine.apply(site("two"), false)).toBe(true);
  expect(
    server.log.filter((line) => line.includes("PUT /sites/s/versions/3/backends")),
  ).toHaveLength(1);
  expect(server.live.backends.a.host).toBe("two");
});

test("a child that is added after the plan stays, until a plan has shown its deletion", async () => {
  const { server, engine } = await applied();
  const plan = engine.plan.bind(engine);
  vi.spyOn(engine, "plan").mockImplementationOnce((blocks) =>
    plan(blocks).finally(() => server.activateOutside()),
  );
  expect(await engine.apply(site("two"), false)).toBe(true);
  expect([server.live.backends.a.host, Object.keys(server.live.rules).length]).toEqual(["two", 1]);
  expect(await engine.apply(site("two"), false)).toBe(true);
  expect(server.live.rules).toEqual({});
});

test("a draft in review goes live with its removals, and without a colleague's edits", async () => {
  const { server, engine } = await applied();
  const group = [{ name: "g", backends: ["a"] }];
  expect(await engine.apply({ "site.it": { ...site("one")["site.it"], group } }, false)).toBe(true);
  const { backend } = site("two")["site.it"];
  const reviewed = (activate: boolean) => ({ "site.it": { name: "shop", backend, activate } });
  expect(await engine.apply({ "site.it": { name: "shop", backend, group } }, false)).toBe(true);
  server.activateOutside();
  const { rules } = structuredClone(server.live);

  expect(await engine.apply(reviewed(false), false)).toBe(true);
  server.versions.at(-1).content.rules = { theirs: { name: "theirs", action: "allow" } };
  expect(await engine.apply(reviewed(true), false), engine.errors.join()).toBe(true);
  expect([server.live.groups, server.live.rules]).toEqual([{}, rules]);
});

test("a flat apply fails if a component has changed since its plan", async () => {
  const server = new SiteServer(new Dice(1));
  const engine = new GraphEngine((await inferred(siteSpec("flat"))).resources, server, new Dice(1));
  const flat = (host: string) => ({
    "site_backend.a": { site: "s", name: "a", host },
    "site_backend.b": { site: "s", name: "b", host: "one" },
    "site_activation.it": { site: "s" },
  });
  expect(await engine.apply(flat("one"), false)).toBe(true);
  const plan = engine.plan.bind(engine);
  vi.spyOn(engine, "plan").mockImplementationOnce((blocks) =>
    plan(blocks).finally(() => {
      server.activateOutside();
      server.live.backends.b.host = "theirs";
    }),
  );
  await engine.apply(flat("two"), false);
  expect(engine.errors).toEqual([expect.stringMatching(/Another version.*"b" has another host/s)]);
  expect(server.wentLive).toHaveLength(1);
});
