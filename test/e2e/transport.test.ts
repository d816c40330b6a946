import { describe, expect, onTestFinished, test } from "vitest";
import { FakeApi } from "../fakes/fake-api.js";
import { FleetApi } from "../fakes/fleet-api.js";
import { proxyTo, tlsFront } from "../fakes/gateways.js";
import { digestUser, oauthClient, requireDigest, requireOAuth } from "../fakes/sign-in.js";
import { openExample, resource } from "../support/example.js";
import { engines } from "../support/index.js";

const pools = (count: number) => `resource "fleet_pool" "all" {
  count = ${count}
  name  = "pool-\${count.index}"
}`;

describe.each(engines)("auth and transport under $name", (engine) => {
  const open = () => openExample(engine, "fleet", new FleetApi());

  test("three keys reach the server that the variables name, and no other origin", async () => {
    const { api, workspace } = await open();
    const other = await new FakeApi().start();
    onTestFinished(() => other.stop());
    const { host } = new URL(api.endpoint);
    workspace.configure({
      endpoint: "",
      scheme: "http",
      host,
      token: "key-one",
      app_key: "key two",
    });
    workspace.env.FLEET_SESSION = "key-three";
    const location = `${other.endpoint}/pools/pool-0?app_key=key+two`;
    void api.inject({ on: "GET /pools/{name}", effect: { status: 302, headers: { location } } });

    const { errors, output } = await workspace.failingApply(pools(1));
    expect(errors.join()).toContain(`redirect to ${other.endpoint}/pools/pool-0 is not followed`);
    expect(output).not.toMatch(/key.(one|two|three)/);
    expect(other.requests).toEqual([]);
    const keys = api.requests.map((r) => [r.headers["x-api-key"], `${r.query}`, r.headers.cookie]);
    expect(keys).toEqual([["key-one", "app_key=key+two", "sid=key-three"]]);
  });

  test("digest outlives stale nonces, and the password is never sent", async () => {
    const { api, workspace } = await open();
    requireDigest(api);
    workspace.configure({ endpoint: api.endpoint, ...digestUser });
    await workspace.apply(pools(3));
    expect(api.pools.size).toBe(3);
    const schemes = api.requests.map(({ headers }) => headers.authorization?.split(" ")[0]);
    expect(new Set(schemes)).toEqual(new Set([undefined, "Digest"]));
  });

  test("an OAuth token is shared and renewed, and is in no message or log", async () => {
    const { api, workspace } = await open();
    requireOAuth(api, { uses: 5 });
    workspace.configure({ endpoint: api.endpoint, ...oauthClient });
    Object.assign(workspace.env, { TF_LOG: "DEBUG", TF_LOG_PATH: "engine.log" });
    await workspace.apply(pools(4));
    expect(api.pools.size).toBe(4);
    expect(api.requests.filter(({ path }) => path === "/oauth/token")).toHaveLength(3);

    api.guard = ({ headers }) => ({ status: 403, body: { refused: headers.authorization } });
    const { errors, output } = await workspace.failingPlan();
    expect(errors[0]).toContain("Bearer (redacted)");
    const log = workspace.read("engine.log");
    expect(log).toContain("POST /oauth/token: 200");
    expect(output + log).not.toMatch(/issued-token|s3cr/);
  });

  test("a private authority and a client certificate work through a proxy, on one connection", async () => {
    const { api, workspace } = await open();
    const { settings } = await tlsFront(api);
    const proxy = await proxyTo(settings.endpoint);
    workspace.write(settings.ca_certificate, "ca.pem");
    workspace.configure({ ...settings, ca_certificate: "ca.pem" });
    workspace.env.HTTPS_PROXY = proxy.url;
    await workspace.apply(pools(1));
    expect(api.requests.map(({ method }) => method)).toEqual(["GET", "POST", "GET"]);
    expect(proxy.seen).toEqual([`CONNECT ${new URL(settings.endpoint).host}`]);
  });

  test("a provider block with unknown values plans, with and without state", async () => {
    const { api, workspace } = await open();
    workspace.write("{}", "provider.tf.json");
    const configuration = (token: string, note: string) => `
      resource "terraform_data" "token" { input = "${token}" }
      provider "fleet" {
        endpoint = "${api.endpoint}"
        token    = terraform_data.token.output
      }
      ${resource("fleet_pool", { name: "web", note })}`;
    await workspace.apply(configuration("first-token", "old"));
    api.requests.length = 0;

    const { actions, warnings } = await workspace.apply(configuration("second-token", "new"));
    expect(actions["fleet_pool.test"]).toBe("update");
    expect(warnings.join()).toContain("cannot show changes that were made outside");
    expect(api.pools.get("web").note).toBe("new");
    const tokens = new Set(api.requests.map(({ headers }) => headers["x-api-key"]));
    expect(tokens).toEqual(new Set(["second-token"]));
  });
});
