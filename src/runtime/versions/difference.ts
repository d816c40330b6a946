import { annotationFor, describeMismatch, remedyFor } from "../lifecycle/mismatch-warnings.js";
import type { Mismatch } from "../lifecycle/review.js";
import type { ObjectValue } from "../values/value.js";
import type { ChildEdit } from "./child-edit.js";
import type { KindReader, TypedKind } from "./kinds.js";

/** A difference is one way in which a version is not what the configuration means. */
export interface Difference {
  readonly kind: TypedKind;
  /** The sentence names the child, and shows no value. */
  readonly text: string;
  readonly remedy?: string | undefined;
  /** The repair is missing where no write could put the child right. */
  readonly repair?: ChildEdit | undefined;
}

/** What a configuration means: these children as configured, and all else as in the source. */
export interface Meaning {
  /** Every kind that a version holds. */
  readonly kinds: readonly TypedKind[];
  /** These children are looked for where a kind cannot be listed. */
  known(kind: TypedKind): readonly ObjectValue[];
  /** The result says how the configured children in a version differ from the configuration. */
  unmet(read: KindReader): Promise<Difference[]>;
  /** Where others can edit the source, this reader gives it as it was when it was chosen. */
  readonly source?: KindReader | undefined;
}

/** A real mismatch is more than another spelling of what was sent, which only warns. */
export async function realMismatches(mismatches: readonly Mismatch[]): Promise<Mismatch[]> {
  const annotations = await Promise.all(mismatches.map(annotationFor));
  return mismatches.filter(
    ({ kind }, at) => kind === "removal" || kind === "elements" || annotations[at] === undefined,
  );
}

/** `mismatch` has a path from the child on. */
export async function explain(
  child: string,
  mismatch: Mismatch,
): Promise<Pick<Difference, "text" | "remedy">> {
  return { text: `${child}: ${describeMismatch(mismatch)}`, remedy: await remedyFor(mismatch) };
}
