import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { inRepository } from "./paths.js";

/**
 * Every condition that skips a test passes through here. With REQUIRE_PROGRAMS set, as it is in
 * CI, a missing thing is an error and not a reason to skip.
 */
export function required<T>(found: T, what: string): T {
  if (!found && process.env.REQUIRE_PROGRAMS) throw new Error(`The tests need ${what}.`);
  return found;
}

/** The repository does not hold other people's specs, so one is required only if the corpus exists. */
export function findInCorpus(name: string) {
  const corpus = process.env.OPENAPI_CORPUS || inRepository("../shared/corpus");
  const path = resolve(corpus, name);
  return existsSync(corpus) ? required(existsSync(path) ? path : undefined, path) : undefined;
}

/** The slowest tests run only where none may be skipped, which keeps a plain `npm test` short. */
export const isFullRun = !!process.env.REQUIRE_PROGRAMS;
