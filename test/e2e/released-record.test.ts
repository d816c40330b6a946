import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { RECORD_FILE } from "../../src/generator/compatibility/record-text.js";
import { generate } from "../../src/index.js";
import { writeFiles } from "../support/files.js";
import { buildProvider, engines, scratchDir, Workspace } from "../support/index.js";
import type { Provider } from "../support/index.js";
import { AFTER_APPLY, BooksApi, spec } from "./released-record/api.js";

const fixture = (file) => readFileSync(join(import.meta.dirname, "released-record", file), "utf8");

const ACCEPTED = `
resource "books_ledger" "main" {
  title    = "Cash"
  note     = "petty"
  type     = "daily"
  password = "made-up-hidden"
}
moved {
  from = books_hive_frames_frame.main
  to   = books_hive_frame.main
}
resource "books_hive_frame" "main" {
  region = "north"
  port   = "8080"
  wood   = "pine"
}
resource "books_frame_cell" "main" {
  frame_id = books_hive_frame.main.id
  label    = "first"
}
`;

const folder = scratchDir("record");
const options = { spec: join(folder, "spec.json"), name: "books", out: join(folder, "out") };
const runs = {};
const providers: Record<string, Provider> = {};

async function run(name: string, more = {}) {
  const { changes, diagnostics } = await generate({ ...options, docs: false, ...more });
  runs[name] = { changes, notes: diagnostics.map(({ code, message }) => `${code}: ${message}`) };
}

beforeAll(async () => {
  writeFiles(folder, { "spec.json": JSON.stringify(spec) });
  // The manifest says that the record is the tool's own file.
  const manifest = { name: "books", files: { [RECORD_FILE]: "0 0" } };
  writeFiles(options.out, {
    [RECORD_FILE]: fixture("schema.txt"),
    "openapi-to-provider.manifest.json": JSON.stringify(manifest),
  });
  await run("kept");
  await run("kept again");
  providers.kept = await buildProvider(options.out);
  await run("accepted", { acceptBreaking: true });
  await run("accepted again");
  providers.accepted = await buildProvider(options.out);
});

test("generate offers the new names and shapes, takes them when asked, and is then at rest", () => {
  expect(runs["kept again"]).toEqual({
    changes: [],
    notes: [expect.stringMatching(/^kept-schema: [^]*hive_frames_frame is now books_hive_frame/)],
  });
  const adopted = runs["accepted"].notes.find((note) => note.startsWith("adopted-schema"));
  for (const line of [
    "provider books: api_version is new and required",
    "resource books_ledger: attributes.title is now title",
    "resource books_hive_frame: name_2 is gone",
    "resource books_frame_cell: frame_id_value is gone",
    "resource books_payment is gone",
  ]) {
    expect(adopted).toContain(line);
  }
  expect(runs["accepted again"].changes).toEqual([]);
});

describe.each(engines)("a record and a state that commit 0945b6a wrote, under $name", (engine) => {
  async function opened(provider: Provider, settings = {}) {
    const api = await new BooksApi(AFTER_APPLY).start();
    onTestFinished(() => api.stop());
    const workspace = new Workspace(engine, provider, { endpoint: api.endpoint, ...settings });
    return { api, workspace: workspace.write(fixture("opentofu.tfstate"), "terraform.tfstate") };
  }

  test("keep the configuration as it is", async () => {
    const { workspace } = await opened(providers.kept);
    await workspace.expectEmptyPlan(fixture("main.tf"));
  });

  test("move to the new forms with no write, and with what was configured", async () => {
    const { api, workspace } = await opened(providers.accepted, { api_version: "v2" });
    expect((await workspace.run("state", "rm", "books_payment.main")).status).toBe(0);
    const edited = ACCEPTED.replace(/ *note .*\n/, "");
    const { changes } = await workspace.plan(ACCEPTED, "-refresh=false");
    // The engine shows an update where only the place of a sensitive value has changed.
    for (const { before, after } of Object.values(changes)) expect(after).toEqual(before);

    await workspace.apply(edited);
    expect(api.takeWrites().map(({ line, body }) => [line, body])).toEqual([
      [
        "PATCH /v2/ledgers/o1",
        { data: { id: "o1", type: "ledger", attributes: { title: "Cash", note: "" } } },
      ],
    ]);
    expect(workspace.state()["books_ledger.main"].password).toBe("made-up-hidden");

    const more = 'resource "books_ledger" "new" {\n title = "Bank"\n}\n';
    await workspace.apply(edited.replace("wood ", 'name = "top"\n wood ') + more);
    expect(api.objects.get("/v2/hive_frames/frames/o2")).toEqual({
      ...AFTER_APPLY["/v2/hive_frames/frames/o2"],
      name: "top",
    });
    await workspace.expectEmptyPlan();
    expect(workspace.state()["books_ledger.new"].secret).toBe("made-up-shown-once");
  });
});
