import type { Leftover } from "../sandbox/index.js";

export const STEPS = [
  "create",
  "plan",
  "respell",
  "update",
  "data",
  "import",
  "drift",
  "remove",
  "preserve",
  "rename",
  "replace",
  "recreate",
  "destroy",
] as const;
export type Step = (typeof STEPS)[number];

/** A step that goes by attribute says how many it tested, of those that it applies to. */
export interface Coverage {
  readonly tested: number;
  readonly total: number;
}

export type StepResult =
  | { readonly status: "passed"; readonly coverage?: Coverage }
  | { readonly status: "failed"; readonly message: string }
  /** The step applies to some attributes, and could test none of them. */
  | { readonly status: "untested"; readonly message: string }
  /** The resource has nothing for this step to test. */
  | { readonly status: "empty"; readonly message: string };

export interface ResourceResult {
  /** The name lacks the provider's prefix. */
  readonly name: string;
  /** A step that is absent was not reached. */
  readonly steps: Readonly<Partial<Record<Step, StepResult>>>;
  /** A resource that was left alone has the reason here. */
  readonly skipped?: string;
  /** Each sentence names something that went untested, and that keeps the resource from passing. */
  readonly gaps: readonly string[];
  /** Each sentence names something less important that went untested. */
  readonly notes: readonly string[];
}

export interface VerifyResult {
  readonly provider: string;
  readonly resources: readonly ResourceResult[];
  readonly leftovers: readonly Leftover[];
  readonly interrupted: boolean;
}

export type Verdict = "passed" | "failed" | "unproven" | "skipped" | "unfinished";

export function verdictOf({ steps, skipped, gaps }: ResourceResult): Verdict {
  if (skipped !== undefined) return "skipped";
  if (STEPS.some((step) => steps[step]?.status === "failed")) return "failed";
  if (!STEPS.every((step) => steps[step])) return "unfinished";
  return gaps.length > 0 ? "unproven" : "passed";
}

/** These sentences say what the author must still supply or mend. A resource that passed has none. */
export function needsOf(resource: ResourceResult): string[] {
  const { steps, skipped, gaps } = resource;
  if (skipped !== undefined) return [`It was left alone: ${skipped}.`];
  if (verdictOf(resource) === "unfinished") return ["The run ended before its last step."];
  const failures = STEPS.flatMap((step) => {
    const result = steps[step];
    return result?.status === "failed" ? [`It failed at ${step}. ${result.message}`] : [];
  });
  const isOfValues = [steps.create, steps.plan, steps.update].some(
    (one) => one?.status === "failed",
  );
  const advice = isOfValues
    ? ["Where an invented value is at fault, give another in --values."]
    : [];
  return [...failures, ...advice, ...gaps];
}

/** A run passes if it proved something, and left nothing in doubt. */
export function hasPassed({ resources, leftovers, interrupted }: VerifyResult): boolean {
  const verdicts = resources.map(verdictOf).filter((verdict) => verdict !== "skipped");
  const isProven = verdicts.length > 0 && verdicts.every((verdict) => verdict === "passed");
  return isProven && !interrupted && leftovers.every(({ isExpected }) => isExpected);
}
