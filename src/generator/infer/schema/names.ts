import { snakeCase } from "change-case";
import { memoize } from "../../util/memoize.js";

/** Terraform has arguments and blocks of these names in every resource. */
export const RESERVED_NAMES: ReadonlySet<string> = new Set([
  "connection",
  "count",
  "depends_on",
  "for_each",
  "lifecycle",
  "locals",
  "provider",
  "provisioner",
]);

/** Any text has a valid snake_case name. It may be reserved, and two texts may share it. */
export const attributeName = memoize((wire): string => {
  const ascii = wire
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("ß", "ss")
    .replace(/\P{ASCII}/gu, (letter) => `_u${(letter.codePointAt(0) ?? 0).toString(16)}_`)
    .replaceAll("+", "_plus_")
    .replace(/^-(?=\d)/, "minus_")
    // `IPv6` and `userIDs` have no word that starts at the last capital.
    .replace(/(?<=[A-Z])[A-Z](?=v\d)/g, (letter) => letter.toLowerCase())
    .replace(/(?<=[A-Z]{2})s(?![a-z])/g, "S_");
  const name = snakeCase(ascii, { locale: false }) || "field";
  return /^\d/.test(name) ? `_${name}` : name;
});

/** A resource, a data source or an action may have such a name. */
export const BLOCK_NAME = /^[a-z0-9][a-z0-9_]*$/;

/** The first free name of `stem`, `stem_2`, `stem_3` and so on is added to `taken`. */
export function claimName(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
  taken.add(name);
  return name;
}

export interface NameClaim {
  readonly wanted: string;
  /** Of two claims to a name, the lower rank gets it, and then the lower `wire`. */
  readonly rank: number;
  readonly wire: string;
}

/** The names are distinct, and do not depend on the order of the claims. */
export function settleNames<Claim extends NameClaim>(
  claims: readonly Claim[],
  unavailable: ReadonlySet<string>,
): Map<Claim, string> {
  const names = new Map<Claim, string>();
  const used = new Set(unavailable);
  const ordered = claims.toSorted(
    (a, b) => a.rank - b.rank || Number(a.wire > b.wire) - Number(a.wire < b.wire),
  );
  const losers: Claim[] = [];
  for (const claim of ordered) {
    if (used.has(claim.wanted)) losers.push(claim);
    else names.set(claim, claim.wanted);
    used.add(claim.wanted);
  }
  const counts = new Map<string, number>();
  for (const claim of losers) {
    const stem = unavailable.has(claim.wanted) ? `${claim.wanted}_value` : claim.wanted;
    let count = counts.get(stem) ?? 1;
    let name = stem;
    while (used.has(name)) name = `${stem}_${String(++count)}`;
    counts.set(stem, count);
    used.add(name);
    names.set(claim, name);
  }
  return names;
}

const VOLATILE = new RegExp(
  "(^|_)(e_?tag|revision|serial|generation|mtime|(resource|lock|row)_version|" +
    "(updated|modified|edited|changed|modification)(_(at|on|by|date|time|timestamp))?|" +
    "(update|modify)_(at|date|time)|last_?(update|modified|change))$|^version$",
);

export function soundsVolatile(name: string): boolean {
  return VOLATILE.test(name);
}
