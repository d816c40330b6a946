import {
  dataSourceNameClash,
  unknownDataSource,
  unusableDataSource,
} from "../../diagnostics/data-source-codes.js";
import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt, collecting, operationNamed } from "../errors.js";
import { collectionOf, isParameter } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Context } from "../resources/context.js";
import type { Plan } from "../resources/plan.js";
import { resourceName } from "../resources/resource-name.js";
import { child, type SchemaRef } from "../schema/index.js";
import { BLOCK_NAME, claimName } from "../schema/names.js";
import { nothingAt } from "../schema/schema-ref.js";
import type { DataSourceEntries, DataSourceOptions } from "./options.js";
import { findList } from "./reply.js";

/** A data source that has its name and its operation. */
export interface Choice {
  readonly name: string;
  readonly read: SpecOperation;
  /** The resource whose objects it reads, one or many. */
  readonly owner?: { readonly plan: Plan; readonly many: boolean };
  /** Absent for one that is only inferred. */
  readonly options?: DataSourceOptions;
  /** Where the options are written. */
  readonly ref: SchemaRef;
}

export interface Selection {
  readonly choices: readonly Choice[];
  /** Each with the resources that it is about. */
  readonly clashes: readonly { diagnostic: Diagnostic; resources: readonly string[] }[];
  readonly errors: readonly Diagnostic[];
}

/** Joins the resources' data sources with the author's entries, which `ref` holds. */
export function selectDataSources(
  context: Context,
  plans: readonly Plan[],
  entries: DataSourceEntries,
  ref: SchemaRef,
  keepsInferred: boolean,
): Selection {
  const all = withoutTwins(plans.flatMap((plan) => inferredFor(context, plan)));
  const unclaimed = new Set(all);
  const errors: Diagnostic[] = [];
  // An entry with a read operation may free a name, so those come first.
  const stated = Object.entries(entries)
    .sort(([, a], [, b]) => Number(!readText(a)) - Number(!readText(b)))
    .flatMap(([name, options]) =>
      collecting(errors, () => {
        const entry = { name, ref: child(ref, name) };
        const text = readText(options);
        const claimed =
          text === undefined
            ? named(context, entry, [...unclaimed], options === false)
            : [reading(context, entry, text, all, options || {})];
        for (const choice of claimed) unclaimed.delete(choice);
        return options ? claimed.map((choice) => ({ ...choice, ...entry, options })) : [];
      }),
    );
  return { ...settleNames(context, keepsInferred ? [...unclaimed] : [], stated), errors };
}

function readText(options: DataSourceOptions | false): string | undefined {
  if (!options) return undefined;
  return typeof options.read === "string" ? options.read : options.read?.operation;
}

function inferredFor(context: Context, plan: Plan): Choice[] {
  const { name, read, item } = plan.draft;
  const choice = (title: string, operation: SpecOperation, many: boolean): Choice => ({
    name: title,
    read: operation,
    owner: { plan, many },
    ref: nothingAt(operation),
  });
  const list = listOf(context, plan);
  if (!list) return [choice(name, read, false)];
  const plural = resourceName(list.template) || name;
  const isEqual = plural === name || plural === resourceName(item);
  return [choice(name, read, false), choice(isEqual ? `${plural}_list` : plural, list, true)];
}

/** The GET on the object's collection, or else on the path where it is created. */
function listOf({ operations, reader }: Context, { draft }: Plan): SpecOperation | undefined {
  if (draft.listed) return draft.read;
  const { item, create } = draft;
  if (!isParameter(item.segments.at(-1))) return undefined;
  const paths = [collectionOf(item), ...(create ? [create.template.segments] : [])];
  return paths
    .filter((segments) => !isParameter(segments.at(-1)))
    .flatMap((path) => operations.at("GET", path, item.variant) ?? operations.at("GET", path) ?? [])
    .find((get) => !get.unreadableReply && !get.danglingReply && findList(reader, get, true));
}

