import { error, info, warning } from "./diagnostic.js";
import { firstLines } from "./wording.js";

interface Changes {
  readonly changes: readonly string[];
}

const listed = ({ changes }: Changes): string => changes.map((line) => `\n  - ${line}`).join("");

const WAYS_OUT = {
  only: "--only removes the resources that it leaves out. To try a few, give another --out.",
  gone: "If an attribute was renamed, put x-terraform: { renamedFrom: OLD } on the new one.",
  type: "To convert states, raise the resource's schemaVersion and write an upgrade hook for the old version.",
  version: "Give the resource a schemaVersion above the one in this file.",
};

export const breakingChanges = error(
  "breaking-change",
  (args: Changes & { causes: Readonly<Record<keyof typeof WAYS_OUT, boolean>> }) => ({
    message: `This would break the provider for those who use it:${listed(args)}`,
    remedy: [
      ...Object.entries(WAYS_OUT).flatMap(([cause, way]) =>
        args.causes[cause as keyof typeof WAYS_OUT] ? [way] : [],
      ),
      "Nothing was changed. If it is all intended, run generate with --accept-breaking.",
    ].join("\n"),
  }),
);

export const acceptedChanges = info("accepted-change", (args: Changes) => ({
  message: `These breaking changes are accepted:${listed(args)}`,
  remedy: "Put them in the release notes, and release a new major version.",
}));

export const upgradedChanges = info("upgraded-change", (args: Changes) => ({
  message: `Existing states are upgraded for these changes:${listed(args)}`,
  remedy: "Put them in the release notes: configurations must use the new names and forms.",
}));

const MAX_KEPT_LISTED = 12;

export const keptSchema = info("kept-schema", ({ changes }: Changes) => {
  const shown =
    changes.length > MAX_KEPT_LISTED + 1 ? firstLines(changes, MAX_KEPT_LISTED) : changes;
  return {
    message: `The provider keeps its recorded names and shapes. This version of the tool would change them:${listed({ changes: shown })}`,
    remedy:
      "To take the changes, run generate with --accept-breaking. With --check too, it lists them all and changes nothing.",
  };
});

export const adoptedSchema = info("adopted-schema", (args: Changes) => ({
  message: `The provider takes the names and shapes of this version of the tool:${listed(args)}`,
  remedy:
    "Put them in the release notes. States are upgraded, but configurations must use the new forms, and a renamed resource needs a moved block.",
}));

export const missingSchemaRecord = warning("missing-schema-record", () => ({
  message: "The record of the schema is lost, so breaking changes cannot be found this time.",
  remedy: "To find them, restore it from version control and generate again.",
}));

export const brokenSchemaRecord = error("broken-schema-record", (args: { reason: string }) => ({
  message: `The record of the schema cannot be read: ${args.reason}.`,
  remedy:
    "Restore it from version control; after a merge conflict, take the released side. --accept-breaking writes a new one without comparing.",
}));

export const brokenBaseline = error("broken-baseline", ({ reason }: { reason: string }) => ({
  message: `The old provider's schema cannot be used: ${reason}.`,
  remedy: "In a folder that uses the old provider, run: terraform providers schema -json > FILE",
}));

export const overlayExists = error("overlay-exists", () => ({
  message: "This file exists, and migrate would lose the edits in it.",
  remedy: "Give another --out and compare the two, or remove the file.",
}));
