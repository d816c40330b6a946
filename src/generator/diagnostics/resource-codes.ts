import { stringify } from "yaml";
import { error, info, warning } from "./diagnostic.js";
import { type Misspelt, type Obstacle, quote, suggest, suggestBefore } from "./wording.js";

export const nameClash = info(
  "name-told-apart",
  (args: { wanted: string; name: string; read: string }) => ({
    message: `Another resource is named ${quote(args.wanted)}, so what ${args.read} reads is ${quote(args.name)}.`,
    remedy: `To choose its name, edit this overlay:\n\n${namingOverlay("Resource names", { resources: { [args.name]: { read: args.read } } })}`,
  }),
);

export const resourceLeftOut = warning("resource-left-out", (args: Obstacle) => ({
  message: `${quote(args.name)} is left out: ${args.reason}.`,
  remedy: args.remedy,
}));

export const unusableResource = error("unusable-resource", (args: Obstacle) => ({
  message: `The resource ${quote(args.name)} cannot be generated: ${args.reason}.`,
  remedy: args.remedy,
}));

export const danglingRef = warning(
  "dangling-ref",
  (args: { name: string; target: string; leftOut: boolean }) => ({
    message:
      `$ref ${quote(args.target)} points at nothing, so ` +
      (args.leftOut
        ? `${quote(args.name)} is left out.`
        : `that value of ${quote(args.name)} is a JSON string.`),
    remedy: "Correct the reference in the spec or with an overlay.",
  }),
);

export const unknownOperation = error(
  "unknown-operation",
  (args: { text: string; nearest: string | undefined }) => ({
    message: `The spec has no operation ${quote(args.text)}.`,
    remedy: suggest(args.nearest, 'Write "METHOD path" or an operationId.'),
  }),
);

export const unknownResource = error("unknown-resource", (args: Misspelt) => ({
  message: `No resource ${quote(args.name)} is inferred from the spec.`,
  remedy:
    `${suggest(args.nearest, "")} To add or rename a resource, give its read operation.`.trim(),
}));

export const unknownParameter = error("unknown-parameter", (args: Misspelt) => ({
  message: `No operation here has a parameter ${quote(args.name)}.`,
  remedy: suggest(args.nearest, "Remove it."),
}));

export const unmatchedOnly = error(
  "unmatched-only",
  (args: { glob: string; nearest: string | undefined }) => ({
    message: `--only ${quote(args.glob)} matches no resource.`,
    remedy:
      `${suggest(args.nearest, "")} Names carry no provider prefix; inspect lists them.`.trim(),
  }),
);

export const writeNeedsKeys = error("write-needs-keys", ({ field }: { field: string }) => ({
  message: `${quote(field)} is written with upsert and remove, which need x-identifying-keys.`,
  remedy: "Add them to the list. probe can find them.",
}));

/** The user can paste this overlay, which puts `entries` under the spec's `x-terraform`. */
export function namingOverlay(title: string, entries: object): string {
  const overlay = {
    overlay: "1.0.0",
    info: { title, version: "1" },
    actions: [{ target: "$", update: { "x-terraform": entries } }],
  };
  return stringify(overlay, { lineWidth: 0 }).trimEnd();
}

export const dataSourceNameClash = warning(
  "name-clash",
  ({
    name,
    proposals,
  }: {
    name: string;
    /** Each read operation that lost this name is offered a free one. */
    proposals: readonly { name: string; read: string }[];
  }) => {
    const dataSources = Object.fromEntries(proposals.map(({ name, read }) => [name, { read }]));
    const overlay = namingOverlay("Data source names", { dataSources });
    return {
      message:
        `More than one data source would be named ${quote(name)}. ` +
        `Not generated: ${proposals.map(({ read }) => read).join(", ")}.`,
      remedy: `Name them with this overlay:\n\n${overlay}`,
    };
  },
);

export const unknownDataSource = error("unknown-data-source", (args: Misspelt) => ({
  message: `No data source ${quote(args.name)} is inferred from the spec.`,
  remedy: suggestBefore(args.nearest, "To add or rename a data source, give its read operation."),
}));

export const unusableDataSource = error("unusable-data-source", (args: Obstacle) => ({
  message: `The data source ${quote(args.name)} cannot be generated: ${args.reason}.`,
  remedy: args.remedy,
}));

export type FeatureKind = "action" | "ephemeral resource" | "list resource";

export const unknownFeature = error(
  "unknown-feature",
  (args: {
    kind: FeatureKind;
    name: string;
    nearest: string | undefined;
    /** The remedy says how to add one. */
    remedy: string;
  }) => ({
    message: `No ${args.kind} ${quote(args.name)} is inferred from the spec.`,
    remedy: suggestBefore(args.nearest, args.remedy),
  }),
);

export const unusableFeature = error(
  "unusable-feature",
  (args: Obstacle & { kind: FeatureKind }) => ({
    message: `The ${args.kind} ${quote(args.name)} cannot be generated: ${args.reason}.`,
    remedy: args.remedy,
  }),
);
