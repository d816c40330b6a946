import { defineDiagnostic } from "./diagnostic.js";
import { namingOverlay } from "./naming-overlay.js";
import { quote, suggestBefore } from "./wording.js";

export const dataSourceNameClash = defineDiagnostic<{
  name: string;
  /** Each read operation that lost this name is offered a free one. */
  proposals: readonly { name: string; read: string }[];
}>("name-clash", "warning", ({ name, proposals }) => {
  const dataSources = Object.fromEntries(proposals.map(({ name, read }) => [name, { read }]));
  const overlay = namingOverlay("Data source names", { dataSources });
  return {
    message:
      `More than one data source would be named ${quote(name)}. ` +
      `Not generated: ${proposals.map(({ read }) => read).join(", ")}.`,
    remedy: `Name them with this overlay:\n\n${overlay}`,
  };
});

export const unknownDataSource = defineDiagnostic<{ name: string; nearest: string | undefined }>(
  "unknown-data-source",
  "error",
  ({ name, nearest }) => ({
    message: `No data source ${quote(name)} is inferred from the spec.`,
    remedy: suggestBefore(nearest, "To add or rename a data source, give its read operation."),
  }),
);

export const unusableDataSource = defineDiagnostic<{
  name: string;
  reason: string;
  remedy: string;
}>("unusable-data-source", "error", ({ name, reason, remedy }) => ({
  message: `The data source ${quote(name)} cannot be generated: ${reason}.`,
  remedy,
}));
