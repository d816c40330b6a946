import { error, info } from "./diagnostic.js";
import { quote, suggest } from "./wording.js";

export const unusableVersions = error(
  "unusable-versioned-parent",
  (args: { path: string; problem: string; remedy: string }) => ({
    message: `x-versioned-parent cannot apply to ${args.path}: ${args.problem}.`,
    remedy: args.remedy,
  }),
);

export const unknownKind = error(
  "unknown-kind",
  (args: { parent: string; kind: string; nearest: string | undefined }) => ({
    message: `${quote(args.parent)} has no children of the kind ${quote(args.kind)}.`,
    remedy: suggest(args.nearest, "Remove it."),
  }),
);

export const unmanagedChild = info("unmanaged-child", (args: { path: string; reason: string }) => ({
  message: `What is at ${args.path} is not managed: ${args.reason}.`,
  remedy: "Each new version keeps it as it is. To manage it, give its operations in x-terraform.",
}));

export const unlistedKind = info("unlisted-kind", (args: { kind: string; reason: string }) => ({
  message: `The children of the kind ${quote(args.kind)} are read one by one: ${args.reason}.`,
  remedy: "One that was added outside is no drift, and an import of the parent finds none.",
}));
