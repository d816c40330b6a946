import type { Leftover } from "../sandbox/index.js";

export const STEPS = ["create", "plan", "respell", "update", "import", "destroy"] as const;
export type Step = (typeof STEPS)[number];

export type StepResult =
  | { readonly status: "passed" }
  | { readonly status: "failed"; readonly message: string }
  /** The resource has nothing for this step to test. */
  | { readonly status: "empty"; readonly message: string };

export interface ResourceResult {
  /** The name lacks the provider's prefix. */
  readonly name: string;
  /** A step that is absent was not reached. */
  readonly steps: Readonly<Partial<Record<Step, StepResult>>>;
  /** This says why it was left alone, if it was. */
  readonly skipped?: string;
  /** This is what was tested less than fully. */
  readonly notes: readonly string[];
}

export interface VerifyResult {
  readonly provider: string;
  readonly resources: readonly ResourceResult[];
  readonly leftovers: readonly Leftover[];
  readonly interrupted: boolean;
}

export type Verdict = "passed" | "failed" | "skipped" | "unfinished";

export function verdictOf({ steps, skipped }: ResourceResult): Verdict {
  if (skipped !== undefined) return "skipped";
  if (STEPS.some((step) => steps[step]?.status === "failed")) return "failed";
  return STEPS.every((step) => steps[step]) ? "passed" : "unfinished";
}
