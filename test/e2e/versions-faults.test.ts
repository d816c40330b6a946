// Each API call of one mixed change is broken in a service of its own. Services share nothing but
// the provider's process, so one apply tries every call.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { CdnApi, type Service } from "../fakes/cdn-api.js";
import type { Fault } from "../fakes/fake-api.js";
import { contentOf, layouts, type Layout } from "../support/cdn.js";
import { engines, exampleProvider, scratchDir, Workspace, type Engine } from "../support/index.js";
import { isFullRun } from "../support/required.js";

const OLD = {
  domain: { "shop.example.test": { comment: "to be cleared" } },
  condition: { old: { statement: "false" } },
  backend: { "eu/origin": { address: "eu.example.test", request_condition: "old" } },
};

/** It edits the parent, clears a child's field, and adds and removes children that are named by others. */
const NEW = {
  comment: "changed",
  domain: { "shop.example.test": {} },
  condition: { new: { statement: "true" } },
  backend: { "us/origin": { address: "us.example.test", request_condition: "new" } },
};

/** No service may wait for a slot that a hanging one holds. */
const WIDE = "-parallelism=1000";

interface BrokenCall {
  /** With `ID` for the service's id. */
  line: string;
  nth: number;
  when: Fault["when"];
}

/** Applies the change undisturbed, to learn its calls and what it puts live. */
async function rehearse(api: CdnApi, workspace: Workspace, { service }: Layout) {
  await workspace.apply(service("model", OLD));
  // Slow enough for flat children to arrive in order, so that no write is refused and repeated.
  api.writeTime = 100;
  await workspace.write(service("model", NEW)).run("plan", "-out=change");
  api.requests.length = 0;
  await workspace.run("apply", "change");
  const { id, wentLive } = api.services.pop()!;
  workspace.forget();
  api.writeTime = 2;

  const lines = api.requests.map(({ line }) => line.replace(id, "ID"));
  const calls = lines.flatMap((line, index): BrokenCall[] => {
    const nth = lines.slice(0, index + 1).filter((other) => other === line).length;
    // The repeats of a read are left to test/property/versions.test.ts.
    if (line.startsWith("GET") && nth > 1) return [];
    // A create is repeated only if it overtook its sibling, which another run need not see.
    if (line.startsWith("POST") && nth > 1) return [];
    // A read changes nothing, so before and after are the same.
    const moments = line.startsWith("GET") ? (["before"] as const) : (["before", "after"] as const);
    return moments.map((when) => ({ line, nth, when }));
  });
  return { calls, wholeVersions: wentLive.map(contentOf) };
}

/** Many services with the old configuration live, and a saved plan of the change for them all. */
async function prepare(api: CdnApi, engine: Engine, layout: Layout) {
  const provider = await exampleProvider(layout.example);
  const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
  const { calls, wholeVersions } = await rehearse(api, workspace, layout);
  const all = (parts: object) => calls.map((_, i) => layout.service(`n${i}`, parts)).join("");
  await workspace.apply(all(OLD), WIDE);
  await workspace.write(all(NEW)).run("plan", "-out=change", WIDE);

  // The script becomes the provider, and keeps its process id.
  const pidFile = join(workspace.dir, "provider.pid");
  const executable = join(scratchDir("bin"), basename(provider.executable));
  const script = `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${provider.executable}'\n`;
  writeFileSync(executable, script, { mode: 0o755 });
  workspace.use({ ...provider, executable });
  const [state, services] = [workspace.read("terraform.tfstate"), structuredClone(api.services)];
  return {
    workspace,
    calls,
    wholeVersions,
    providerPid: () => Number(readFileSync(pidFile, "utf8")),
    reset() {
      workspace.write(state, "terraform.tfstate");
      api.services = structuredClone<Service[]>(services);
      api.clearFaults();
    },
  };
}

const cases = engines.flatMap((engine) => layouts.map((one) => ({ engine, ...one })));

describe.runIf(isFullRun).each(cases)(
  "each call of a $layout change under $engine.name",
  ({ engine, ...layout }) => {
    const api = new CdnApi();
    let world: Awaited<ReturnType<typeof prepare>>;
    beforeAll(async () => {
      world = await prepare(await api.start(), engine, layout);
    });
    beforeEach(() => world.reset());
    afterAll(() => api.stop());

    /** Starts the apply, and waits until every service has met its fault. */
    async function applyUntilBroken(effectOf: (call: BrokenCall) => Fault["effect"]) {
      const waiting = new Set(world.calls);
      const faults = world.calls.map(async (call, index) => {
        const on = RegExp(`^${call.line.replace("ID", api.service(`n${index}`).id)}$`);
        await api.inject({ on, nth: call.nth, when: call.when, effect: effectOf(call) });
        waiting.delete(call);
      });
      const started = world.workspace.spawn("apply", "-no-color", WIDE, "change");
      const ended = await Promise.race([
        Promise.all(faults).then(() => undefined),
        started.finished,
      ]);
      expect([...waiting], ended?.stderr).toEqual([]);
      return started;
    }

    async function expectRecovery() {
      const { workspace, calls, wholeVersions } = world;
      api.clearFaults();
      await workspace.apply(undefined, WIDE);
      calls.forEach((call, index) => {
        const { wentLive, comment } = api.service(`n${index}`);
        const story = JSON.stringify(call);
        for (const version of wentLive)
          expect(wholeVersions, story).toContainEqual(contentOf(version));
        expect(contentOf(api.live(`n${index}`)), story).toEqual(wholeVersions[1]);
        expect(comment, story).toBe(NEW.comment);
      });
      await workspace.expectEmptyPlan(undefined, WIDE);
    }

    test("can fail", async () => {
      expect(world.calls.length).toBeGreaterThan(25);
      const { finished } = await applyUntilBroken(() => ({ status: 500 }));
      const { status, output } = await finished;
      expect(status).toBe(1);
      expect(output).not.toContain("bug in the provider");
      await expectRecovery();
    });

    test("can lose its connection", async () => {
      const { finished } = await applyUntilBroken(() => "drop");
      expect((await finished).output).not.toContain("bug in the provider");
      await expectRecovery();
    });

    test("can be cut short by Ctrl-C", async () => {
      const { child, finished } = await applyUntilBroken(() => "hang");
      process.kill(-child.pid!, "SIGINT");
      const { status, output } = await finished;
      expect(status).toBe(1);
      expect(output).not.toContain("bug in the provider");
      await expectRecovery();
    });

    test("can be the provider's last", async () => {
      const { finished } = await applyUntilBroken(() => "hang");
      process.kill(world.providerPid(), "SIGKILL");
      expect((await finished).status).toBe(1);
      await expectRecovery();
    });
  },
);
