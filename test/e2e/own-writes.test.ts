import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FakeApi, Refusal, type Request } from "../fakes/fake-api.js";
import { crews } from "../support/crews-spec.js";
import { resource } from "../support/example.js";
import { engines, type Json, type Provider, Workspace } from "../support/index.js";
import { providerOf } from "../support/inline-spec.js";
import { smallSpec } from "../support/small-spec.js";

/** It holds one crew, and changes nothing of a locked one. */
class CrewApi extends FakeApi {
  crew: Json;

  constructor() {
    super();
    const found = ({ params }: Request) => {
      if (this.crew?.name !== params.name) throw new Refusal(404, "No such crew.");
      return this.crew;
    };
    const edit = (route: string, change: (request: Request, crew: Json) => object) =>
      this.route(route.replace(" ", " /crews/{name}"), (request) => {
        if (found(request).locked && !route.endsWith("unlock")) throw new Refusal(423, "Locked.");
        Object.assign(this.crew, change(request, this.crew));
        return {};
      });
    this.route("POST /crews", ({ body }) => ({ body: (this.crew = body) }));
    this.route("GET /crews/{name}", (request) => ({ body: found(request) }));
    edit("PATCH ", ({ body }) => ({ color: body.color }));
    edit("POST /rename/{to}", ({ params }) => ({ name: params.to }));
    edit("POST /resize/{to}", ({ params }) => ({ size: Number(params.to) }));
    edit("POST /lock", () => ({ locked: true }));
    edit("POST /unlock", () => ({ locked: false }));
    edit("POST /members", ({ body }, { members }) => ({ members: [...body.members, ...members] }));
    edit("DELETE /members", ({ body }, { members }) => ({
      members: members.filter((one: string) => !body.members.includes(one)),
    }));
    edit("POST /policy", ({ body }, { policies }) => ({ policies: [...policies, body.policy] }));
    edit("DELETE /policy/{policy}", ({ params }, { policies }) => ({
      policies: policies.filter((one: string) => one !== params.policy),
    }));
    edit("PUT /titleMotto", ({ body }) => ({ title: body.title, motto: body.motto }));
    edit("PUT /shifts", ({ body }) => ({ zone: body.zone, shifts: body.shifts }));
  }
}

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("yard", smallSpec(crews))));

const first = {
  name: "red",
  locked: true,
  size: 1,
  members: ["ann", "bob"],
  policies: ["read", "a/b"],
  title: "Red",
  motto: "Go",
  zone: "UTC",
  shifts: [{ start: "8" }],
  color: "red",
};
const crew = (more: object = {}) => resource("yard_crew", { ...first, ...more });

describe.each(engines)("$name", (engine) => {
  async function open(more: object = {}) {
    const api = await new CrewApi().start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    await workspace.apply(crew(more));
    expect(api.takeWrites().map(({ line }) => line)).toEqual(["POST /crews"]);
    return { api, workspace };
  }

  test("each field changes in place, after the lock comes off and before it goes on", async () => {
    const { api, workspace } = await open();
    const second = {
      name: "blue one",
      locked: false,
      size: 2,
      members: ["bob", "cyd"],
      policies: ["read", "write", "own"],
      title: "Blue",
      zone: "CET",
      color: "blue",
    };
    const { actions, warnings } = await workspace.apply(crew(second));
    expect({ actions, warnings }).toEqual({
      actions: { "yard_crew.test": "update" },
      warnings: [],
    });
    expect(api.crew).toEqual({ ...first, ...second, members: ["cyd", "bob"] });
    await workspace.expectEmptyPlan();

    await workspace.apply(crew());
    expect(api.crew).toEqual(first);
  });

  test("only differences from a fresh read are sent, and a stranger's element stays", async () => {
    const { api, workspace } = await open({ locked: false });
    workspace.write(crew({ locked: false, members: ["cyd", "dee"] }));
    await workspace.run("plan", "-out=saved");
    api.crew.members = ["bob", "cyd", "eve"];
    await workspace.run("apply", "saved");
    expect(api.takeWrites().map(({ method, body }) => [method, body.members])).toEqual([
      ["POST", ["dee"]],
      ["DELETE", ["bob"]],
    ]);
    expect(api.crew.members).toEqual(["dee", "cyd", "eve"]);
    // The next plan shows it as drift.
    await workspace.apply();
    expect(api.crew.members).toEqual(["dee", "cyd"]);
  });

  test("a rename is kept in the state although a later write fails", async () => {
    const { api, workspace } = await open({ locked: false });
    void api.inject({ on: /resize/, effect: { status: 400 } });
    await workspace.failingApply(crew({ locked: false, name: "blue", size: 2 }));
    expect(workspace.state()["yard_crew.test"]).toMatchObject({ name: "blue", size: 1 });
  });
});
