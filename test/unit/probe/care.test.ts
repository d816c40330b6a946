import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { FakeApi, Refusal, type Request } from "../../fakes/fake-api.js";
import { startCli } from "../../support/cli.js";
import type { Json } from "../../support/engine-output.js";
import { scratchDir } from "../../support/paths.js";
import { annotationsIn, cli, runProbe, yamlFile } from "../../support/probe.js";
import { crud, object, smallSpec, string } from "../../support/small-spec.js";

const size = { type: "string", enum: ["small", "large"] };
const project = object({ name: string, size }, { required: ["name"] });
const key = { size, password: { type: "string", format: "password" } };
const spec = yamlFile(
  smallSpec({
    ...crud("/projects/{name}", project, project),
    ...crud("/projects/{project}/keys/{id}", object(key), object({ id: string, ...key })),
    "GET /banner": { reply: object({ size }) },
    "PUT /banner": { send: object({ size }), reply: object({ size }) },
    "POST /events": { send: object({ size }), reply: object({ id: string, size }), status: 201 },
    "PUT /events/{id}": { send: object({ size }), reply: object({ id: string, size }) },
    "GET /events/{id}": { reply: object({ id: string, size }) },
  }),
);

/** Objects by path. A create takes over a project of the same name, as an upsert does. */
class ProjectsApi extends FakeApi {
  readonly objects = new Map<string, Json>([
    ["/projects/theirs", { name: "theirs", size: "small" }],
    ["/banner", { size: "large" }],
  ]);
  readonly before = structuredClone(this.objects);
  #serial = 0;

  constructor() {
    super();
    const save = (path: string, body: Json) => {
      this.objects.set(path, { ...body, size: body.size?.toLowerCase() });
      return { body: this.objects.get(path) };
    };
    const find = ({ path }: Request) => {
      if (!this.objects.has(path)) throw new Refusal(404, "not found");
      return this.objects.get(path);
    };
    this.route("POST /projects", ({ body }) =>
      save(`/projects/${encodeURIComponent(body.name)}`, body),
    );
    for (const list of ["/projects/{project}/keys", "/events"]) {
      this.route(`POST ${list}`, ({ path, body }) => {
        const id = String(++this.#serial);
        return save(`${path}/${id}`, { ...body, id });
      });
    }
    for (const item of [
      "/projects/{name}",
      "/projects/{project}/keys/{id}",
      "/banner",
      "/events/{id}",
    ]) {
      this.route(`GET ${item}`, (request) => ({ body: find(request) }));
      this.route(`PUT ${item}`, (request) =>
        save(request.path, { ...find(request), ...request.body }),
      );
      this.route(
        `DELETE ${item}`,
        (request) => (find(request), this.objects.delete(request.path), {}),
      );
    }
  }

  protected admit({ headers }: Request) {
    if (headers.authorization !== "Bearer s3cret") throw new Refusal(401, "wrong token");
  }
}

let api: ProjectsApi;
beforeEach(async () => {
  api = await new ProjectsApi().start();
  vi.stubEnv("ACME_TOKEN", "s3cret");
  vi.stubEnv("ACME_RETRY_DELAY", "1ms");
});
afterEach(() => (vi.unstubAllEnvs(), api.stop()));

const probe = (...flags: string[]) => runProbe(spec, "acme", api.endpoint, ...flags);
const given = (resources: object) => ["--values", yamlFile({ resources })];
const newFile = () => join(scratchDir("probe"), "learnt.yaml");

test("it shows what it does, touches only its own objects, and deletes children first", async () => {
  const { status, stderr, out } = await probe();
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(
    /project_key +POST .*Left alone:.*banner.*--singletons.*event.*--undeletable/s,
  );
  expect(Object.keys(annotationsIn(out))).toEqual([
    "project.size x-normalize",
    "project_key.size x-normalize",
  ]);
  expect(api.objects).toEqual(api.before);
  const lines = api.takeWrites().map(({ line }) => line);
  expect(lines.filter((line) => /theirs|banner|events/.test(line))).toEqual([]);
  expect(lines.slice(-2).join()).toMatch(/^DELETE \S+\/keys\/\d+,DELETE \/projects\/\w+$/);
});

test("nothing is sent without an endpoint, without consent, or over the author's file", async () => {
  vi.stubEnv("ACME_ENDPOINT", api.endpoint);
  const start = ["probe", spec, "--name", "acme", "--no-verify", "--out"];
  expect(await cli(...start, newFile(), "--yes")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--endpoint is missing"),
  });
  expect(await cli(...start, newFile(), "--endpoint", api.endpoint)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Add --yes"),
  });
  const theirs = yamlFile({ overlay: "1.0.0" });
  expect(await cli(...start, theirs, "--endpoint", api.endpoint, "--yes")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not written by probe"),
  });
  expect(api.requests).toEqual([]);
});

