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
import { child, type SchemaRef } from "../schema/index.js";
import { claimName } from "../schema/names.js";
import type { Context, Gap } from "./context.js";
import { draftsOf, operationsOf, statedOperation, type Entry } from "./draft.js";
import type { Family } from "./families.js";
import type { RootOptions } from "./options.js";
import { planResource, type Plan } from "./plan.js";
import { resourceName } from "./resource-name.js";

/** What became of one family or entry. */
export type Outcome =
  | { readonly kind: "planned"; readonly name: string; readonly plan: Plan }
  | {
      readonly kind: "left-out";
      readonly name: string;
      readonly operations: readonly SpecOperation[];
      readonly reason: string;
      readonly diagnostics: readonly Diagnostic[];
    };

/** Joins the families with the author's entries, which `ref` holds. */
export function selectResources(
  context: Context,
  stated: NonNullable<RootOptions["resources"]>,
  ref: SchemaRef,
  families: readonly Family[],
): Outcome[] {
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
    .flatMap(({ name, options, ref }): Outcome[] => {
      return attempt(
        () => {
          const entry = { name, options: options || {}, ref };
          const claimed = claim(context, entry, families, unclaimed);
          for (const family of claimed) unclaimed.delete(family);
          if (!options) return claimed.map((family) => declined(family));
          return [outcomeOf(context, soleFamily(context, entry, claimed), entry)];
        },
        (diagnostics): Outcome[] => [
          { kind: "left-out", name, operations: [], reason: "", diagnostics },
        ],
      );
    });
  const inferred = [...unclaimed].map((family) => outcomeOf(context, family));
  return [...authored, ...withoutClashes(context, inferred, authored)];
}

function claim(
  context: Context,
  entry: Entry,
  families: readonly Family[],
  unclaimed: ReadonlySet<Family>,
): Family[] {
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

function soleFamily({ reader }: Context, { name, ref }: Entry, claimed: readonly Family[]): Family {
  const [family, ...others] = claimed;
  if (family && others.length === 0) return family;
  const reason = `it could be read by ${claimed.map(({ read }) => read.source).join(" or ")}`;
  const remedy = "Give its read operation.";
  throw new DiagnosticError([
    unusableResource({ name, reason, remedy }, placeAt(reader, ref.pointer)),
  ]);
}

function declined({ name, creators, updates, delete: remove }: Family): Outcome {
  const all = [creators[0]?.operation, ...updates, remove];
  const operations = all.filter((operation) => operation !== undefined);
  const reason = `x-terraform leaves out "${name}"`;
  return { kind: "left-out", name, operations, reason, diagnostics: [] };
}

function outcomeOf(context: Context, family: Family, entry?: Entry): Outcome {
  const [best, ...others] = draftsOf(context, family, entry);
  if (!best) throw new Error(`${family.read.source} has no draft`);
  const { name } = best;
  const plan = planResource(context, best, others);
  if (plan.kind === "plan") return { kind: "planned", name, plan };
  return {
    kind: "left-out",
    name,
    operations: operationsOf(best),
    reason: `"${name}" is left out: ${plan.reason}`,
    // Without a GET of its own it was a long shot, and `unusedOperations` says enough.
    diagnostics:
      family.listed && !entry && !plan.dangling
        ? []
        : [reportGap(context, name || family.read.source, plan, best.ref, entry !== undefined)],
  };
}

function reportGap(
  { reader }: Context,
  name: string,
  gap: Gap,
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
  { reader }: Context,
  inferred: readonly Outcome[],
  authored: readonly Outcome[],
): Outcome[] {
  const planned = inferred.flatMap((outcome) => (outcome.kind === "planned" ? [outcome.plan] : []));
  const byName = groupBy(planned, ({ draft }) => [draft.name]);
  const stated = new Set(authored.filter(({ kind }) => kind === "planned").map(({ name }) => name));
  const used = new Set([...inferred, ...authored].map(({ name }) => name));
  const settled = [...byName].flatMap(([name, plans]): Outcome[] => {
    const [first] = plans;
    if (!first) return [];
    if (plans.length === 1 && !stated.has(name)) return [{ kind: "planned", name, plan: first }];
    const proposals = plans.map(({ draft }) => {
      const stem = `${name}_${isParameter(draft.item.segments.at(-1)) ? "item" : "settings"}`;
      return { name: claimName(stem, used), read: draft.read.source };
    });
    return [
      {
        kind: "left-out",
        name,
        operations: plans.flatMap(({ draft }) => operationsOf(draft)),
        reason: `more than one resource would be named "${name}"`,
        diagnostics: [nameClash({ name, proposals }, placeAt(reader, first.draft.read.pointer))],
      },
    ];
  });
  return [...inferred.filter(({ kind }) => kind === "left-out"), ...settled];
}
