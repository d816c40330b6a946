import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FakeApi, Refusal, type Request } from "../fakes/fake-api.js";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { providerOf } from "../support/inline-spec.js";
import { array, crud, integer, object, smallSpec, string } from "../support/small-spec.js";
import { StoreApi } from "../fakes/store-api.js";

const tag = object(
  { name: string, state: { ...string, enum: ["new"], readOnly: true } },
  { required: ["name"] },
);
const parameters = ["offset", "limit"].map((name) => ({ name, in: "query", schema: integer }));
const styled = [
  { name: "zone", in: "path", style: "matrix", schema: string },
  { name: "regions", in: "query", explode: false, schema: array(string) },
  {
    name: "scope",
    in: "query",
    style: "deepObject",
    schema: object({ orgId: integer, env: string }),
  },
  { name: "tenant", in: "cookie", schema: string },
].map((parameter) => ({ ...parameter, required: true }));
const lamp = object({ id: { ...string, readOnly: true }, name: string });
const lamps = Object.entries(crud("/zones/{zone}/lamps/{id}", lamp, lamp));
const spec = smallSpec(
  {
    ...Object.fromEntries(lamps.map(([line, one]) => [line, { ...one, parameters: styled }])),
    ...crud("/tags/{name}", tag, tag),
    "GET /tags": { parameters, reply: array(tag) },
    "GET /mirrored": { reply: array(string) },
  },
  {
    "x-terraform": { dataSources: { mirrored: { read: "GET /mirrored" } } },
    security: [{ basic: [] }],
    components: { securitySchemes: { basic: { type: "http", scheme: "basic" } } },
  },
);

/** A create answers with an empty 200, its object is missing twice, and no page is longer than 2. */
class TagsApi extends FakeApi {
  readonly tags: Json[] = ["a", "b", "c", "d"].map((name) => ({ name, state: "new" }));
  #misses = 2;

  constructor(mirror: string) {
    super();
    this.route("POST /tags", ({ body }) => {
      this.tags.push({ ...body, state: "unheard of" });
      return { status: 200 };
    });
    this.route("GET /tags/{name}", ({ params }) => {
      const body = this.tags.find(({ name }) => name === params.name);
      if (!body || this.#misses-- > 0) throw new Refusal(404, "no such tag");
      return { body };
    });
    this.route("GET /tags", ({ query }) => ({
      body: this.tags.slice(Number(query.get("offset"))).slice(0, 2),
    }));
    this.route("GET /mirrored", () => ({
      body: ["here"],
      headers: { link: `<${mirror}/mirrored?page=2>; rel="next"` },
    }));
  }

  protected override admit({ headers }: Request) {
    const expected = `Basic ${Buffer.from("zoë:pass:word").toString("base64")}`;
    if (headers.authorization !== expected) throw new Refusal(401, "who are you?");
  }
}

let provider: Provider;
beforeAll(async () => void (provider = await providerOf("wire", spec)));

describe.each(engines)("under $name", (engine) => {
  test("basic auth, a late object, an empty 200, a new enum value, offsets and a foreign link", async () => {
    const mirror = await new FakeApi().route("GET /mirrored", () => ({ body: ["there"] })).start();
    const api = await new TagsApi(mirror.endpoint).start();
    onTestFinished(async () => void (await Promise.all([api.stop(), mirror.stop()])));
    const settings = { endpoint: api.endpoint, username: "zoë", password: "pass:word" };
    const workspace = new Workspace(engine, provider, settings);

    const { warnings } = await workspace.apply(`
      resource "wire_tag" "it" { name = "e" }
      data "wire_tags" "all" { depends_on = [wire_tag.it] }
      data "wire_mirrored" "all" {}`);
    expect(warnings).toEqual([]);
    const state = workspace.state();
    expect(state["wire_tag.it"]).toMatchObject({ name: "e", state: "unheard of" });
    expect(state["data.wire_tags.all"].items).toMatchObject(api.tags);
    expect(api.takeWrites()).toHaveLength(1);
    expect(state["data.wire_mirrored.all"].items).toEqual(["here", "there"]);
    expect(mirror.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test("parameters that are lists, objects and cookies address a resource and its data source", async () => {
    const api = await new StoreApi("/zones/[^/]+/lamps").start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    const address = 'zone = "z"\nregions = ["a", "b,c"]\nscope = { org_id = 7 }\ntenant = "t"';
    const resource = `resource "wire_zone_lamp" "it" {\n${address}\nname = "one"\n}\n`;
    await workspace.apply(
      `${resource}data "wire_zone_lamp" "it" {\n${address}\nid = wire_zone_lamp.it.id\n}`,
    );
    expect(workspace.state()["data.wire_zone_lamp.it"].name).toBe("one");
    workspace.forget();
    await workspace.write(resource).import("wire_zone_lamp.it", "z/q1/a,b%252Cc/org_id=7/t");
    await workspace.expectEmptyPlan();
    const sent = api.requests.map(
      ({ target, headers }) => `${target.replace("/q1", "")} ${headers.cookie}`,
    );
    expect([...new Set(sent)]).toEqual([
      "/zones/;zone=z/lamps?regions=a,b%2Cc&scope%5BorgId%5D=7 tenant=t",
    ]);
  });
});
