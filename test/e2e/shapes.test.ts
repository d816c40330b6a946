import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ShapesApi, shapesSpec } from "../fakes/shapes-api.js";
import {
  engines,
  providerFromSpec,
  scratchDir,
  Workspace,
  type Provider,
} from "../support/index.js";

const first = `
  resource "shapes_order" "it" {
    labels = { a = "1", b = "2" }
    tags   = ["x"]
    lines  = [{ sku = "s1" }, { sku = "s2", note = "n" }]
  }
  resource "shapes_queue" "it" {
    friendly_name = "one"
    events        = ["in", "out"]
  }
  resource "shapes_client" "it" {
    name   = "one"
    labels = { a = "1", b = "2" }
  }
  resource "shapes_article" "it" { name = "one" }
  resource "shapes_disk" "it" { ssd = { size = 1 } }
  resource "shapes_role" "it" { name = "one" }
  resource "shapes_user" "it" { name = "one" }
  resource "shapes_member" "it" { user_id = "u1" }
  resource "shapes_guest" "it" { value = "u2" }
  resource "shapes_shop" "it" { name = "shop" }
  resource "shapes_profile" "it" { labels = { a = "1", b = "2" } }
  resource "shapes_key" "it" { name = "key" }
  resource "shapes_star" "it" { repo = "tools" }`;
const second = first
  .replaceAll('"one"', '"two"')
  .replaceAll('b = "2"', '"c/d" = "3"')
  .replace('["x"]', "[]")
  .replace("size = 1", "size = 2");

let provider: Provider;
beforeAll(async () => {
  const spec = join(scratchDir("spec"), "shapes.json");
  writeFileSync(spec, JSON.stringify(shapesSpec));
  provider = await providerFromSpec({ spec, name: "shapes" });
});

test.each(engines)(
  "each shape of API is managed with no annotations under $name",
  async (engine) => {
    const api = await new ShapesApi().start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint });
    const writes = () =>
      Object.fromEntries(
        api.takeWrites().map(({ line, text }) => [line, decodeURIComponent(text)]),
      );

    expect((await workspace.apply(first)).warnings).toEqual([]);
    expect(writes()).toMatchObject({
      "POST /orders":
        "labels[a]=1&labels[b]=2&tags[]=x&lines[0][sku]=s1&lines[1][sku]=s2&lines[1][note]=n",
      "POST /queues.json": "FriendlyName=one&Events=in&Events=out",
      "POST /articles": '{"data":{"type":"article","attributes":{"name":"one"}}}',
      "PUT /stars/tools": "",
      "POST /guests": '"u2"',
    });

    expect((await workspace.apply(second)).warnings).toEqual([]);
    const updates = writes();
    expect(updates["PUT /orders/1"]).toContain("labels[a]=1&labels[c/d]=3&labels[b]=&tags=&");
    expect(updates).toMatchObject({
      "PUT /articles/1": '{"data":{"type":"article","attributes":{"name":"two"},"id":"1"}}',
      "PUT /disks/1": '{"kind":"ssd","size":2}',
      "PUT /roles/one": '{"name":"two"}',
      "PUT /users": '{"name":"two","id":"1"}',
    });
    expect(JSON.parse(updates["PATCH /profile"]).labels).toEqual({ a: "1", b: null, "c/d": "3" });
    expect(JSON.parse(updates["PATCH /clients/1"])).toEqual([
      { op: "replace", path: "/name", value: "two" },
      { op: "add", path: "/labels/c~1d", value: "3" },
      { op: "remove", path: "/labels/b" },
    ]);

    api.objects.delete("/stars/tools");
    api.objects.delete("/keys/1");
    api.objects.set("/shops/1", { id: "1", deleted: true });
    api.objects.get("/queues/1.json").friendly_name = "theirs";
    const { actions } = await workspace.apply(second.replace("ssd = { size", "tape = { reels"));
    expect(actions).toEqual({
      "shapes_star.it": "create",
      "shapes_key.it": "create",
      "shapes_shop.it": "create",
      "shapes_queue.it": "update",
      "shapes_disk.it": "replace",
    });

    await workspace.destroy();
    expect(writes()["DELETE /clients/1"]).toBe('{"name":"two"}');
    expect([...api.objects.keys()]).toEqual([]);
  },
);
