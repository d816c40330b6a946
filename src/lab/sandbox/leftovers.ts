/** A run made or changed this object, and did not take it away. */
export interface Leftover {
  readonly resource: string;
  /** The id is the import id or, where that is unknown, what else tells the object. */
  readonly id: string;
  readonly reason: string;
  /** The author agreed to it: a singleton, or a resource with no delete. */
  readonly isExpected?: boolean;
}

/** The text is empty when nothing is left. */
export function renderLeftovers(leftovers: readonly Leftover[]): string {
  if (leftovers.length === 0) return "";
  const rows = leftovers.map(({ resource, id, reason }) => `  ${resource} ${id}: ${reason}\n`);
  return `Left on the server:\n${rows.join("")}`;
}
