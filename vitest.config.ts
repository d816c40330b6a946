import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Vitest starts with the largest files. These take longest, and would leave cores idle at the end. */
const SLOW =
  /(install|versions-faults|versions|fastly|real\/(probe|kubernetes|gitea-files))\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ project, moduleId }: TestSpecification) =>
      project.name !== "engine" ? 0 : SLOW.test(moduleId) ? 1 : 2;
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  // So that a test can import generated code.
  resolve: {
    alias: { "openapi-to-provider/runtime": join(import.meta.dirname, "src/runtime/index.ts") },
  },
  test: {
    // Limits that catch a hang; no test measures time.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    // Most tests wait for another process, which leaves cores idle.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowFirst },
    // The engines then collect garbage less often.
    env: { GOGC: "400" },
    projects: [
      {
        extends: true,
        test: {
          name: "code",
          include: ["test/{unit,property,golden}/**/*.test.ts"],
          globalSetup: ["test/support/setup-scratch.ts"],
        },
      },
      {
        extends: true,
        test: {
          name: "engine",
          // A worker then loads the generator, and builds each example, once for all its files.
          isolate: false,
          include: ["test/{e2e,real}/**/*.test.ts"],
          globalSetup: ["test/support/setup-scratch.ts", "test/support/setup-engine.ts"],
        },
      },
    ],
  },
});
