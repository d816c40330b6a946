import { defineDiagnostic } from "./diagnostic.js";
import { quote, suggest } from "./wording.js";

export const unusableVersions = defineDiagnostic<{ path: string; problem: string; remedy: string }>(
  "unusable-versioned-parent",
  "error",
  ({ path, problem, remedy }) => ({
    message: `x-versioned-parent cannot apply to ${path}: ${problem}.`,
    remedy,
  }),
);

export const unknownKind = defineDiagnostic<{
  parent: string;
  kind: string;
  nearest: string | undefined;
}>("unknown-kind", "error", ({ parent, kind, nearest }) => ({
  message: `${quote(parent)} has no children of the kind ${quote(kind)}.`,
  remedy: suggest(nearest, "Remove it."),
}));

export const unmanagedChild = defineDiagnostic<{ path: string; reason: string }>(
  "unmanaged-child",
  "info",
  ({ path, reason }) => ({
    message: `What is at ${path} is not managed: ${reason}.`,
    remedy: "Each new version keeps it as it is. To manage it, give its operations in x-terraform.",
  }),
);

export const unlistedKind = defineDiagnostic<{ kind: string; reason: string }>(
  "unlisted-kind",
  "info",
  ({ kind, reason }) => ({
    message: `The children of the kind ${quote(kind)} are read one by one: ${reason}.`,
    remedy: "One that was added outside is no drift, and an import of the parent finds none.",
  }),
);
