import { stringify } from "yaml";
import type { Decision } from "../../definition/explanations.js";

const TITLES: Readonly<Record<Decision["kind"], string>> = {
  replacement: "may destroy data",
  key: "guessed key",
  "left-out": "left out",
  name: "name clash",
};

/** The lines are one element of an overlay's `actions`, indented as it stands there. */
export function overlayLines({ resource, entry }: Decision): string[] {
  const action = { target: "$", update: { "x-terraform": { resources: { [resource]: entry } } } };
  const lines = stringify([action], { lineWidth: 0 }).trimEnd().split("\n");
  return lines.map((line) => `  ${line}`);
}

export function decisionSections(decisions: readonly Decision[]): string[][] {
  if (decisions.length === 0) return [];
  return [
    [
      "Needs a decision, worst first. Paste an entry's lines under an overlay's actions to accept",
      "what they say, or edit them first.",
    ],
    ...decisions.map((each) => [
      `${each.resource} (${TITLES[each.kind]}): ${each.text}`,
      ...overlayLines(each),
    ]),
  ];
}
