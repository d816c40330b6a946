import type { StepResult } from "../result.js";

export const PASSED: StepResult = { status: "passed" };

/** The step passed for these of all the attributes that it applies to. With none it has not passed. */
export function covered(tested: readonly unknown[], all: readonly unknown[]): StepResult {
  if (tested.length === 0 && all.length > 0) {
    return { status: "untested", message: "It could test none of the attributes." };
  }
  return { status: "passed", coverage: { tested: tested.length, total: all.length } };
}

export function nothingToTest(message: string): StepResult {
  return { status: "empty", message };
}
