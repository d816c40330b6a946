import { describe, expect, test } from "vitest";
import { ComputeApi } from "../fakes/compute-api.js";
import { MINIMAL, nested, openCdn, takeWrites } from "../support/cdn.js";
import { openExample } from "../support/example.js";
import { engines, type Outcome } from "../support/index.js";

const everything = ({ label = "data", size = 5, nodes = 3, limit = "10m" }) => `
resource "compute_volume" "v" {
  label = "${label}"
  size  = ${size}
  timeouts { update = "${limit}" }
}
resource "compute_bucket" "b" {
  name = "logs"
  timeouts { delete = "${limit}" }
}
resource "compute_network" "n" { range = "10.0.0.0/8" }
resource "compute_cluster" "c" {
  nodes    = ${nodes}
  timeouts = 2
  operation_timeouts { create = "${limit}" }
}`;

const errorsByAddress = ({ diagnostics }: Outcome) =>
  Object.fromEntries(diagnostics.map((d) => [d.address, `${d.summary}: ${d.detail}`]));

describe.each(engines)("under $name", (engine) => {
  test("every kind of write is awaited, and a change of timeouts sends nothing", async () => {
    const { api, workspace } = await openExample(engine, "compute", new ComputeApi());
    expect((await workspace.apply(everything({}))).warnings).toEqual([]);
    const [volume] = api.volumes.values();
    const [cluster] = api.clusters.values();
    expect(volume).toMatchObject({ label: "data", size: 5 });
    expect(workspace.state()).toMatchObject({
      "compute_volume.v": { id: volume.id, timeouts: { update: "10m", create: null } },
      "compute_network.n": { id: "n1", timeouts: null },
      "compute_cluster.c": { status: "running", address: "cluster.example.test", timeouts: 2 },
    });

    api.takeWrites();
    const { actions } = await workspace.apply(everything({ limit: "1h" }));
    expect(Object.values(actions)).toEqual(["update", "update", "update"]);
    expect(api.takeWrites()).toEqual([]);

    const changed = everything({ label: "new", size: 8, nodes: 4, limit: "1h" });
    expect((await workspace.apply(changed)).warnings).toEqual([]);
    expect([volume.label, volume.size, cluster.nodes]).toEqual(["new", 8, 4]);
    await workspace.expectEmptyPlan();

    const failure = await workspace.failingApply(changed.replace("= 8", "= 100"));
    expect(failure.errors).toEqual([expect.stringMatching(/task failed.*too large/s)]);
    expect(workspace.state()["compute_volume.v"].size).toBe(8);

    await workspace.destroy();
    expect([api.volumes.size, api.buckets.size, cluster.status]).toEqual([0, 0, "deleted"]);
  });

  test("a failed wait gives the API's message, and keeps only what was created", async () => {
    const { api, workspace } = await openExample(engine, "compute", new ComputeApi());
    api.buckets.set("theirs", { name: "theirs" });
    const failure = await workspace.failingApply(`
      resource "compute_volume" "half" { label = "half" }
      resource "compute_volume" "never" { label = "never" }
      resource "compute_volume" "stuck" {
        label = "stuck"
        timeouts { create = "3s" }
      }
      resource "compute_bucket" "theirs" { name = "theirs" }
      resource "compute_cluster" "huge" { nodes = 10 }`);
    expect(errorsByAddress(failure)).toEqual({
      "compute_volume.half": expect.stringContaining("formatting failed"),
      "compute_volume.never": expect.stringContaining("no disks left"),
      "compute_volume.stuck": expect.stringMatching(/^Timed out.*longer than 3s/s),
      "compute_bucket.theirs": expect.stringContaining("exists already"),
      "compute_cluster.huge": expect.stringMatching(/status is "error".*quota exceeded/s),
    });
    const kept = ["compute_cluster.huge", "compute_volume.half", "compute_volume.stuck"];
    expect(Object.keys(workspace.state()).sort()).toEqual(kept);

    await workspace.destroy();
    expect([api.volumes.size, [...api.buckets.keys()]]).toEqual([0, ["theirs"]]);
  });

  test("timeouts hold for a versioned resource, and changing them makes no version", async () => {
    const { api, workspace } = await openCdn(engine, nested);
    const service = (limit: string, more = {}) =>
      nested
        .service("shop", { ...MINIMAL, ...more })
        .replace(/}\n$/, `timeouts { update = "${limit}" }\n}`);
    await workspace.apply(service("1h"));
    takeWrites(api);
    await workspace.apply(service("2h"));
    expect(takeWrites(api)).toEqual([]);

    void api.inject({ on: /clone$/, effect: "hang" });
    const { errors } = await workspace.failingApply(
      service("1s", { domain: { "new.example.test": {} } }),
    );
    expect(errors).toEqual([expect.stringMatching(/^Timed out.*update took longer than 1s/s)]);
  });

  test("Ctrl-C ends a wait, and keeps the new object", async () => {
    const { api, workspace } = await openExample(engine, "compute", new ComputeApi());
    workspace.write('resource "compute_volume" "v" { label = "stuck" }');
    const polling = api.inject({ on: "GET /jobs/{id}", effect: "hang", nth: 3 });
    const { child, finished } = workspace.spawn("apply", "-auto-approve", "-no-color");
    await polling;
    process.kill(-child.pid!, "SIGINT");
    expect((await finished).output).toContain("Interrupted");
    expect(workspace.state()["compute_volume.v"].id).toBe([...api.volumes.keys()][0]);
  });
});
