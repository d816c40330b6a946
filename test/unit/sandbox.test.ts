import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { askConsent, checkEndpoint, withInterrupts } from "../../src/lab/sandbox/index.js";
import { Terminal } from "../../src/cli/terminal.js";
import { refusal } from "./load/files.js";
import { collection, id, json, object, text } from "./mock/support.js";
import { prepare } from "./verify/support.js";

const thing = object({ id, name: text, peer: text, tags: { type: "array", items: text } }, "name");
const responses = { 200: json(thing) };
const paths = {
  ...collection("/zoos", thing),
  ...collection("/zoos/{zoo_id}/cages", thing),
  ...collection("/zoos/{zoo}/cages/{cage}/apes", thing),
  ...collection("/users/{user}/keys", thing),
  "/settings": { get: { responses }, put: { requestBody: json(thing), responses } },
  "/logs": { post: { requestBody: json(thing), responses } },
  "/logs/{id}": { get: { responses }, put: { requestBody: json(thing), responses } },
  ...collection("/logs/{log_id}/lines", thing),
};

async function choose(values?: string, options?: Parameters<typeof prepare>[2]) {
  const { chosen, skipped } = (await prepare(paths, values, options)).selection;
  return {
    chosen,
    names: chosen.map(({ name, wanted }) => (wanted ? name : `(${name})`)),
    skipped: Object.fromEntries(skipped.map(({ name, reason }) => [name, reason])),
  };
}

function recordingTerminal() {
  const written: string[] = [];
  const stream = { write: (line: string) => written.push(line) };
  return { terminal: new Terminal({ stdout: stream, stderr: stream }), written };
}

describe("choosing", () => {
  test("what cannot be undone or reached is left alone, with the remedy", async () => {
    const { names, skipped } = await choose();
    expect(names).toEqual(["zoo", "zoo_cage", "zoo_cage_ape"]);
    expect(skipped).toEqual({
      log: expect.stringContaining("--undeletable"),
      log_line: expect.stringMatching(/^it needs log: .*--undeletable/),
      settings: expect.stringContaining("--singletons"),
      user_key: "it needs an existing user (--values)",
    });
  });

  test("it is taken when asked for", async () => {
    const values = "resources: { user_key: { user: ann } }";
    expect((await choose(values, { singletons: true, undeletable: true })).skipped).toEqual({});
  });

  test("parents come first, and the innermost gives the whole address", async () => {
    const { names, chosen } = await choose("", { only: ["*ape"] });
    expect(names).toEqual(["(zoo)", "(zoo_cage)", "zoo_cage_ape"]);
    expect(chosen[2].links).toEqual([
      { attribute: "zoo", parent: "zoo_cage", from: "zoo_id" },
      { attribute: "cage", parent: "zoo_cage", from: "id" },
    ]);
  });

  test("a given parent is not created, and a reference makes one", async () => {
    const values =
      'resources: { user_key: { user: a, peer: "${zoo.name}" }, zoo_cage: { zoo_id: z } }';
    expect((await choose(values, { only: ["zoo_cage"] })).names).toEqual(["zoo_cage"]);
    expect((await choose(values, { only: ["user_key"] })).names).toEqual(["(zoo)", "user_key"]);
  });

  test("references in a circle are named", async () => {
    const { names, skipped } = await choose('resources: { zoo: { peer: "${zoo_cage.id}" } }');
    expect([names, skipped.zoo]).toEqual([[], expect.stringContaining("needs itself")]);
  });
});

describe("the values file", () => {
  test("is read as an editor on Windows saves it", async () => {
    const file = "\ufeffresources:\r\n  zoo:\r\n    name: é-${unique}\r\n";
    expect((await prepare(paths, file)).values.resources.get("zoo")).toEqual({ name: "é-trun" });
  });

  test.each([
    ["resource: {}", 1, 'Did you mean "resources"?'],
    ["resources:\n  zoos: {}", 2, 'Did you mean "zoo"?'],
    ["resources:\n  zoo:\n    nmae: a", 3, 'Did you mean "name"?'],
    ["resources:\n  zoo:\n    id: a", 3, "no configurable attribute"],
    ["resources:\n  zoo: [a]", 2, "Write keys and values."],
    ["resources:\n  zoo:\n    peer: ${log.nmae}", 3, "no attribute of log"],
    ['resources:\n  zoo:\n    tags: ["${log.id}"]', 3, "cannot stand here"],
  ])("%j is refused", async (file, line, words) => {
    const { message, remedy, location } = await refusal(() => prepare(paths, file));
    expect([location?.line, `${message} ${remedy}`]).toEqual([
      line,
      expect.stringContaining(words),
    ]);
  });
});

test.each([
  ["yes\n", true],
  ["no\nyes\n", false],
  ["\n", false],
  ["", false],
])("after the list of what will be done, the answer %j gives %s", async (answer, agrees) => {
  const { terminal, written } = recordingTerminal();
  const { selection } = await prepare(paths, "", { undeletable: true });
  const input = Object.assign(Readable.from([answer]), { isTTY: true });
  const endpoint = "http://127.0.0.1:1";
  expect(await askConsent(terminal, { endpoint, selection, input })).toBe(agrees);
  expect(written[0]).toMatch(/log +POST \/logs \(no delete: it will stay\)[^]*Left alone:/);
});

test.each(["127.0.0.1:1", "ftp://127.0.0.1", "http://ann:hunter2@127.0.0.1:1"])(
  "the endpoint %s is refused, and not repeated",
  (endpoint) => expect(() => checkEndpoint(endpoint)).toThrow(/^--endpoint must(?!.*hunter2)/),
);

test("a first signal stops the work, and a second the cleaning", async () => {
  const listeners = process.listenerCount("SIGHUP");
  await withInterrupts(recordingTerminal().terminal, async ({ stop, abandon }) => {
    const signal = process.listeners("SIGHUP").at(-1)!;
    signal("SIGHUP");
    expect([stop.aborted, abandon.aborted]).toEqual([true, false]);
    signal("SIGHUP");
    expect(abandon.aborted).toBe(true);
  });
  expect(process.listenerCount("SIGHUP")).toBe(listeners);
});
