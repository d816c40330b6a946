import { once } from "node:events";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FakeApi, Refusal } from "../fakes/fake-api.js";
import { StoreApi } from "../fakes/store-api.js";
import { engines, Workspace, type Provider } from "../support/index.js";
import { providerOf } from "../support/inline-spec.js";
import { start } from "../support/programs.js";
import { teamsSpec } from "../support/teams-spec.js";

const TEAMS = [
  { id: 1, org: "o", name: "ops", slug: "a" },
  { id: 2, org: "o", name: "dev", slug: "b" },
  { id: 3, org: "other", name: "ops", slug: "c" },
  { id: 4, org: "o", name: "dev", slug: "d" },
  { id: 5, org: "o", name: "ops-night", slug: "e" },
];

/** Its pages hold two teams, its filter matches a prefix, and only a read gives the note. */
function teamsApi() {
  return new FakeApi()
    .route("GET /orgs/{org}/teams", ({ params, query }) => {
      const all = TEAMS.filter(
        ({ org, name }) => org === params.org && name.startsWith(query.get("name") ?? ""),
      );
      return { body: all.slice(2 * (Number(query.get("page") ?? 1) - 1)).slice(0, 2) };
    })
    .route("GET /teams/{id}", ({ params }) => {
      const team = TEAMS.find(({ id }) => String(id) === params.id);
      if (!team) throw new Refusal(404, "no such team");
      return { body: { ...team, note: `about ${team.slug}` } };
    });
}

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("acme", teamsSpec)));

describe.each(engines)("under $name", (engine) => {
  async function setUp<Api extends FakeApi>(api: Api) {
    onTestFinished(() => api.stop());
    return {
      api,
      workspace: new Workspace(engine, provider, { endpoint: (await api.start()).endpoint }),
    };
  }
  const block = (kind: string, type: string, name: string, ...lines: string[]) =>
    `${kind} "acme_${type}" "${name}" {\n${lines.join("\n")}\n}\n`;
  const team = (name: string, ...lines: string[]) => block("data", "team", name, ...lines);

  test("a data source finds one object by a field, and a list takes an object as a filter", async () => {
    const { api, workspace } = await setUp(teamsApi());
    const filter = 'filter = { owner_id = 7, created = { after = "a b" }, states = ["x", "y"] }';
    await workspace.apply(
      team("named", 'org = "o"', 'name = "ops"') +
        team("respelt", 'org = "o"', 'slug = "E"') +
        team("both", 'org = "o"', 'name = "dev"', 'slug = "d"') +
        team("keyed", "id = 3") +
        block("data", "org_teams", "some", 'org = "other"', filter),
    );
    expect(workspace.state()).toMatchObject({
      "data.acme_team.named": { id: 1, org: "o", note: "about a" },
      "data.acme_team.respelt": { id: 5, slug: "E", name: "ops-night" },
      "data.acme_team.both": { id: 4 },
      "data.acme_team.keyed": { name: "ops", note: "about c" },
      "data.acme_org_teams.some": { items: [{ id: 3 }], filter: { owner_id: 7 } },
    });
    const { target = "" } = api.requests.find(({ path }) => path === "/orgs/other/teams") ?? {};
    expect(decodeURIComponent(target)).toContain(
      "?filter[ownerId]=7&filter[created][after]=a b&filter[states][]=x&filter[states][]=y",
    );

    const { errors } = await workspace.failingPlan(
      team("none", 'org = "o"', 'name = "op"') + team("several", 'org = "o"', 'name = "dev"'),
    );
    expect(errors.toSorted()).toEqual([
      expect.stringContaining("lists 2 with this name. Give the id of one instead: 2, 4."),
      expect.stringContaining("lists none with this name."),
    ]);
  });

  test("validate checks which attributes go together, as far as they are known", async () => {
    const { api, workspace } = await setUp(new StoreApi());
    const queue = (name: string, ...lines: string[]) => block("resource", "queue", name, ...lines);
    const later = 'resource "terraform_data" "later" { input = "x" }\n';
    const unset = 'terraform_data.later.output == "x" ? null : "y"';
    const valid =
      later +
      queue("plain", 'url = "u"', 'user = "u"', 'password_wo = "p"', "password_wo_version = 1") +
      queue("unknown", 'url = "u"', `host_name = ${unset}`);
    workspace.write(
      valid +
        queue("none") +
        queue("both", 'url = "u"', 'host_name = "h"') +
        queue("alone", 'url = "u"', 'user = "u"') +
        queue("nested", 'url = "u"', 'rules = [{ port = 1 }, { port = 1, range = "1-2" }]') +
        team("neither") +
        team("twice", "id = 1", 'org = "o"', 'name = "ops"') +
        team("orphan", 'name = "ops"'),
    );
    const { diagnostics } = JSON.parse((await workspace.run("validate", "-json")).stdout);
    const errors = diagnostics.filter(({ severity }: { severity: string }) => severity === "error");
    expect(errors.map(({ detail }: { detail: string }) => detail).sort()).toEqual([
      "In rules[1]: port and range cannot both be set. Remove one.",
      "Set at least one of id, name, slug.",
      "Set exactly one of host_name, url. None is set.",
      "Set exactly one of host_name, url. These are set: host_name, url.",
      "id and name cannot both be set. Remove one.",
      "name is set, so org must be set too.",
      "user is set, so password must be set too.",
    ]);

    const { errors: late } = await workspace.failingApply(
      valid + queue("late", 'url = "u"', "host_name = terraform_data.later.output"),
    );
    expect(late).toEqual([expect.stringContaining("These are set: host_name, url.")]);
    expect(api.objects.size).toBe(2);
  });

  test("one process in debug mode serves run after run, and each alias by itself", async () => {
    const { api, workspace } = await setUp(new StoreApi());
    const other = await new StoreApi().start();
    onTestFinished(() => other.stop());
    const args = ["--debug", "example.test/test/acme"];
    const { child, finished } = start(provider.executable, args, {
      cwd: workspace.dir,
      env: workspace.env,
    });
    onTestFinished(() => void child.kill());
    const [printed] = await once(child.stdout!, "data");
    workspace.env.TF_REATTACH_PROVIDERS = /TF_REATTACH_PROVIDERS='(.*)'/.exec(printed)?.[1] ?? "";
    // The engine then has no binary to start.
    workspace.write("", "cli.tfrc");
    const config = (url: string) =>
      `provider "acme" {\nalias = "other"\nendpoint = "${other.endpoint}"\n}\n` +
      block("resource", "queue", "here", `url = "${url}"`) +
      block("resource", "queue", "there", "provider = acme.other", 'url = "there"');

    await workspace.apply(config("a"));
    const reached = api.inject({ on: /^PUT/, effect: "hang" });
    workspace.write(config("b"));
    const interrupted = workspace.spawn("apply", "-auto-approve");
    await reached;
    interrupted.child.kill("SIGINT");
    expect((await interrupted.finished).status).toBe(1);
    await workspace.apply();
    expect([api.last.url, other.last.url, api.objects.size]).toEqual(["b", "there", 1]);

    child.kill("SIGINT");
    expect((await finished).status).toBe(0);
  });
});
