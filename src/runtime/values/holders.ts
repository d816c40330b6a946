/** A list this short is searched through. */
const FEW = 8;

export function indexBy(
  indexes: readonly number[],
  labelsOf: (index: number) => readonly (string | undefined)[],
): Map<string, number[]> {
  const byLabel = new Map<string, number[]>();
  for (const index of indexes) {
    for (const label of new Set(labelsOf(index))) {
      if (label === undefined) continue;
      const others = byLabel.get(label);
      if (others) others.push(index);
      else byLabel.set(label, [index]);
    }
  }
  return byLabel;
}

/**
 * The search finds the few elements that may hold all of some facts. It narrows by the rarest fact
 * again and again, so it is quick also where only a combination of common facts is rare.
 */
export function holderSearch(
  indexes: readonly number[],
  factsOf: (index: number) => readonly string[],
): (facts: readonly string[]) => readonly number[] {
  const held = new Map(indexes.map((index) => [index, factsOf(index)]));
  const tables = new Map<readonly number[], Map<string, number[]>>();
  const narrow = (among: readonly number[], facts: readonly string[]): readonly number[] => {
    const table = tables.get(among) ?? indexBy(among, (index) => held.get(index) ?? []);
    tables.set(among, table);
    const rarest = facts
      .map((fact): readonly number[] => table.get(fact) ?? [])
      .reduce((fewest, other) => (other.length < fewest.length ? other : fewest), among);
    return rarest === among || rarest.length <= FEW ? rarest : narrow(rarest, facts);
  };
  return (facts) => narrow(indexes, facts);
}
