import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchDir } from "../support/paths.js";
import { findProgram } from "../support/programs.js";
import { findInCorpus } from "../support/required.js";

afterEach(() => vi.unstubAllEnvs());

test("a missing program or spec skips a test, but fails it in CI", () => {
  const corpus = scratchDir("corpus");
  writeFileSync(join(corpus, "present.yaml"), "");
  vi.stubEnv("OPENAPI_CORPUS", corpus);
  vi.stubEnv("REQUIRE_PROGRAMS", "");
  expect(findProgram("absent-program")).toBeUndefined();
  expect(findInCorpus("absent.yaml")).toBeUndefined();

  vi.stubEnv("REQUIRE_PROGRAMS", "1");
  expect(() => findProgram("absent-program")).toThrow("absent-program on PATH");
  expect(() => findInCorpus("absent.yaml")).toThrow(join(corpus, "absent.yaml"));
  expect(findInCorpus("present.yaml")).toBe(join(corpus, "present.yaml"));
});

test("CI needs no spec where there is no corpus", () => {
  vi.stubEnv("REQUIRE_PROGRAMS", "1");
  vi.stubEnv("OPENAPI_CORPUS", join(scratchDir("corpus"), "absent"));
  expect(findInCorpus("absent.yaml")).toBeUndefined();
});
