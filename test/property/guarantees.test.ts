import "../support/no-waiting.js";
import { test } from "vitest";
import { Story } from "../support/guarantees/story.js";

// SEEDS=5000 searches further; SEEDS=17-17 replays one failure.
const [last = 80, first = 1] = (process.env.SEEDS?.split("-") ?? []).map(Number).reverse();

test("the five guarantees hold on the server's own store, whatever its habits", async () => {
  for (let seed = first; seed <= last; seed++) await new Story(seed).run();
});
