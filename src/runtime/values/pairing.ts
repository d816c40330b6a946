import type { Leaf } from "./fingerprint.js";
import { holderSearch, indexBy } from "./holders.js";

/** Each left element has the index of its counterpart on the right. */
export type Pairs = readonly (number | undefined)[];

/** A shared value this common says nothing about which two elements belong together. */
const MAX_LOOKALIKES = 8;

/** Two lists are paired one to one, in passes. Each pass takes only what is still free. */
export class Pairing {
  readonly pairs: (number | undefined)[];
  private readonly taken = new Set<number>();
  private readonly closed = new Set<number>();

  constructor(
    leftCount: number,
    private readonly rightCount: number,
  ) {
    this.pairs = Array.from({ length: leftCount }, () => undefined);
  }

  get freeLeft(): number[] {
    return [...this.pairs.keys()].filter((i) => this.pairs[i] === undefined && !this.closed.has(i));
  }

  get freeRight(): number[] {
    return [...Array(this.rightCount).keys()].filter((index) => !this.taken.has(index));
  }

  pair(left: number, right: number): void {
    this.pairs[left] = right;
    this.taken.add(right);
  }

  /** A closed left element stays out of all later passes. */
  close(left: number): void {
    this.closed.add(left);
  }

  byLabel(
    leftLabel: (index: number) => string | undefined,
    rightLabel: (index: number) => string | undefined,
  ): void {
    const lefts = this.freeLeft;
    if (lefts.length === 0) return;
    const rights = indexBy(this.freeRight.reverse(), (index) => [rightLabel(index)]);
    for (const left of lefts) {
      const label = leftLabel(left);
      const right = label === undefined ? undefined : rights.get(label)?.pop();
      if (right !== undefined) this.pair(left, right);
    }
  }

  /**
   * The pass makes as many pairs as `accepts` allows, and asks only where the right has the left's facts.
   * A `movable` left element that has a pair gives it up if it finds another.
   */
  byCover(
    leftFacts: (index: number) => readonly string[],
    rightFacts: (index: number) => readonly string[],
    accepts: (left: number, right: number) => boolean,
    movable: readonly number[],
  ): void {
    const lefts = this.freeLeft;
    if (lefts.length === 0) return;
    const owners = new Map<number, number>();
    for (const left of movable) {
      const right = this.pairs[left];
      if (right !== undefined) owners.set(right, left);
    }
    const search = holderSearch([...this.freeRight, ...owners.keys()], rightFacts);

    // An element that has an owner keeps one, so a run of them is passed only once.
    const starts = new Map<readonly number[], number>();
    const firstFree = (left: number, candidates: readonly number[]): number | undefined => {
      let start = starts.get(candidates) ?? 0;
      while (owners.has(candidates[start] ?? -1)) start++;
      starts.set(candidates, start);
      for (let i = start, right; (right = candidates[i]) !== undefined; i++) {
        if (!owners.has(right) && accepts(left, right)) return right;
      }
      return undefined;
    };

    // A breadth-first search finds moves that end at a free element. What a search has seen
    // without finding one is a dead end for later searches too.
    const wantedBy = new Map<number, readonly [left: number, gives: number | undefined]>();
    const place = (first: number): void => {
      const queue: (readonly [number, number | undefined])[] = [[first, undefined]];
      for (const move of queue) {
        const [left] = move;
        const candidates = search(leftFacts(left));
        let right = firstFree(left, candidates);
        if (right !== undefined) {
          for (let step: typeof move | undefined = move; step && right !== undefined;) {
            owners.set(right, step[0]);
            right = step[1];
            step = wantedBy.get(right ?? -1);
          }
          for (const [, given] of queue) wantedBy.delete(given ?? -1);
          return;
        }
        for (const other of candidates) {
          const owner = owners.get(other);
          if (owner === undefined || wantedBy.has(other) || !accepts(left, other)) continue;
          wantedBy.set(other, move);
          queue.push([owner, other]);
        }
      }
    };
    lefts.forEach(place);
    for (const [right, left] of owners) this.pair(left, right);
  }

  /**
   * An element counts as an edit of another if they agree in half of what can be compared, and in a
   * distinctive value that few others have.
   */
  byLikeness(
    leftLeaves: (index: number) => readonly Leaf[],
    rightLeaves: (index: number) => readonly Leaf[],
    allows: (left: number, right: number, share: number) => boolean,
  ): void {
    const lefts = this.freeLeft;
    if (lefts.length === 0) return;
    const leaves = Array.from({ length: this.rightCount }, (_, index) => rightLeaves(index));
    const facts = leaves.map((ofOne) => new Set(ofOne.map(({ fact }) => fact)));
    const holders = indexBy([...leaves.keys()], (index) => [...(facts[index] ?? [])]);
    const paths = new Set(leaves.flat().map(({ path }) => path));

    const offers = lefts.flatMap((left) => {
      const comparable = leftLeaves(left).filter(({ path }) => paths.has(path));
      const candidates = comparable.flatMap(({ fact, isDistinctive }) => {
        const others = holders.get(fact) ?? [];
        return others.length <= MAX_LOOKALIKES
          ? others.map((right) => ({ right, isDistinctive }))
          : [];
      });
      const scores = new Map<number, number>();
      return candidates.flatMap(({ right, isDistinctive }) => {
        if (this.taken.has(right)) return [];
        const shared =
          scores.get(right) ?? comparable.filter(({ fact }) => facts[right]?.has(fact)).length;
        scores.set(right, shared);
        const share = shared / comparable.length;
        const isAlike = share === 1 || (isDistinctive && share >= 0.5);
        return isAlike && allows(left, right, share) ? [{ left, right, share }] : [];
      });
    });
    for (const { left, right } of offers.sort((a, b) => b.share - a.share)) {
      if (this.pairs[left] === undefined && !this.taken.has(right)) this.pair(left, right);
    }
  }
}

/** These indexes on the right have no counterpart. */
export function unpaired(pairs: Pairs, rightCount: number): number[] {
  const taken = new Set(pairs);
  return [...Array(rightCount).keys()].filter((index) => !taken.has(index));
}

/** The index comes from a pairing, and so may be undefined. */
export function at<T>(list: readonly T[], index: number | undefined): T | undefined {
  return index === undefined ? undefined : list[index];
}
