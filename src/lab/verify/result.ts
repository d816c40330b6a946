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

export const PASSED: StepResult = { status: "passed" };

export function failuresIn(steps: ResourceResult["steps"]): [Step, message: string][] {
  return STEPS.flatMap((step) => {
    const result = steps[step];
    return result?.status === "failed" ? [[step, result.message]] : [];
  });
}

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
  const failures = failuresIn(steps);
  const isOfValues = failures.some(([step]) => ["create", "plan", "update"].includes(step));
  const advice = isOfValues
    ? ["Where an invented value is at fault, give another in --values."]
    : [];
  return [
    ...failures.map(([step, message]) => `It failed at ${step}. ${message}`),
    ...advice,
    ...gaps,
  ];
}

/** A run passes if it proved something, and left nothing in doubt. */
export function hasPassed({ resources, leftovers, interrupted }: VerifyResult): boolean {
  const verdicts = resources.map(verdictOf).filter((verdict) => verdict !== "skipped");
  const isProven = verdicts.length > 0 && verdicts.every((verdict) => verdict === "passed");
  return isProven && !interrupted && leftovers.every(({ isExpected }) => isExpected);
}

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
