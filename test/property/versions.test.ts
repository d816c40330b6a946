import "../support/no-waiting.js";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ChildPlans } from "../../src/runtime/versions/child-plans.js";
import { SideEffects } from "../../src/runtime/versions/side-effects.js";
import * as check from "../../src/runtime/versions/check.js";
import { scratchDir } from "../support/paths.js";
import { siteSpec } from "../support/versions/server.js";
import { runStory } from "../support/versions/story.js";
import { inferred } from "../unit/guarantees/support.js";

// SEEDS=5000 searches further; SEEDS=17-17 replays one failure.
const [last = 40, first = 1] = (process.env.SEEDS?.split("-") ?? []).map(Number).reverse();

afterEach(() => void vi.restoreAllMocks());

describe.each(["nested", "flat"])("in the %s layout", (layout) => {
  async function stories(from: number, to: number) {
    const { resources } = await inferred(siteSpec(layout));
    let activations = 0;
    for (let seed = from; seed <= to; seed++) {
      vi.stubEnv("TF_DATA_DIR", scratchDir("data"));
      activations += await runStory(layout, resources, seed);
    }
    return activations;
  }

  test("every version that goes live is what its configuration means", async () => {
    expect(await stories(first, last)).toBeGreaterThan(last - first);
  });

  test("a wrong version goes live without the check", async () => {
    vi.spyOn(check, "lastingDifferences").mockResolvedValue([]);
    await expect(stories(41, 140)).rejects.toThrow("strictly deep-equal");
  });

  // A nested parent finds a dropped link in its configuration, which has all the groups.
  if (layout === "nested") return;
  test("and without its comparison with the source", async () => {
    vi.spyOn(SideEffects.prototype, "in").mockReturnValue([]);
    await expect(stories(1, 40)).rejects.toThrow("strictly deep-equal");
  });

  test("and if a plan may have a deletion that the activation has missed", async () => {
    vi.spyOn(ChildPlans.prototype, "watch").mockReturnValue();
    await expect(stories(101, 200)).rejects.toThrow("strictly deep-equal");
  });
});
