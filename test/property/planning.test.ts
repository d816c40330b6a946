import "../support/no-waiting.js";
import { test } from "vitest";
import { PROPERTIES } from "../support/lifecycle/properties.js";
import { runScenario } from "../support/lifecycle/scenario.js";

// SEEDS=5000 searches further; SEEDS=17-17 replays one failure.
const [last = 100, first = 1] = (process.env.SEEDS?.split("-") ?? []).map(Number).reverse();

test.each(Object.entries(PROPERTIES))("%s", async (_, property) => {
  for (let seed = first; seed <= last; seed++) await runScenario(seed, property);
});
