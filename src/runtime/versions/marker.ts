import { randomBytes } from "node:crypto";
import { tryParseJson } from "../values/json.js";
import { textsIn } from "../values/parts.js";

/** What the provider writes on a draft, to know it again in a later run. */
export interface Marker {
  /**
   * A draft is known by its number or, if that was not yet known, a unique name. A clone copies
   * either.
   */
  readonly draft: string;
  readonly source: string;
  /** Flat children that have left the state, and that the activation must still delete. */
  readonly postponed?: readonly string[];
}

/** Among the postponed names, this stands for each child of the source that the draft lacks. */
export const ALL_MISSING = "*";

const MARKER = /^Terraform draft (\S+), cloned from ([^\s,]+)(?:, to delete (.+))?$/s;

export function formatMarker({ draft, source, postponed = [] }: Marker): string {
  const rest = postponed.length > 0 ? `, to delete ${JSON.stringify(postponed)}` : "";
  return `Terraform draft ${draft}, cloned from ${source}${rest}`;
}

export function parseMarker(text: string): Marker | undefined {
  const [, draft, source, rest = "[]"] = MARKER.exec(text) ?? [];
  // An API may cut a long marker short.
  const postponed = textsIn(tryParseJson(rest) ?? ALL_MISSING);
  return draft && source ? { draft, source, postponed } : undefined;
}

/** No other draft has the name, and a later run knows it as the provider's. */
export function uniqueName(): string {
  return `terraform-${randomBytes(6).toString("hex")}`;
}

export function isUniqueName(text: string): boolean {
  return /^terraform-[0-9a-f]{12}$/.test(text);
}
