import { defineDiagnostic } from "./diagnostic.js";
import { quote, suggestBefore } from "./wording.js";

export type FeatureKind = "action" | "ephemeral resource" | "list resource";

export const unknownFeature = defineDiagnostic<{
  kind: FeatureKind;
  name: string;
  nearest: string | undefined;
  /** The remedy says how to add one. */
  remedy: string;
}>("unknown-feature", "error", ({ kind, name, nearest, remedy }) => ({
  message: `No ${kind} ${quote(name)} is inferred from the spec.`,
  remedy: suggestBefore(nearest, remedy),
}));

export const unusableFeature = defineDiagnostic<{
  kind: FeatureKind;
  name: string;
  reason: string;
  remedy: string;
}>("unusable-feature", "error", ({ kind, name, reason, remedy }) => ({
  message: `The ${kind} ${quote(name)} cannot be generated: ${reason}.`,
  remedy,
}));
