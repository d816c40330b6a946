import { isMarked, type Versions } from "./versioning.js";

/** The guarantees for one parent's versions depend on the calls and the fields that its API has. */
export interface VersionGuarantees {
  readonly family: "numbered" | "transaction" | "workspace";
  readonly neverHalfApplied: string;
  readonly neverAnothersDraft: string;
  readonly afterCrash: string;
}

export function versionGuarantees(versions: Versions): VersionGuarantees {
  const { live, seal, list, discard, clone, draftName, fields, activate } = versions;
  const isNamed = JSON.stringify(clone).includes("{$unique}");
  const isKnown = list !== undefined && (isMarked(versions) || isNamed);
  const task = activate.task ? " A failure of the activation's task fails the apply." : "";
  const gap = "Yes, but for the moment between the last check and the activation";
  const race = draftName === "next" ? " Two clients may pick the same number." : "";
  const start = fields.pending ? "waits for a pending activation, and starts" : "starts";
  const leftover = !discard
    ? "The old one stays on the server."
    : isKnown
      ? "It deletes the old one."
      : "Nothing marks the old one, so it stays on the server.";
  return {
    family: !live ? "numbered" : seal ? "workspace" : "transaction",
    neverHalfApplied: `Yes: the draft is checked before it goes live, and the live version after.${task}`,
    neverAnothersDraft: live
      ? `${gap}, unless the API refuses an outdated draft.`
      : `${gap}.${race}`,
    afterCrash: `The next apply ${start} a new draft. ${leftover}`,
  };
}

/** Each row has the label that people read. */
export function guaranteeRows(versions: Versions): [label: string, text: string][] {
  const { neverHalfApplied, neverAnothersDraft, afterCrash } = versionGuarantees(versions);
  return [
    ["never half-applied", neverHalfApplied],
    ["never over another's work", neverAnothersDraft],
    ["after a crash", afterCrash],
  ];
}
