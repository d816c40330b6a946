import type { StepResult } from "../result.js";

export const PASSED: StepResult = { status: "passed" };

/** The step passed for these of all the attributes that it applies to. */
export function covered(tested: readonly unknown[], all: readonly unknown[]): StepResult {
  return { status: "passed", coverage: { tested: tested.length, total: all.length } };
}

export function nothingToTest(message: string): StepResult {
  return { status: "empty", message };
}
