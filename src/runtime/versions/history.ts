import { Decimal } from "../values/decimal.js";
import type { Marker } from "./marker.js";

export interface Version {
  readonly number: string;
  readonly active: boolean;
  readonly locked: boolean;
  readonly marker: Marker | undefined;
}

/** Versions that are no numbers compare as equal, and so keep the API's order. */
export function compareVersions(left: string, right: string): number {
  const [a, b] = [Decimal.parse(left), Decimal.parse(right)];
  return a && b ? a.compare(b) : 0;
}

/** A parent's versions at one moment. */
export class VersionHistory {
  /** Oldest first. */
  readonly versions: readonly Version[];

  constructor(versions: readonly Version[]) {
    this.versions = versions.toSorted((a, b) => compareVersions(a.number, b.number));
  }

  get active(): string | undefined {
    return this.versions.findLast(({ active }) => active)?.number;
  }

  /** The active version, or else the last one that was. Unlike a draft, nobody is editing it. */
  get lastLive(): string | undefined {
    return this.active ?? this.versions.findLast(({ locked }) => locked)?.number;
  }

  /** What the next clone copies. */
  get source(): string | undefined {
    return this.lastLive ?? this.versions.at(-1)?.number;
  }

  /** The draft that an earlier run left, if it builds on what is live and nothing overtook it. */
  get adoptable(): Marker | undefined {
    const { lastLive } = this;
    const newestLive = this.versions.findLastIndex(({ active, locked }) => active || locked);
    return this.versions
      .slice(newestLive + 1)
      .findLast(
        ({ number, marker }) =>
          marker?.draft === number && (lastLive ?? marker.source) === marker.source,
      )?.marker;
  }

  /** The versions that have never been live, whoever made them. */
  get drafts(): Version[] {
    return this.versions.filter(({ active, locked }) => !active && !locked);
  }

  has(number: string): boolean {
    return this.versions.some((version) => version.number === number);
  }

  isDraft(number: string): boolean {
    return this.drafts.some((draft) => draft.number === number);
  }
}
