import { defineDiagnostic } from "./diagnostic.js";
import { namingOverlay } from "./naming-overlay.js";
import { quote, suggest } from "./wording.js";

export const nameClash = defineDiagnostic<{ wanted: string; name: string; read: string }>(
  "name-told-apart",
  "info",
  ({ wanted, name, read }) => ({
    message: `Another resource is named ${quote(wanted)}, so what ${read} reads is ${quote(name)}.`,
    remedy: `To choose its name, edit this overlay:\n\n${namingOverlay("Resource names", { resources: { [name]: { read } } })}`,
  }),
);

interface Obstacle {
  name: string;
  reason: string;
  remedy: string;
}

export const resourceLeftOut = defineDiagnostic<Obstacle>(
  "resource-left-out",
  "warning",
  ({ name, reason, remedy }) => ({ message: `${quote(name)} is left out: ${reason}.`, remedy }),
);

export const unusableResource = defineDiagnostic<Obstacle>(
  "unusable-resource",
  "error",
  ({ name, reason, remedy }) => ({
    message: `The resource ${quote(name)} cannot be generated: ${reason}.`,
    remedy,
  }),
);

export const danglingRef = defineDiagnostic<{ name: string; target: string; leftOut: boolean }>(
  "dangling-ref",
  "warning",
  ({ name, target, leftOut }) => ({
    message:
      `$ref ${quote(target)} points at nothing, so ` +
      (leftOut ? `${quote(name)} is left out.` : `that value of ${quote(name)} is a JSON string.`),
    remedy: "Correct the reference in the spec or with an overlay.",
  }),
);

export const unknownOperation = defineDiagnostic<{ text: string; nearest: string | undefined }>(
  "unknown-operation",
  "error",
  ({ text, nearest }) => ({
    message: `The spec has no operation ${quote(text)}.`,
    remedy: suggest(nearest, 'Write "METHOD path" or an operationId.'),
  }),
);

export const unknownResource = defineDiagnostic<{ name: string; nearest: string | undefined }>(
  "unknown-resource",
  "error",
  ({ name, nearest }) => ({
    message: `No resource ${quote(name)} is inferred from the spec.`,
    remedy: `${suggest(nearest, "")} To add or rename a resource, give its read operation.`.trim(),
  }),
);

export const unknownParameter = defineDiagnostic<{ name: string; nearest: string | undefined }>(
  "unknown-parameter",
  "error",
  ({ name, nearest }) => ({
    message: `No operation here has a parameter ${quote(name)}.`,
    remedy: suggest(nearest, "Remove it."),
  }),
);

export const unmatchedOnly = defineDiagnostic<{ glob: string; nearest: string | undefined }>(
  "unmatched-only",
  "error",
  ({ glob, nearest }) => ({
    message: `--only ${quote(glob)} matches no resource.`,
    remedy: `${suggest(nearest, "")} Names carry no provider prefix; inspect lists them.`.trim(),
  }),
);

export const writeNeedsKeys = defineDiagnostic<{ field: string }>(
  "write-needs-keys",
  "error",
  ({ field }) => ({
    message: `${quote(field)} is written with upsert and remove, which need x-identifying-keys.`,
    remedy: "Add them to the list. probe can find them.",
  }),
);
