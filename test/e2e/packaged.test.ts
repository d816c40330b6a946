import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FleetApi } from "../fakes/fleet-api.js";
import { proxyTo, tlsFront } from "../fakes/gateways.js";
import { resource } from "../support/example.js";
import { engines, inRepository, Workspace } from "../support/index.js";
import { packagedProvider, type Provider } from "../support/providers.js";

const POOL = resource("fleet_pool", { name: "web" });
const MACHINE = resource("fleet_machine", { name: "web" });

// test/unit/runtime/protocol/plugin.test.ts has the cases that need no engine.
describe.each(["machine-code", "bytecode"] as const)("a provider packaged as %s", (mode) => {
  let provider: Provider;
  beforeAll(async () => {
    provider = await packagedProvider({ dir: inRepository("generated/fleet") }, mode);
  });
  async function open() {
    const api = await new FleetApi().start();
    onTestFinished(() => api.stop());
    return { api, workspace: new Workspace(engines[0], provider, { endpoint: api.endpoint }) };
  }

  test("trusts a private authority only when told, and shows its certificate through a proxy", async () => {
    const { api, workspace } = await open();
    const { settings } = await tlsFront(api);
    workspace.configure({ ...settings, ca_certificate: undefined });
    expect((await workspace.failingApply(POOL)).errors.join()).toContain("set ca_certificate");
    expect(api.requests).toEqual([]);

    const proxy = await proxyTo(settings.endpoint);
    workspace.configure(settings);
    workspace.env.HTTPS_PROXY = proxy.url;
    await workspace.apply();
    expect(api.pools.size).toBe(1);
    expect(proxy.seen).toEqual([`CONNECT ${new URL(settings.endpoint).host}`]);

    delete workspace.env.HTTPS_PROXY;
    workspace.write(settings.ca_certificate, "ca.pem").env.NODE_EXTRA_CA_CERTS = "ca.pem";
    workspace.configure({ ...settings, ca_certificate: undefined });
    await workspace.expectEmptyPlan();
  });

  test("sends plain HTTP through a proxy", async () => {
    const { api, workspace } = await open();
    const proxy = await proxyTo(new URL(api.endpoint).origin);
    workspace.env.HTTP_PROXY = proxy.url;
    await workspace.apply(POOL);
    expect(proxy.seen).toContain(`POST ${api.endpoint}/pools`);
    expect(proxy.seen).toHaveLength(api.requests.length);
  });

  test("keeps what it created before Ctrl-C, with its exact id", async () => {
    const { api, workspace } = await open();
    api.nextId = 9007199254740993n;
    const { child, finished } = workspace.write(MACHINE).spawn("apply", "-auto-approve");
    api.delayCreate = async () => {
      process.kill(-child.pid, "SIGINT");
      await new Promise((resolve) =>
        child.stdout.on("data", (text) => text.includes("Stopping operation") && resolve(text)),
      );
    };
    expect((await finished).output).toContain("Interrupt received");
    expect([...api.machines.keys()]).toEqual(["9007199254740993"]);
    expect(String(workspace.state()["fleet_machine.test"].id)).toBe("9007199254740993");
  });

  test("reads no .env and no bunfig.toml from the user's folder", async () => {
    const { api, workspace } = await open();
    workspace.write("FLEET_TOKEN=from-dotenv\n", ".env");
    workspace.write('preload = ["./preload.cjs"]\n', "bunfig.toml");
    workspace.write('require("node:fs").writeFileSync("preloaded", "");', "preload.cjs");
    await workspace.apply(POOL);
    expect(JSON.stringify(api.requests.map(({ headers }) => headers))).not.toContain("from-dotenv");
    expect(existsSync(join(workspace.dir, "preloaded"))).toBe(false);
  });
});
