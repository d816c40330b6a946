import { describe, expect, test } from "vitest";
import { ApiError } from "../../../src/runtime/http/reply.js";
import { VersionHistory } from "../../../src/runtime/versions/history.js";
import { formatMarker, parseMarker } from "../../../src/runtime/versions/marker.js";
import { formatRevision, parseRevision } from "../../../src/runtime/versions/revision.js";
import { runInOrder } from "../../../src/runtime/versions/write-queue.js";

/** `3a` is active, `2l` is locked, and `4:4<3` has the marker "draft 4, cloned from 3". */
function historyOf(text: string) {
  const versions = text.split(" ").map((word) => {
    const [, number, flag, draft, source] = /^(\d+)([al]?)(?::(\d+)<(\d+))?$/.exec(word)!;
    const marker = draft ? { draft, source } : undefined;
    return { number, active: flag === "a", locked: flag !== "", marker };
  });
  return new VersionHistory(versions);
}

describe("a parent's history", () => {
  test.each([
    ["a new parent", "1", "1", undefined],
    ["numbers in any order", "10 9 2", "10", undefined],
    ["somebody's draft", "1 2a 3", "2", undefined],
    ["a deactivated parent", "1 2l 3", "2", undefined],
    ["our draft", "2a 3:3<2 4", "2", "3"],
    ["our draft of a parent that was never live", "1 2:2<1", "1", "2"],
    ["a copy of our draft", "2a 3:3<2 4:3<2", "2", "3"],
    ["a copy of our live version", "2a:2<1 3:2<1", "2", undefined],
    ["our draft of a version that is no longer active", "2l 3a 4:4<2", "3", "4"],
    ["our draft before our last live version", "2l 3:3<2 4a:4<2", "4", undefined],
    ["our former version, after a rollback", "2a 3l:3<2", "2", undefined],
  ])("with %s", (_, text, source, unfinished) => {
    const history = historyOf(text);
    expect([history.source, history.unfinished.at(-1)?.number]).toEqual([source, unfinished]);
  });
});

test("markers and revisions keep any name", () => {
  const revision = { resource: "service_backend", importId: 's1/a%2Fb@c, "d"\n', version: "7" };
  expect(parseRevision(formatRevision(revision))).toEqual(revision);
  const marker = { draft: "8", source: "7", postponed: [revision.importId] };
  expect(parseMarker(formatMarker(marker))).toEqual(marker);
  expect(parseMarker("Release 8")).toBeUndefined();
});

describe("the jobs for one draft", () => {
  const attributes = { name: { mode: "required", type: { kind: "string" } } };
  const identity = { keys: ["name"], as: "map", extra: "drift" };
  const type = { kind: "list", element: { kind: "object", attributes }, identity };
  const backend = { name: "backend", rank: 0, type, references: { check: "check" } };
  const check = { name: "check", rank: 1, type };

  async function order(jobs, refuses = (name, ran) => void [name, ran]) {
    const ran = [];
    await runInOrder(
      jobs.map(([verb, kind, child]) => ({
        kind,
        child,
        isDeletion: verb === "delete",
        async run() {
          if (refuses(child.name, ran))
            throw new ApiError({ status: 422, headers: {}, text: "", secrets: [] });
          ran.push(`${verb} ${child.name}`);
        },
      })),
    );
    return ran;
  }

  test("follow declared references before rank, and free a key before it is taken", async () => {
    const jobs = [
      ["delete", check, { name: "old" }],
      ["delete", backend, { name: "gone", check: "old" }],
      ["write", check, { name: "new" }],
      ["write", backend, { name: "checked", check: "new" }],
      ["write", backend, { name: "plain" }],
      ["write", check, { name: "moved" }],
      ["delete", check, { name: "moved" }],
    ];
    expect(await order(jobs)).toEqual([
      ...["write plain", "write new", "write checked"],
      ...["delete moved", "write moved", "delete gone", "delete old"],
    ]);
  });

  test("that are refused give way to a sibling which they mention, and to no other", async () => {
    const jobs = (note) => [
      ["write", backend, { name: "a", note }],
      ["write", check, { name: "b" }],
    ];
    const refuses = (name, ran) => name === "a" && ran.length === 0;
    expect(await order(jobs("b"), refuses)).toEqual(["write b", "write a"]);
    await expect(order(jobs("c"), refuses)).rejects.toThrow("refused");
  });

  test("that are refused give way once to the deletions of their kind", async () => {
    const jobs = [
      ["write", backend, { name: "a" }],
      ["delete", backend, { name: "b" }],
    ];
    const lacksRoom = (name, ran) => name === "a" && ran.length === 0;
    expect(await order(jobs, lacksRoom)).toEqual(["delete b", "write a"]);
    const tried = [];
    await expect(order(jobs, (name) => tried.push(name))).rejects.toThrow("refused");
    expect(tried).toEqual(["a", "b", "a"]);
  });
});
