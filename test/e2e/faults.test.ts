import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { FleetApi } from "../fakes/fleet-api.js";
import { soak } from "../soak/soak.js";
import { openExample, resource } from "../support/example.js";
import { engines } from "../support/index.js";

const LONG_ID = "9223372036854775807";
const machines = (note: string) => `
resource "fleet_machine" "long" { name = "long" }
resource "fleet_machine" "short" {
  name    = "short"
  note    = "${note}"
  twin_id = fleet_machine.long.id
}`;

describe.each(engines)("faults under $name", (engine) => {
  const open = () => openExample(engine, "fleet", new FleetApi());

  test("a small soak loses and doubles nothing", async () => {
    const { before, after } = await soak(engine, 21, 1);
    expect(Math.min(before, after)).toBeGreaterThan(5);
  });

  test("ids stay exact, an update is guarded by its ETag, and a failed one is tried again", async () => {
    const { api, workspace } = await open();
    api.nextId = BigInt(LONG_ID);
    api.guard = ({ body }) => void (body?.name === "short" && (api.nextId = 5350200n));
    await workspace.apply(machines("old"));
    const short = () => workspace.state()["fleet_machine.short"];
    expect([short().id, short().twin_id].map(String)).toEqual(["5350200", LONG_ID]);
    expect(api.requests.map(({ line }) => line)).toContain(`GET /machines/${LONG_ID}`);
    expect(api.takeWrites()[1].text).toContain(`"twinId":${LONG_ID}`);

    let edits = 0;
    api.beforeWrite = () => void (api.machines.get("5350200").size = `size-${++edits}`);
    expect((await workspace.failingApply(machines("new"))).errors.join()).toMatch(/412.*someone/s);
    expect(short().note).toBe("old");

    // One more edit slips in between the read and the write. The spec's enum lacks all these sizes.
    api.beforeWrite = () => void (api.machines.get("5350200").size = "huge");
    await workspace.apply();
    expect(api.machines.get("5350200")).toMatchObject({ note: "new", size: "huge" });
    expect(short()).toMatchObject({ note: "new", size: `size-${edits}` });
  });

  test("each kind of bad reply gives a message that names it", async () => {
    const { api, workspace } = await open();
    const html = { "content-type": "text/html" };
    const page = "<html><style>h1{color:red}</style><title>Sign in</title><h1>Down &amp; out</h1>";
    const cases = {
      gateway: [
        { status: 502, headers: html, text: page },
        /502. It was tried 2 times.\s+Sign in Down & out\s+\(code: refused, effect: none\)$/,
      ],
      login: [{ headers: html, text: page }, /200 with an HTML page \("Sign in"\)/],
      half: [{ text: '{"name": "ha' }, /JSON that is cut off/],
      cut: ["cut", /the reply was cut off/],
      huge: [{ body: "x".repeat(1_100_000) }, /larger than 1 MB.*max_reply_megabytes/],
      closed: [{ status: 429, headers: { "retry-after": "7200" } }, /wait of 120 minutes/],
    } as const;
    for (const [name, [effect]] of Object.entries(cases)) {
      void api.inject({ on: RegExp(`GET /pools/${name}`), effect, times: Infinity });
    }
    workspace.configure({ endpoint: api.endpoint, max_retries: 1, max_reply_megabytes: 1 });
    const { errors } = await workspace.failingApply(`resource "fleet_pool" "all" {
      for_each = toset(${JSON.stringify(Object.keys(cases))})
      name     = each.key
    }`);
    for (const [name, [, message]] of Object.entries(cases)) {
      expect(errors.find((error) => error.includes(`GET /pools/${name}`))).toMatch(message);
    }
    expect(Object.keys(workspace.state())).toHaveLength(api.pools.size);
  });

  test("a time-out is retried under the same key, and Retry-After is honoured", async () => {
    const { api, workspace } = await open();
    workspace.configure({ endpoint: api.endpoint, request_timeout: "1s" });
    void api.inject({ on: "POST /machines", effect: "hang", when: "after" });
    const effect = { status: 429, headers: { "retry-after": "1" } };
    const refused = api.inject({ on: "GET /machines/{id}", effect }).then(() => performance.now());
    let lastArrival = 0;
    api.guard = () => void (lastArrival = performance.now());
    await workspace.apply(resource("fleet_machine", { name: "web" }));
    expect(api.machines.size).toBe(1);
    expect(lastArrival - (await refused)).toBeGreaterThan(990);
  });

  test("the rate limit holds across parallel resources", async () => {
    const { api, workspace } = await open();
    workspace.env.FLEET_REQUESTS_PER_SECOND = "10";
    const arrivals: number[] = [];
    api.guard = () => void arrivals.push(performance.now());
    await workspace.apply('resource "fleet_machine" "all" {\n count = 6\n name = "web"\n}');
    // Twelve requests take 1.1 s, less whatever delayed the first.
    expect(arrivals[11] - arrivals[0]).toBeGreaterThan(500);
  });

  test("Ctrl-C ends a back-off at once, and keeps a create that was under way", async () => {
    const { api, workspace } = await open();
    const effect = { status: 503, headers: { "retry-after": "600" } };
    const refused = api.inject({ on: "POST /pools", effect });
    const [arrived, answer] = [gate(), gate()];
    api.delayCreate = () => (arrived.open(), answer.opened);
    workspace.write(
      resource("fleet_machine", { name: "web" }) + resource("fleet_pool", { name: "a" }),
    );
    const { child, finished } = workspace.spawn("apply", "-auto-approve", "-no-color");
    await Promise.race([Promise.all([refused, arrived.opened]), finished]);
    process.kill(-child.pid!, "SIGINT");
    await delay(500).then(answer.open);

    const { status, output } = await finished;
    expect(status).toBe(1);
    expect(output).toMatch(/Interrupted.*POST \/pools/s);
    expect(workspace.state()).toMatchObject({ "fleet_machine.test": { id: 5350200 } });
  });
});

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