test("a second run learns its own overlay anew, also with a BOM and CRLF", async () => {
  const { out } = await probe("--only", "project");
  const found = annotationsIn(out);
  writeFileSync(out, `\ufeff${readFileSync(out, "utf8").replaceAll("\n", "\r\n")}`);
  const flags = [
    "--endpoint",
    api.endpoint,
    "--out",
    out,
    "--overlay",
    out,
    "--only",
    "project",
    "--no-verify",
  ];
  expect((await cli("probe", spec, "--name", "acme", "--yes", ...flags)).status).toBe(0);
  expect(annotationsIn(out)).toEqual(found);
});

test("a name that is taken is not written to", async () => {
  const { status, stdout } = await probe(...given({ project: { name: "theirs" } }));
  expect(status).toBe(1);
  expect(stdout).toContain("theirs exists already");
  expect(api.takeWrites()).toEqual([]);
});

test("an object that the server files under another spelling is found and deleted", async () => {
  const shouting = new FakeApi();
  const names = new Set<string>();
  shouting.route("POST /projects", ({ body }) => (names.add(body.name.trim().toUpperCase()), {}));
  shouting.route("DELETE /projects/{name}", ({ params }) => (names.delete(params.name), {}));
  shouting.route("GET /projects/{name}", ({ params: { name } }) =>
    names.has(name) ? { body: { name } } : { status: 404 },
  );
  await shouting.start();
  const { status, out } = await runProbe(spec, "acme", shouting.endpoint, "--only", "project");
  await shouting.stop();
  expect([status, names.size]).toEqual([0, 0]);
  expect(annotationsIn(out)).toEqual({ "project.name x-normalize": ["trim", "lowercase"] });
});

test("a parent that the author names is never varied", async () => {
  const values = given({ project_key: { project: "theirs" } });
  expect((await probe("--only", "project_key", ...values)).status).toBe(0);
  const paths = api.takeWrites().map(({ path }) => path.replace(/\/\d+$/, ""));
  expect(new Set(paths)).toEqual(new Set(["/projects/theirs/keys"]));
});

test("when asked, it puts a singleton back, and makes and names one undeletable object", async () => {
  const { status, stderr, out } = await probe(
    "--only",
    "{banner,event}",
    "--singletons",
    "--undeletable",
  );
  expect(status, stderr).toBe(0);
  expect(annotationsIn(out)).toEqual({
    "banner.size x-normalize": ["lowercase"],
    "event.size x-normalize": ["lowercase"],
  });
  expect(stderr).toMatch(/Left on the server:\n {2}event 1: the API has no delete for it\n$/);
  expect(api.objects.delete("/events/1")).toBe(true);
  expect(api.objects).toEqual(api.before);
});

test("secrets stay out of all output", async () => {
  const echo = { status: 422, body: { message: "hunter2 and s3cret are no good" } };
  void api.inject({ on: "PUT /projects/{project}/keys/{id}", effect: echo, times: 99 });
  const { stdout, stderr, out } = await probe(...given({ project_key: { password: "hunter2" } }));
  expect(stdout).toContain("(redacted) and (redacted) are no good");
  expect(stdout + stderr + readFileSync(out, "utf8")).not.toMatch(/hunter2|s3cret/);
});

