import { nameClash } from "../../diagnostics/resource-codes.js";
import { groupBy } from "../../util/group-by.js";
import { placeAt } from "../errors.js";
import { isParameter, pathParameters } from "../operations/path-template.js";
import { attributeName, claimName } from "../schema/index.js";
import { operationsOf, type ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { singular, snakeWords } from "./resource-name.js";
import type { MappingOutcome } from "./select.js";

/** Of the resources that want one name, one keeps it, and the others add what their paths add. */
export function withoutClashes(
  context: SpecContext,
  inferred: readonly MappingOutcome[],
  authored: readonly MappingOutcome[],
): MappingOutcome[] {
  const mappings = inferred.flatMap((each) => (each.kind === "mapped" ? [each.mapping] : []));
  const stated = new Map(
    authored.flatMap((each) => (each.kind === "mapped" ? [[each.name, each.mapping]] : [])),
  );
  const used = new Set([...inferred, ...authored].map(({ name }) => name));
  const settled = [...groupBy(mappings, ({ candidate }) => [candidate.name])].flatMap(
    ([name, rivals]) => {
      const ranked = rivals.toSorted(byClaim(context, name));
      const keeper = stated.get(name) ?? ranked[0];
      return ranked.map((mapping): MappingOutcome => {
        if (!keeper || mapping === keeper) return { kind: "mapped", name, mapping };
        const wanted = namesApart(mapping.candidate, keeper.candidate);
        const other = claimName(wanted.find((each) => !used.has(each)) ?? wanted[0] ?? name, used);
        return renamed(context, mapping, other);
      });
    },
  );
  return [...inferred.filter(({ kind }) => kind === "left-out"), ...settled];
}

function renamed({ reader }: SpecContext, mapping: ResourceMapping, name: string): MappingOutcome {
  const { name: wanted, read, guesses } = mapping.candidate;
  const guess = {
    about: ["operations", "read"],
    text: `Another resource is named "${wanted}", so this one is named after its path.`,
    doubt: { kind: "name", resource: name, entry: { read: read.source } },
  } as const;
  const note = nameClash({ wanted, name, read: read.source }, placeAt(reader, read.pointer));
  const candidate = { ...mapping.candidate, name, guesses: [...guesses, guess] };
  return { kind: "mapped", name, mapping: { ...mapping, candidate }, diagnostics: [note] };
}

/** The one that the schema record shows comes first, then the fullest, then the shortest path. */
function byClaim(
  { recorded }: SpecContext,
  name: string,
): (a: ResourceMapping, b: ResourceMapping) => number {
  const known = recorded?.get(name);
  const likeness = ({ object, bindings }: ResourceMapping): number => {
    if (!known) return 0;
    const inputs = [...bindings.byUse].filter(([, { kind }]) => kind === "input");
    const wires = [...object.all.keys(), ...inputs.map(([use]) => use.parameter.name)];
    const names = new Set(wires.map(attributeName));
    const shared = [...names].filter((each) => known.has(each)).length;
    return shared / (names.size + known.size - shared);
  };
  const claims = (mapping: ResourceMapping): number[] => {
    const { candidate } = mapping;
    const roles = [candidate.create, candidate.delete, candidate.update].filter(Boolean);
    return [
      likeness(mapping),
      -Number(operationsOf(candidate).some(({ deprecated }) => deprecated)),
      roles.length + Number(!candidate.listed),
      -candidate.item.segments.length,
    ];
  };
  return (a, b) => {
    const [first, second] = [claims(a), claims(b)];
    const order = second.map((claim, at) => claim - (first[at] ?? 0)).find((each) => each !== 0);
    return order ?? (a.candidate.read.source < b.candidate.read.source ? -1 : 1);
  };
}

/** Each name says how a path differs from the keeper's. The best comes first. */
function namesApart({ name, item }: ResourceCandidate, keeper: ResourceCandidate): string[] {
  const isNew = (word: string): boolean => !`_${name}_`.includes(`_${singular(word)}_`);
  const wordsOf = (texts: readonly string[]): string[] => [
    ...new Set(texts.flatMap((text) => snakeWords(text).split("_")).filter(isNew)),
  ];
  const literals = (of: ResourceCandidate["item"]): string[] =>
    of.segments.filter((each) => !isParameter(each)).map(({ text }) => text);
  const parameters = (of: ResourceCandidate["item"]): string[] =>
    pathParameters(of).map((each) => each.name);
  const own = (of: typeof literals): string[] =>
    wordsOf(of(item).filter((text) => !of(keeper.item).includes(text)));
  const isItem = isParameter(item.segments.at(-1));
  const isKeeperItem = isParameter(keeper.item.segments.at(-1));
  const kind = isItem === isKeeperItem ? [] : wordsOf([isItem ? "item" : "settings"]);
  const by = (words: readonly string[]): string[] => (words.length > 0 ? ["by", ...words] : []);
  const isNested = literals(item).length > literals(keeper.item).length;
  const endings = [
    own(literals),
    kind,
    [...own(literals), ...kind],
    isNested ? ["child"] : [],
    by(own(parameters)),
    [...own(literals), ...by(wordsOf(parameters(item)))],
    ["other"],
  ];
  return endings.filter(({ length }) => length > 0).map((words) => [name, ...words].join("_"));
}
