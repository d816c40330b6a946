import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import {
  danglingRef,
  nameClash,
  resourceLeftOut,
  unknownResource,
  unusableResource,
} from "../../diagnostics/resource-codes.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt, attempt } from "../errors.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { child, type SchemaRef, claimName } from "../schema/index.js";
import { candidatesOf, operationsOf, statedOperation, type ResourceEntry } from "./candidate.js";
import type { SpecContext, SkipReason } from "./context.js";
import type { PathFamily } from "./families.js";
import { mapResource, type ResourceMapping } from "./mapping.js";
import type { RootOptions } from "./options.js";
import { resourceName } from "./resource-name.js";

export type MappingOutcome =
  | { readonly kind: "mapped"; readonly name: string; readonly mapping: ResourceMapping }
  | {
      readonly kind: "left-out";
      readonly name: string;
      readonly operations: readonly SpecOperation[];
      readonly reason: string;
      readonly diagnostics: readonly Diagnostic[];
    };

/** This joins the families with the author's entries, which `ref` holds. */
export function selectResources(
  context: SpecContext,
  stated: NonNullable<RootOptions["resources"]>,
  ref: SchemaRef,
  families: readonly PathFamily[],
): MappingOutcome[] {
  const unclaimed = new Set(families.filter(({ creators }) => creators.length > 0));
  const entries = Object.entries(stated).map(([name, options]) => ({
    name,
    options,
    ref: child(ref, name),
  }));
  // An entry with a read operation may free a name, so those come first.
  const hasRead = ({ options }: (typeof entries)[number]): number =>
    Number(options && !!options.read);
  const authored = entries
    .sort((a, b) => hasRead(b) - hasRead(a))
    .flatMap(({ name, options, ref }): MappingOutcome[] =>
      attempt(
        () => {
          const entry = { name, options: options || {}, ref };
          const claimed = claim(context, entry, families, unclaimed);
          for (const family of claimed) unclaimed.delete(family);
          if (!options) return claimed.map((family) => declined(family));
          return [outcomeOf(context, soleFamily(context, entry, claimed), entry)];
        },
        (diagnostics): MappingOutcome[] => [
          { kind: "left-out", name, operations: [], reason: "", diagnostics },
        ],
      ),
    );
  const inferred = [...unclaimed].map((family) => outcomeOf(context, family));
  return [...authored, ...withoutClashes(context, inferred, authored)];
}

function claim(
  context: SpecContext,
  entry: ResourceEntry,
  families: readonly PathFamily[],
  unclaimed: ReadonlySet<PathFamily>,
): PathFamily[] {
  const read = statedOperation(context, entry, "read");
  if (read) {
    const [own, ...listed] = families.filter((family) => family.read === read);
    const isSingleton = own !== undefined && own.creators.length > 0;
    const family = isSingleton ? own : (listed[0] ?? own);
    const item = read.template;
    return [
      family ?? { name: resourceName(item), item, read, listed: false, creators: [], updates: [] },
    ];
  }
  const { name } = entry;
  const named = [...unclaimed].filter((family) => family.name === name);
  if (named.length > 0) return named;
  const names = [...unclaimed].map((family) => family.name);
  const nearest = nearestWord(name, names);
  const place = placeAt(context.reader, entry.ref.pointer);
  throw new DiagnosticError([unknownResource({ name, nearest }, place)]);
}

function soleFamily(
  { reader }: SpecContext,
  { name, ref }: ResourceEntry,
  claimed: readonly PathFamily[],
): PathFamily {
  const [family, ...others] = claimed;
  if (family && others.length === 0) return family;
  const reason = `it could be read by ${claimed.map(({ read }) => read.source).join(" or ")}`;
  const remedy = "Give its read operation.";
  throw new DiagnosticError([
    unusableResource({ name, reason, remedy }, placeAt(reader, ref.pointer)),
  ]);
}

function declined({ name, creators, updates, delete: remove }: PathFamily): MappingOutcome {
  const all = [creators[0]?.operation, ...updates, remove];
  const operations = all.filter((operation) => operation !== undefined);
  const reason = `x-terraform leaves out "${name}"`;
  return { kind: "left-out", name, operations, reason, diagnostics: [] };
}

function outcomeOf(
  context: SpecContext,
  family: PathFamily,
  entry?: ResourceEntry,
): MappingOutcome {
  const [best, ...others] = candidatesOf(context, family, entry);
  if (!best) throw new Error(`${family.read.source} has no candidate`);
  const { name } = best;
  const mapping = mapResource(context, best, others);
  if (mapping.kind === "mapping") return { kind: "mapped", name, mapping };
  return {
    kind: "left-out",
    name,
    operations: operationsOf(best),
    reason: `"${name}" is left out: ${mapping.reason}`,
    // Without a GET of its own it was a long shot, and `unusedOperations` says enough.
    diagnostics:
      family.listed && !entry && !mapping.dangling
        ? []
        : [reportSkip(context, name || family.read.source, mapping, best.ref, entry !== undefined)],
  };
}

function reportSkip(
  { reader }: SpecContext,
  name: string,
  gap: SkipReason,
  ref: SchemaRef,
  asked: boolean,
): Diagnostic {
  if (gap.dangling) {
    const { target, pointer } = gap.dangling;
    return danglingRef({ name, target, leftOut: true }, placeAt(reader, pointer));
  }
  return (asked ? unusableResource : resourceLeftOut)(
    { name, ...gap },
    placeAt(reader, ref.pointer),
  );
}

/** An inferred resource loses a name that any other has. One that the author named keeps it. */
function withoutClashes(
  { reader }: SpecContext,
  inferred: readonly MappingOutcome[],
  authored: readonly MappingOutcome[],
): MappingOutcome[] {
  const planned = inferred.flatMap((outcome) =>
    outcome.kind === "mapped" ? [outcome.mapping] : [],
  );
  const byName = groupBy(planned, ({ candidate }) => [candidate.name]);
  const stated = new Set(authored.filter(({ kind }) => kind === "mapped").map(({ name }) => name));
  const used = new Set([...inferred, ...authored].map(({ name }) => name));
  const settled = [...byName].flatMap(([name, mappings]): MappingOutcome[] => {
    const [first] = mappings;
    if (!first) return [];
    if (mappings.length === 1 && !stated.has(name))
      return [{ kind: "mapped", name, mapping: first }];
    const proposals = mappings.map(({ candidate }) => {
      const stem = `${name}_${isParameter(candidate.item.segments.at(-1)) ? "item" : "settings"}`;
      return { name: claimName(stem, used), read: candidate.read.source };
    });
    return [
      {
        kind: "left-out",
        name,
        operations: mappings.flatMap(({ candidate }) => operationsOf(candidate)),
        reason: `more than one resource would be named "${name}"`,
        diagnostics: [
          nameClash({ name, proposals }, placeAt(reader, first.candidate.read.pointer)),
        ],
      },
    ];
  });
  return [...inferred.filter(({ kind }) => kind === "left-out"), ...settled];
}