test("a wrong token ends the run before any write", async () => {
  vi.stubEnv("ACME_TOKEN", "wrong");
  const { status, stderr, out } = await probe();
  expect([status, api.takeWrites(), existsSync(out)]).toEqual([1, [], false]);
  expect(stderr).toContain("Check the credentials");
});

test("after a failure it cleans up and writes what it has, and --resume goes on from there", async () => {
  void api.inject({ on: "PUT /projects/{project}/keys/{id}", effect: "drop" });
  vi.stubEnv("ACME_MAX_RETRIES", "0");
  const { status, stderr, out } = await probe();
  expect(status).toBe(1);
  expect(stderr).toContain("No reply from the API");
  expect(api.objects).toEqual(api.before);
  expect(Object.keys(annotationsIn(out))).toEqual(["project.size x-normalize"]);

  api.takeWrites();
  const resume = ["probe", spec, "--name", "acme", "--endpoint", api.endpoint, "--out", out];
  resume.push("--yes", "--no-verify", "--resume");
  expect((await cli(...resume)).status).toBe(0);
  expect(Object.keys(annotationsIn(out))).toEqual([
    "project.size x-normalize",
    "project_key.size x-normalize",
  ]);
  expect(api.takeWrites().filter(({ line }) => /^PUT \/projects\/\w+$/.test(line))).toEqual([]);
  expect(await cli(...resume)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no unfinished run"),
  });
});

test.each([6, 12, 25])("it makes no more than %i writes, deletes included", async (limit) => {
  const { stdout } = await probe("--max-writes", String(limit));
  expect(api.takeWrites().length).toBeLessThanOrEqual(limit);
  expect(stdout).toContain("--resume");
  expect(api.objects).toEqual(api.before);
});

test("no name is used twice, and a read goes before each create", async () => {
  await probe();
  const creates = api.requests.filter(({ line }) => line === "POST /projects");
  expect(new Set(creates.map(({ body }) => body.name.trim().toLowerCase())).size).toBe(
    creates.length,
  );
  for (const create of creates) {
    const before = api.requests[api.requests.indexOf(create) - 1];
    expect(before.line).toBe(`GET /projects/${encodeURIComponent(create.body.name)}`);
  }
});

test("a create that fails after it took effect is deleted if it can be found, or else named", async () => {
  void api.inject({ on: "POST /projects", effect: { status: 500 }, when: "after" });
  await probe("--only", "project");
  expect(api.objects).toEqual(api.before);

  void api.inject({ on: "POST /projects/{project}/keys", effect: "drop", when: "after" });
  const { status, stderr } = await probe("--only", "project_key");
  expect(status).toBe(1);
  expect(stderr).toMatch(/Left on the server:\n {2}project_key .*project = .*it may exist/);
});

test("where deletes fail it stops creating, and names all that is left", async () => {
  void api.inject({ on: "DELETE /projects/{name}", effect: { status: 403 }, times: 99 });
  const { status, stderr } = await probe("--only", "project");
  const left = [...api.objects].filter(([path]) => !api.before.has(path));
  expect([status, left.length]).toEqual([1, 1]);
  for (const [, { name }] of left) expect(stderr).toContain(`project ${name}: DELETE`);
});

test("Ctrl-C deletes what was created", async () => {
  const hangs = api.inject({ on: "PUT /projects/{project}/keys/{id}", effect: "hang" });
  const flags = [
    "--name",
    "acme",
    "--endpoint",
    api.endpoint,
    "--out",
    newFile(),
    "--yes",
    "--no-verify",
  ];
  const { child, finished } = startCli(["probe", spec, ...flags], scratchDir("probe"));
  await Promise.race([hangs, finished]);
  expect(api.objects.size).toBe(api.before.size + 2);
  child.kill("SIGINT");
  expect(await finished).toMatchObject({ status: 1, stderr: expect.stringContaining("Stopping") });
  expect(api.objects).toEqual(api.before);
});
