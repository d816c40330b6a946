import type { Path } from "../../definition/json.js";
import { showElement, showPath } from "../values/display.js";
import type { ListChange, StatePlan } from "./plan-node.js";
import type { ProviderDiagnostic } from "../base/errors.js";

const MAX_NAMED = 10;

/** The engine compares a list by position, so an element that only moved looks changed. */
function misleads({ type, pairs }: ListChange): boolean {
  const hasMoved = pairs.some((before, now) => before !== undefined && before !== now);
  return hasMoved && type.identity?.as === "list" && type.element.kind === "object";
}

function describe({ path, type, sensitive, prior, planned, pairs, removed }: ListChange): string {
  const now = planned.map(({ value }, index) => showElement(type, value, index, sensitive));
  const groups = [
    ["added", now.filter((_, index) => pairs[index] === undefined)],
    ["removed", removed.map((index) => showElement(type, prior[index], index, sensitive))],
    ["changed", now.filter((_, index) => planned[index]?.changed && pairs[index] !== undefined)],
  ] as const;
  const lines = groups.flatMap(([verb, elements]) => {
    const named = elements.slice(0, MAX_NAMED);
    const more = elements.length - named.length;
    return [...named, ...(more > 0 ? [`${String(more)} more`] : [])].map((n) => `  ${verb}: ${n}`);
  });
  return [`${showPath(path)}:`, ...lines].join("\n");
}

/** The warning says by key what the plan shows by position. */
function positionalDiffWarning(changes: readonly ListChange[]): ProviderDiagnostic | undefined {
  const misleading = changes.filter(misleads);
  const [first] = misleading;
  if (!first) return undefined;
  const lists = misleading.slice(0, MAX_NAMED).map(describe).join("\n");
  return {
    severity: "warning",
    summary: "The plan shows moved elements as changed",
    detail: `Lists are shown by position, but the order of these means nothing. What really changes:\n\n${lists}`,
    path: first.path,
  };
}

/** Each attribute is named once, whichever of its elements are meant. */
export function named(paths: readonly Path[]): string {
  const names = paths.map((path) => showPath(path.filter((step) => typeof step === "string")));
  return [...new Set(names)].join(", ");
}

/** The warnings say what the engine's display of a plan does not. */
export function planWarnings(plan: StatePlan): ProviderDiagnostic[] {
  const about = (paths: readonly Path[], summary: string, detail: string): ProviderDiagnostic[] =>
    paths.length > 0 ? [{ severity: "warning", summary, detail }] : [];
  const { adopted, staying, changed } = plan;
  const extras = plan.extras.filter(([name]) => changed.includes(String(name)));
  return [
    ...[positionalDiffWarning(plan.listChanges) ?? []].flat(),
    ...about(
      adopted,
      "Values are adopted without a request",
      `The API does not show ${adopted.map(showPath).join(", ")}, and takes them only at creation. The configured values enter the state unchecked.`,
    ),
    ...about(
      staying,
      "Imported values stay as they are",
      `The configuration omits ${named(staying)}, and the provider knows no default for them. They keep their values on the server, so a new object could differ from this one. Configure them to manage them.`,
    ),
    ...about(
      plan.released,
      "Omitted blocks stay on the server",
      `The plan shows ${named(plan.released)} as removed, but it only leaves the state: no apply has configured it, or no update can remove it. To remove it from the server, first apply any change with the block in place.`,
    ),
    ...about(
      extras,
      "What was never configured stays on the server",
      `What ${named(extras)} holds beyond the configuration leaves the state, and is not removed from the server.`,
    ),
  ];
}
