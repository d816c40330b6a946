import { attributeAt } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { showPath } from "../values/display.js";
import { isEmpty } from "../values/equality.js";
import { elementsOf, isScalar, type Value } from "../values/value.js";
import type { Mismatch } from "./review.js";
import type { ProviderDiagnostic } from "../base/errors.js";

// None of these shows a value, since any may have come from a sensitive variable.

const MAX_WARNINGS = 10;

/** The spec would need this annotation for the two values to be equal. */
export async function annotationFor({
  kind,
  type,
  sent,
  stored,
}: Mismatch): Promise<string | undefined> {
  if (kind === "order") return "x-identifying-keys: []";
  if (kind === "elements") {
    if (elementsOf(sent).length > 0) return undefined;
    return "x-identifying-keys: { keys: [...], extra: ignore }";
  }
  if (isEmpty(type, sent, undefined) && isEmpty(type, stored, undefined)) {
    return "x-normalize: empty";
  }
  if (!isScalar(sent) || !isScalar(stored)) return undefined;
  const { suggestRule } = await import("../values/rules/suggest.js");
  const rule = suggestRule(String(sent), String(stored));
  return rule === undefined ? undefined : `x-normalize: ${rule}`;
}

function counted(elements: Value): string {
  const { length } = elementsOf(elements);
  return `${String(length)} ${length === 1 ? "element" : "elements"}`;
}

export function describeMismatch({ kind, path, sent, stored }: Mismatch): string {
  const name = showPath(path);
  if (kind === "value") return `The server stored another value for ${name} than was sent.`;
  if (kind === "absent") return `${name} was sent, and the server does not show it.`;
  if (kind === "removal") return `The server still holds what was removed from ${name}.`;
  if (kind === "order") return `The server stored ${name} in another order.`;
  const lost = elementsOf(sent).length > 0 ? [`dropped ${counted(sent)} from`] : [];
  const added = elementsOf(stored).length > 0 ? [`added ${counted(stored)} to`] : [];
  return `The server ${[...lost, ...added].join(", and ")} ${name}.`;
}

export async function remedyFor(mismatch: Mismatch): Promise<string> {
  if (mismatch.kind === "removal") {
    return "Configure the value that it should have. If the server has another way to clear it, or this is its default, the provider's spec needs an unset rule or a default.";
  }
  const annotation = await annotationFor(mismatch);
  if (annotation !== undefined) {
    return `If the two mean the same, write what the server stores, or add this to the field in the provider's spec:\n\n  ${annotation}`;
  }
  return mismatch.kind === "absent"
    ? "Find out why it does not take this value. If a read gives it under another name, the provider's spec needs readFrom. Only if no read ever gives it, add this to the field:\n\n  x-terraform: { returned: false }"
    : "Write what the server stores, or find out why it does not take this value. If it takes it only beside other fields, the provider's spec needs send: all.";
}

export function mismatchWarnings(mismatches: readonly Mismatch[]): Promise<ProviderDiagnostic[]> {
  const unnamed = mismatches.length - MAX_WARNINGS;
  const warnings = mismatches.slice(0, MAX_WARNINGS).map(async (mismatch, index) => {
    const paragraphs = [
      `${describeMismatch(mismatch)} The next plan will show the difference.`,
      await remedyFor(mismatch),
      ...(index === 0 && unnamed > 0 ? [`${String(unnamed)} more differences are not shown.`] : []),
    ];
    const isRemoval = mismatch.kind === "removal";
    return {
      severity: "warning" as const,
      summary: isRemoval ? "The server ignored a removal" : "The server stored something else",
      detail: paragraphs.join("\n\n"),
      path: mismatch.path,
    };
  });
  return Promise.all(warnings);
}

/** Only computed parts of the address are named, since a configured one has a warning of its own. */
export function movedWarning(
  attributes: Attributes,
  moved: readonly string[],
): ProviderDiagnostic[] {
  const names = moved.filter((name) => attributeAt(attributes, name)?.mode === "computed");
  if (names.length === 0) return [];
  const detail = `The update gave it another ${names.join(", ")}. The provider follows it, and the next plan shows the new value and updates what refers to it. To get that in one apply, add this to the field in the provider's spec:\n\n  x-terraform: { volatile: true }`;
  return [{ severity: "warning", summary: "The object has a new id", detail }];
}
