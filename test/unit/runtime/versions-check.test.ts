import "../../support/no-waiting.js";
import { beforeAll, describe, expect, test, vi } from "vitest";
import type { Json } from "../../support/engine-output.js";
import { Dice } from "../../support/lifecycle/dice.js";
import { scratchDir } from "../../support/paths.js";
import { GraphEngine } from "../../support/versions/engine.js";
import { flatEngine, flatSite } from "../../support/versions/flat.js";
import { siteSpec, SiteServer } from "../../support/versions/server.js";
import { inferred } from "../guarantees/support.js";

let resources: Json;
beforeAll(async () => void ({ resources } = await inferred(siteSpec("nested"))));

const LIST = { method: "GET", path: "/sites/s/versions" };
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

test("an element that somebody adds to a configured list in the draft is taken out", async () => {
  const { server, engine, send } = await applied();
  server.send = async (request) => {
    const reply = await send(request);
    if (request.method === "POST" && request.path.endsWith("/groups"))
      server.versions.at(-1).content.groups.g.backends.push("theirs");
    return reply;
  };
  const group = [{ name: "g", backends: ["a"] }];
  expect(await engine.apply({ "site.it": { ...site("one")["site.it"], group } }, false)).toBe(true);
  expect(server.live.groups.g.backends).toEqual(["a"]);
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

test("a rollback to an earlier version of the provider's is no killed run", async () => {
  const { server, engine } = await applied();
  expect(await engine.apply(site("two"), false)).toBe(true);
  for (const one of server.versions) one.active = one.number === 2;
  server.live.backends.a.weight = 1;
  await engine.plan(site("two"));
  expect(engine.warnings).toEqual([]);
});

test("a flat apply fails if a component has changed since its plan", async () => {
  const { server, engine } = await flatEngine();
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

describe("after an activation whose apply did not finish, a removal", () => {
  const noted = (note?: string) => ({
    "site.it": { name: "shop", backend: [{ name: "a", host: "one", note }], rule: [] },
  });

  /** The apply that adds the note ends at the first read after its request to activate. */
  async function cutShort(isKilled: boolean, isActivated: boolean) {
    const { server, engine, send } = await applied();
    let isOver = false;
    server.send = async (request) => {
      const isLast = request.path.endsWith("/activate");
      if (isOver) server.isKilled = isKilled;
      isOver ||= isLast;
      const reply = isLast && isActivated ? await send(request) : undefined;
      return isOver ? (reply ?? { ...(await send(LIST)), status: 403 }) : send(request);
    };
    expect(await engine.apply(noted("ours"), false)).toBe(false);
    server.send = send;
    return { server, engine };
  }

  test.each([true, false])("clears what that wrote (killed: %s)", async (isKilled) => {
    const { server, engine } = await cutShort(isKilled, true);
    expect(await engine.plan(noted("ours"))).toEqual({});
    expect(engine.warnings).toEqual([]);
    expect(server.live.backends.a.note).toBe("ours");
    expect(await engine.apply(noted(), false)).toBe(true);
    expect(server.live.backends.a.note).toBe("");
  });

  test.each([
    ["later", "ours", /already has what is configured in backend, .* stays on the server/],
    ["at once", undefined, /version 3 live, with new values in backend\. .* stays on the server/],
  ])("%s is warned of where the killed run's folder is gone", async (_, note, warning) => {
    const { engine } = await cutShort(true, true);
    engine.dataDir = scratchDir("data");
    expect(await engine.plan(noted(note))).toEqual({});
    expect(engine.warnings).toContainEqual(expect.stringMatching(warning));
  });

  test("keeps a colleague's value, if that wrote nothing", async () => {
    const { server, engine } = await cutShort(true, false);
    server.live.backends.a.note = "theirs";
    expect(await engine.apply(noted(), false)).toBe(true);
    expect(server.live.backends.a.note).toBe("theirs");
  });
});

describe.each(["nested", "flat"])("in a %s draft, a field that is not configured", (layout) => {
  /** The weight becomes 9 after the first request that matches, or in the course of the write. */
  async function weightAfter(moment: RegExp | "write") {
    const { server, engine, send } = await (layout === "flat" ? flatEngine() : applied());
    const blocks = (host: string) =>
      layout === "flat" ? flatSite([{ name: "a", host }]) : site(host);
    expect(await engine.apply(blocks("one"), false)).toBe(true);
    server.live.backends.a.weight = 1;
    let isDone = false;
    server.send = async (request) => {
      const reply = await send(request);
      const on = moment === "write" ? /^PUT .*\/a$/ : moment;
      if (isDone || !on.test(reply.label)) return reply;
      isDone = true;
      const backend = Object.assign(server.versions.at(-1).content.backends.a, { weight: 9 });
      return moment === "write" ? { ...reply, text: JSON.stringify(backend) } : reply;
    };
    expect(await engine.apply(blocks("two"), false), engine.errors.join()).toBe(true);
    expect([isDone, server.live.backends.a.host]).toEqual([true, "two"]);
    return server.live.backends.a.weight;
  }

  test.each([/clone$/, /^GET .*\/3\/backends/, /^PUT .*\/a$/])(
    "is put back if somebody edits it after %s",
    async (moment) => expect(await weightAfter(moment)).toBe(1),
  );

  test("keeps what the server makes of the write", async () => {
    expect(await weightAfter("write")).toBe(9);
  });
});
