import { Decimal } from "../values/decimal.js";
import type { Json } from "../values/json.js";
import { isUniqueName, type Marker } from "./marker.js";

export interface Version {
  readonly number: string;
  /** The version is live in the default environment. */
  readonly active: boolean;
  /** The version is live in these environments, where the API has any. */
  readonly activeIn?: readonly string[];
  readonly pending?: boolean;
  /** The flag is undefined where the API does not say which versions have been live. */
  readonly locked: boolean | undefined;
  readonly marker: Marker | undefined;
}

/** An API that is asked for its live version answers with this. */
export interface LiveVersion {
  readonly number: string | undefined;
  readonly reply: Json | undefined;
  /** The ids of drafts have nothing to do with those of versions. */
  readonly isApart: boolean;
}

/** Versions that are no numbers compare as equal, and so keep the API's order. */
export function compareVersions(left: string, right: string): number {
  const [a, b] = [Decimal.parse(left), Decimal.parse(right)];
  return a && b ? a.compare(b) : 0;
}

function isOrWasLive({ active, activeIn = [], locked }: Version): boolean {
  return active || activeIn.length > 0 || locked === true;
}

function isStaged({ active, activeIn = [] }: Version): boolean {
  return !active && activeIn.length > 0;
}

/** A parent's versions at one moment. */
export class VersionHistory {
  /** Oldest first. */
  readonly versions: readonly Version[];

  /** @param remembered The state knows this one as the last that was active. */
  constructor(
    versions: readonly Version[],
    readonly live?: LiveVersion,
    private readonly remembered?: string,
  ) {
    this.versions = versions.toSorted((a, b) => compareVersions(a.number, b.number));
  }

  get active(): string | undefined {
    return this.live ? this.live.number : this.versions.findLast(({ active }) => active)?.number;
  }

  /** Without an environment, the result is `active`. */
  activeIn(environment: string | undefined): string | undefined {
    if (environment === undefined) return this.active;
    return this.versions.findLast(({ activeIn }) => activeIn?.includes(environment))?.number;
  }

  get pending(): string | undefined {
    return this.versions.findLast(({ pending }) => pending)?.number;
  }

  /**
   * The result is the active version, or else the last one that was. Unlike a draft, nobody is
   * editing it.
   */
  get lastLive(): string | undefined {
    if (this.live || this.active !== undefined) return this.active;
    if (this.remembered !== undefined && this.has(this.remembered)) return this.remembered;
    return this.versions.findLast((one) => isOrWasLive(one) && !isStaged(one))?.number;
  }

  /** What the next clone copies. With none known as live, the provider keeps to its first choice. */
  get source(): string | undefined {
    if (this.live || this.lastLive !== undefined) return this.lastLive;
    const own = this.versions.findLast((one) => this.isOurs(one));
    const others = this.versions.filter((one) => !this.isOurs(one));
    const chosen = own && others.find(({ number }) => this.descends(own.number, number));
    return (chosen ?? others.findLast((one) => !isStaged(one)) ?? others.at(-1))?.number;
  }

  /** The next number is the highest, plus one. */
  get next(): string {
    const numbers = [...this.versions.map(({ number }) => number), this.active ?? "0"];
    const whole = numbers.filter((text) => /^\d+$/.test(text)).map(BigInt);
    return String(whole.reduce((a, b) => (a > b ? a : b), 0n) + 1n);
  }

  /**
   * Drafts are the versions that have never been live, whoever made them. Where the API does not
   * say which have, they are those after the live one.
   */
  get drafts(): Version[] {
    const active = this.live?.isApart ? undefined : this.active;
    const isPast = ({ number, locked }: Version): boolean =>
      number === active ||
      (locked === undefined && active !== undefined && compareVersions(number, active) < 0);
    return this.versions.filter(
      (one) =>
        !isOrWasLive(one) && !one.pending && !isPast(one) && (!this.live || this.isOurs(one)),
    );
  }

  /** The provider made these drafts, and no staged version descends from them. */
  get ownDrafts(): Version[] {
    const staged = this.versions.filter(({ activeIn = [] }) => activeIn.length > 0);
    return this.drafts.filter(
      (one) => this.isOurs(one) && !staged.some(({ number }) => this.descends(number, one.number)),
    );
  }

  /**
   * A stale draft is one of the provider's that can be deleted. Where the API does not say which versions have been live, one
   * that was rolled back looks like a draft, so only those after `highestLive` count.
   */
  staleDrafts(highestLive: string | undefined): Version[] {
    const isLater = (number: string): boolean =>
      highestLive !== undefined && compareVersions(number, highestLive) > 0;
    return this.ownDrafts.filter(
      ({ number, locked }) => this.live !== undefined || locked !== undefined || isLater(number),
    );
  }

  /** The provider's unfinished drafts came after the last version that it put live. */
  get unfinished(): Version[] {
    const drafts = new Set(this.drafts);
    const ours = this.versions.filter((one) => this.isOurs(one));
    return ours.slice(ours.findLastIndex((one) => !drafts.has(one)) + 1);
  }

  /** A clone copies the marker, so of the versions with one marker only the first is ours. */
  isOurs({ number, marker }: Version): boolean {
    if (isUniqueName(number) || marker?.draft === number) return true;
    if (!marker || !isUniqueName(marker.draft)) return false;
    return this.versions.find((one) => one.marker?.draft === marker.draft)?.number === number;
  }

  /** A version descends from `base` if the provider made it from that, in any number of steps. */
  descends(number: string, base: string): boolean {
    let at = number;
    for (const version of this.versions.toReversed()) {
      if (at !== base && version.number === at && this.isOurs(version))
        at = version.marker?.source ?? "";
    }
    return at === base;
  }

  has(number: string): boolean {
    return this.versions.some((version) => version.number === number);
  }

  isDraft(number: string): boolean {
    return this.drafts.some((draft) => draft.number === number);
  }

  /**
   * A version is abandoned if what was written to it is missing from the one that the next clone
   * copies.
   */
  isAbandoned(number: string): boolean {
    return number !== this.source && this.isDraft(number);
  }
}