/** A list that several resources share belongs to none of them. */
function withoutTwins(choices: readonly Choice[]): Choice[] {
  const owners = new Map<SpecOperation, Choice>();
  const isOwnCollection = ({ read, owner }: Choice): boolean =>
    owner?.plan.draft.item.url.startsWith(read.template.url.replace(/\.json$/, "")) === true;
  for (const choice of choices.filter(({ owner }) => owner?.many)) {
    const rival = owners.get(choice.read);
    if (!rival || (isOwnCollection(choice) && !isOwnCollection(rival))) {
      owners.set(choice.read, choice);
    }
  }
  return choices.filter((choice) => !choice.owner?.many || owners.get(choice.read) === choice);
}

type Entry = Pick<Choice, "name" | "ref">;

function refuse({ reader }: Context, { name, ref }: Entry, reason: string, remedy: string): never {
  const place = placeAt(reader, ref.pointer);
  throw new DiagnosticError([unusableDataSource({ name, reason, remedy }, place)]);
}

function named(context: Context, entry: Entry, free: Choice[], takesAll: boolean): Choice[] {
  const { name, ref } = entry;
  const found = free.filter((choice) => choice.name === name);
  if (found.length === 0) {
    const names = free.map((choice) => choice.name);
    const place = placeAt(context.reader, ref.pointer);
    const nearest = nearestWord(name, names);
    throw new DiagnosticError([unknownDataSource({ name, nearest }, place)]);
  }
  if (found.length === 1 || takesAll) return found;
  const reason = `it could be read by ${found.map(({ read }) => read.source).join(" or ")}`;
  return refuse(context, entry, reason, "Give its read operation.");
}

function reading(
  context: Context,
  entry: Entry,
  text: string,
  inferred: readonly Choice[],
  { list }: DataSourceOptions,
): Choice {
  const read = operationNamed(context, text, child(entry.ref, "read"));
  if (!BLOCK_NAME.test(entry.name)) {
    const remedy = "Use lower-case letters, digits and underscores.";
    refuse(context, entry, "its name is not valid", remedy);
  }
  if (read.method !== "GET") {
    refuse(context, entry, `every plan would send ${read.source}`, "Give a GET.");
  }
  if (read.unreadableReply !== undefined) {
    const reason = `${read.source} answers with ${read.unreadableReply}, not JSON`;
    refuse(context, entry, reason, "If the API gives JSON too, add that reply with an overlay.");
  }
  // Where a resource is read through its list, the list is meant unless `list` is false.
  const same = inferred.filter((choice) => choice.read === read);
  return same.find(({ owner }) => owner?.many === (list ?? true)) ?? same[0] ?? { ...entry, read };
}

function byName(choices: readonly Choice[]): Map<string, Choice[]> {
  return groupBy(choices, ({ name }) => [name]);
}

/** An inferred data source loses a name that any other has. One that the author named keeps it. */
function settleNames(
  { reader }: Context,
  inferred: readonly Choice[],
  stated: readonly Choice[],
): Omit<Selection, "errors"> {
  const rivals = byName([...inferred, ...stated]);
  // Naming resources that clash must also part their lists.
  const parted = inferred.map((choice) => {
    const draft = choice.owner?.plan.draft;
    const isRenamed = choice.owner?.many && draft && draft.name !== resourceName(draft.item);
    const clashes = (rivals.get(choice.name) ?? []).length > 1;
    return isRenamed && clashes ? { ...choice, name: `${draft.name}_list` } : choice;
  });
  const groups = byName([...stated, ...parted]);
  const used = new Set(groups.keys());
  const clashes = [...groups].flatMap(([name, group]) => {
    const losers = group.length > 1 ? group.filter(({ options }) => !options) : [];
    const proposals = losers.map(({ read, owner }) => {
      const stem = `${name}_${owner?.many ? "list" : "item"}`;
      return { name: claimName(stem, used), read: read.source };
    });
    if (!losers[0]) return [];
    const diagnostic = dataSourceNameClash(
      { name, proposals },
      placeAt(reader, losers[0].read.pointer),
    );
    return [{ diagnostic, resources: losers.flatMap(({ owner }) => owner?.plan.draft.name ?? []) }];
  });
  const kept = parted.filter(({ name }) => groups.get(name)?.length === 1);
  return { choices: [...stated, ...kept], clashes };
}
