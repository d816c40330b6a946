import { isDeepStrictEqual } from "node:util";
import type { ResourceDefinition } from "../../definition/provider.js";
import { recordText } from "../compatibility/record-text.js";
import type { BlockRecord } from "../compatibility/record.js";
import { matchAttributes } from "./match-attributes.js";
import { hasWord, wordsOf } from "./words.js";

export interface ResourceMatch {
  readonly name: string;
  readonly resource: ResourceDefinition;
  readonly old: BlockRecord;
  /** The old provider may have one resource under several names, such as `role` and `role_v1`. */
  readonly oldNames: readonly string[];
  readonly doubt?: string | undefined;
}

/** A word that this share of the old names has, such as `backend`, tells no resource from another. */
const COMMON_SHARE = 0.15;
/** Ours must have this share of an old resource's arguments, by how well the names agree. */
const NEEDED = { alike: 0.3, overlapping: 0.8, unrelated: 0.9 };

const nameWords = (name: string): string[] => wordsOf(name).filter((word) => !/^v\d/.test(word));

/** Resources are paired by their names, paths and attributes. `old` has names without the prefix. */
export function matchResources(
  old: readonly BlockRecord[],
  ours: Readonly<Record<string, ResourceDefinition>>,
): ResourceMatch[] {
  const counts = new Map<string, number>();
  for (const word of old.flatMap(({ name }) => nameWords(name)))
    counts.set(word, (counts.get(word) ?? 0) + 1);
  const isCommon = (word: string): boolean =>
    (counts.get(word) ?? 0) >= Math.max(COMMON_SHARE * old.length, 5);

  const scored = Object.entries(ours).flatMap(([name, resource]) => {
    const words = nameWords(name);
    const context = [...words, ...wordsOf(resource.operations.read.path)];
    return old.flatMap((record) => {
      const theirs = nameWords(record.name);
      const shared = words.filter((word) => hasWord(theirs, word)).length / words.length;
      const isSame = theirs.join() === words.join();
      const isExplained =
        shared > 0 && theirs.every((word) => hasWord(context, word) || isCommon(word));
      const { share, count, hasRequired } = argumentsShared(record, resource);
      const needed = isExplained
        ? NEEDED.alike
        : shared > 0
          ? NEEDED.overlapping
          : NEEDED.unrelated;
      const isLikely = hasRequired && share >= needed && (isExplained || count >= 3);
      if (!isSame && !isLikely) return [];
      const score =
        2 * Number(isSame) +
        Number(record.name === name) / 10 +
        Number(isExplained) +
        shared +
        share;
      const isSure = isSame && hasRequired && share >= NEEDED.alike;
      const doubt = isSure
        ? undefined
        : `${record.name} is taken for ${name}, which has ${String(Math.round(100 * share))}% of its arguments`;
      return [{ name, resource, old: record, score, doubt }];
    });
  });

  const matches: ResourceMatch[] = [];
  for (const { score, ...match } of scored.sort((left, right) => right.score - left.score)) {
    const isFree = (oldName: string): boolean =>
      !matches.some(({ oldNames }) => oldNames.includes(oldName));
    if (!isFree(match.old.name) || matches.some(({ name }) => name === match.name)) continue;
    const twins = old.filter((one) => isFree(one.name) && isTwin(one, match.old));
    matches.push({ ...match, oldNames: twins.map(({ name }) => name) });
  }
  return matches.sort((left, right) => (left.name < right.name ? -1 : 1));
}

function argumentsShared(
  { attributes }: BlockRecord,
  resource: ResourceDefinition,
): { readonly share: number; readonly count: number; readonly hasRequired: boolean } {
  const inputs = new Map(
    [...attributes].filter(
      ([name, { mode }]) => mode !== "computed" && name !== "id" && name !== "timeouts",
    ),
  );
  const matched = matchAttributes(inputs, resource.attributes, true).map(({ oldName }) => oldName);
  const hasRequired = [...inputs].every(
    ([name, { mode }]) => mode !== "required" || matched.includes(name),
  );
  return { share: matched.length / Math.max(inputs.size, 1), count: matched.length, hasRequired };
}

function isTwin(left: BlockRecord, right: BlockRecord): boolean {
  const outline = (one: BlockRecord): string => recordText({ blocks: [{ ...one, name: "" }] });
  return (
    isDeepStrictEqual(nameWords(left.name), nameWords(right.name)) &&
    outline(left) === outline(right)
  );
}
