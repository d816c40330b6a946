import type { Decision } from "../../../definition/explanations.js";
import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import {
  danglingRef,
  resourceLeftOut,
  unknownResource,
  unusableResource,
} from "../../diagnostics/resource-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt, attempt } from "../errors.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { BLOCK_NAME, child, type SchemaRef } from "../schema/index.js";
import { candidatesOf, operationsOf, statedOperation, type ResourceEntry } from "./candidate.js";
import type { SpecContext, SkipReason } from "./context.js";
import type { PathFamily } from "./families.js";
import { mapResource, type ResourceMapping } from "./mapping.js";
import { withoutClashes } from "./name-clashes.js";
import type { RootOptions } from "./options.js";
import { pathName, resourceName } from "./resource-name.js";

export type MappingOutcome =
  | {
      readonly kind: "mapped";
      readonly name: string;
      readonly mapping: ResourceMapping;
      readonly diagnostics?: readonly Diagnostic[];
    }
  | {
      readonly kind: "left-out";
      readonly name: string;
      readonly operations: readonly SpecOperation[];
      readonly reason: string;
      readonly diagnostics: readonly Diagnostic[];
      readonly decision?: Decision | undefined;
    };

/** The families are joined with the author's entries, which `ref` holds. */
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
      family ?? {
        name: resourceName(item, context.reader.edition),
        item,
        read,
        listed: false,
        creators: [],
        updates: [],
      },
    ];
  }
  const { name } = entry;
  const named = [...unclaimed].filter((family) => family.name === name);
  // An entry may spell out the words that the name leaves out as repeats.
  const spelt = [...unclaimed].filter(({ item }) => pathName(item) === name);
  if (named.length + spelt.length > 0)
    return spelt.length === 1 || named.length === 0 ? spelt : named;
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
  // Without a GET of its own it was a long shot, and `unusedOperations` says enough.
  const isLongShot = family.listed && !entry && !mapping.dangling;
  const decision: Decision = {
    kind: "left-out",
    resource: name,
    text: `It is left out: ${mapping.reason}. ${mapping.remedy}${mapping.entry ? "" : " These lines only accept the gap."}`,
    entry: mapping.entry ? { read: best.read.source, ...mapping.entry } : false,
  };
  return {
    kind: "left-out",
    name,
    decision: isLongShot || entry || !BLOCK_NAME.test(name) ? undefined : decision,
    operations: operationsOf(best),
    reason: `"${name}" is left out: ${mapping.reason}`,
    diagnostics: isLongShot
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
