import { describe, expect, onTestFinished, test, vi } from "vitest";
import { VersionHistory } from "../../../src/runtime/versions/history.js";
import { formatMarker, parseMarker } from "../../../src/runtime/versions/marker.js";
import { formatRevision, parseRevision } from "../../../src/runtime/versions/revision.js";
import { turns, WriteLock } from "../../../src/runtime/versions/write-lock.js";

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
    ["our draft of a parent that was never live", "1 2:2<1", "2", "2"],
    ["a copy of our draft", "2a 3:3<2 4:3<2", "2", "3"],
    ["a copy of our live version", "2a:2<1 3:2<1", "2", undefined],
    ["our draft of a version that is no longer active", "2l 3a 4:4<2", "3", undefined],
    ["our old draft, after a rollback", "2a 3:3<2 4l", "2", undefined],
    ["our former version, after a rollback", "2a 3l:3<2", "2", undefined],
  ])("with %s", (_, text, source, adoptable) => {
    const history = historyOf(text);
    expect([history.source, history.adoptable?.draft]).toEqual([source, adoptable]);
  });
});

test("markers and revisions keep any name", () => {
  const revision = { resource: "service_backend", importId: 's1/a%2Fb@c, "d"\n', version: "7" };
  expect(parseRevision(formatRevision(revision))).toEqual(revision);
  const marker = { draft: "8", source: "7", postponed: [revision.importId] };
  expect(parseMarker(formatMarker(marker))).toEqual(marker);
  expect(parseMarker("Release 8")).toBeUndefined();
});

test("jobs that arrive within a moment run in their turns, also past a failure", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lock = new WriteLock();
  const arrivals = {
    activation: turns.activation,
    "delete 0": turns.deletion(0),
    "write 1": turns.write(1),
    "delete 1": turns.deletion(1),
    "write 0": turns.write(0),
  };
  const ran: string[] = [];
  for (const [name, turn] of Object.entries(arrivals)) {
    lock.run(() => Promise.reject(new Error(name)), turn).catch(({ message }) => ran.push(message));
    await vi.advanceTimersByTimeAsync(20);
  }
  await vi.runAllTimersAsync();
  expect(ran).toEqual(["write 0", "write 1", "delete 1", "delete 0", "activation"]);
});
