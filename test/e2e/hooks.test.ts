import { createHmac } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { generate } from "../../src/index.js";
import { Refusal, type Request } from "../fakes/fake-api.js";
import { NotesApi } from "../fakes/notes-api.js";
import { readFiles, writeFiles } from "../support/files.js";
import { buildProvider, engines, inRepository, scratchDir, Workspace } from "../support/index.js";
import type { Engine, Json, Provider } from "../support/index.js";
import { note, notebook, notebookId } from "../support/notes.js";

/** It wants signed requests, and has calls that the spec lacks. */
class SignedApi extends NotesApi {
  shelf: Json;

  constructor() {
    super();
    this.route("POST /announcements/{id}/withdraw", ({ params }) => {
      this.announcements.delete(params.id);
      return {};
    });
    this.route("POST /rpc/shelf.put", ({ body }) => {
      this.shelf = { id: "s1", label: body.label.toLowerCase(), topics: body.topics.sort() };
      return { body: this.shelf };
    });
    this.route("POST /rpc/shelf.get", () => (this.shelf ? { body: this.shelf } : { status: 404 }));
    this.route("POST /rpc/shelf.drop", () => {
      this.shelf = undefined;
      return {};
    });
  }

  protected override admit(request: Request) {
    super.admit(request);
    const { headers, line, text } = request;
    const signature = createHmac("sha256", `Bearer ${this.token}`).update(`${line} ${text}`);
    if (headers["x-signature"] !== signature.digest("hex")) throw new Refusal(403, "unsigned");
    if (headers["x-client"] !== "hooked") throw new Refusal(403, "unknown client");
  }
}

const options = { spec: inRepository("specs/notes.yaml"), name: "notes" };

async function notesSource() {
  const dir = scratchDir("source");
  await generate({ ...options, out: dir });
  return dir;
}

let source: string;
let provider: Provider;

beforeAll(async () => {
  source = await notesSource();
  cpSync(inRepository("test/fakes/notes-hooks"), join(source, "hooks"), { recursive: true });
  provider = await buildProvider(source);
});

async function open(engine: Engine) {
  const api = await new SignedApi().start();
  onTestFinished(() => api.stop());
  const workspace = new Workspace(engine, provider, { endpoint: api.endpoint, token: api.token });
  return { api, workspace };
}

const everything = (topics: string) => `${notebook()}${note()}
resource "notes_announcement" "a" { message = "hello" }
resource "notes_settings" "s" { language = "en" }
resource "notes_shelf" "s" {
  label  = "Fiction"
  topics = ${topics}
}`;

describe.each(engines)("under $name", (engine) => {
  test("hooks sign, change and replace operations, and add a resource", async () => {
    const { api, workspace } = await open(engine);
    await workspace.apply(everything('["sea", "air"]'));
    expect(api.notebooks.get(notebookId).quotaGb).toBe(7);
    expect(api.notes.get(`${notebookId}/plan`).title).toBe("[tf] Plan");
    expect(api.settings.trashDays).toBe(9);
    expect(api.shelf).toEqual({ id: "s1", label: "fiction", topics: ["air", "sea"] });

    const { actions } = await workspace.apply(everything('["sea", "air", "ice"]'));
    expect(actions).toEqual({ "notes_shelf.s": "update" });
    expect(api.shelf.topics).toEqual(["air", "ice", "sea"]);

    // The reply hook takes the 409 that this causes for a 404.
    api.notes.set(`${notebookId}/stray`, {});
    await workspace.destroy();
    expect([api.shelf, api.announcements.size]).toEqual([undefined, 0]);
  });

  test("a validator runs as far as values are known, and a failing hook is named", async () => {
    const { workspace } = await open(engine);
    const invalid = await workspace.failingPlan(notebook() + note('format = "markdown"'));
    expect(invalid.errors).toEqual(["Invalid configuration: Markdown needs a text."]);
    expect(invalid.diagnostics[0].snippet?.code).toContain("format");

    const { errors } = await workspace.failingApply(notebook().replace("Work", "Cursed"));
    expect(errors).toEqual([
      "The hook notebook.afterRead failed: RangeError: no such luck\n\n(code: failed, effect: applied)",
    ]);
    expect(Object.keys(workspace.state())).toEqual(["notes_notebook.work"]);
  });
});

test("generating leaves hooks alone, and --check does not mind them", async () => {
  const before = readFiles(source);
  const { changes } = await generate({ ...options, out: source, check: true });
  await generate({ ...options, out: source });
  expect(changes).toEqual([]);
  expect(readFiles(source)).toEqual(before);
});

test("a hook that no longer fits the spec fails the build, with file and line", async () => {
  const hooks = `import { withHooks } from "openapi-to-provider/runtime";
    import provider from "./provider.js";
    export const a = withHooks(provider, { resources: { folder: {} } });
    export const b = withHooks(provider, { resources: {
      notebook: { validate: (notebook) => void notebook.owner },
      settings: { afterRead: (settings) => ({ ...settings, trash_days: "3" }) },
      announcement: { beforeWrite: async (announcement) => ({ ...announcement, urgent: true }) },
    } });
    export const c = withHooks(provider, { add: { settings: provider.resources.notebook } });
    export default {};`;
  const dir = writeFiles(await notesSource(), { "hooks.ts": hooks });
  const { diagnostics } = await buildProvider(dir).catch((error) => error);
  const found = diagnostics.map(({ location, message }: Json) => [location.line, message]);
  expect(Object.fromEntries(found)).toEqual({
    3: expect.stringContaining("'folder'"),
    5: expect.stringContaining("'owner'"),
    6: expect.stringContaining("trash_days"),
    7: "There is no attribute 'urgent'.",
    9: expect.stringContaining("not assignable"),
    undefined: expect.stringContaining("default export"),
  });
  expect(diagnostics[0].location.file).toBe(join(dir, "hooks.ts"));
});
