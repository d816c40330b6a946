import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import {
  dataSourceNameClash,
  unknownDataSource,
  unusableDataSource,
} from "../../diagnostics/resource-codes.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt, collecting, operationNamed } from "../errors.js";
import { collectionOf, isParameter } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { resourceName } from "../resources/resource-name.js";
import { child, type SchemaRef, BLOCK_NAME, claimName, nothingAt } from "../schema/index.js";
import type { DataSourceEntries, DataSourceOptions } from "./options.js";
import { findList } from "./reply.js";

export interface ChosenDataSource {
  readonly name: string;
  readonly read: SpecOperation;
  /** The data source reads the owner's objects, one or many. */
  readonly owner?: { readonly mapping: ResourceMapping; readonly many: boolean };
  /** One that is only inferred has none. */
  readonly options?: DataSourceOptions;
  readonly ref: SchemaRef;
}

export interface DataSourceSelection {
  readonly choices: readonly ChosenDataSource[];
  /** Each comes with the resources that it is about. */
  readonly clashes: readonly { diagnostic: Diagnostic; resources: readonly string[] }[];
  readonly errors: readonly Diagnostic[];
}

/** The resources' data sources are joined with the author's entries, which `ref` holds. */
export function selectDataSources(
  context: SpecContext,
  mappings: readonly ResourceMapping[],
  entries: DataSourceEntries,
  ref: SchemaRef,
  keepsInferred: boolean,
): DataSourceSelection {
  const all = withoutTwins(mappings.flatMap((mapping) => inferredFor(context, mapping)));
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

function inferredFor(context: SpecContext, mapping: ResourceMapping): ChosenDataSource[] {
  const { name, read, item } = mapping.candidate;
  const choice = (title: string, operation: SpecOperation, many: boolean): ChosenDataSource => ({
    name: title,
    read: operation,
    owner: { mapping, many },
    ref: nothingAt(operation),
  });
  const list = listOf(context, mapping);
  if (!list) return [choice(name, read, false)];
  const plural = resourceName(list.template, context.reader.edition) || name;
  const isEqual = plural === name || plural === resourceName(item, context.reader.edition);
  return [choice(name, read, false), choice(isEqual ? `${plural}_list` : plural, list, true)];
}

/** The list is the GET on the object's collection, or else on the path where it is created. */
function listOf(
  { operations, reader }: SpecContext,
  { candidate }: ResourceMapping,
): SpecOperation | undefined {
  if (candidate.listed) return candidate.read;
  const { item, create } = candidate;
  if (!isParameter(item.segments.at(-1))) return undefined;
  const paths = [collectionOf(item), ...(create ? [create.template.segments] : [])];
  return paths
    .filter((segments) => !isParameter(segments.at(-1)))
    .flatMap((path) => operations.at("GET", path, item.variant) ?? operations.at("GET", path) ?? [])
    .find((get) => !get.unreadableReply && !get.danglingReply && findList(reader, get, true));
}

/** A list that several resources share belongs to none of them. */
function withoutTwins(choices: readonly ChosenDataSource[]): ChosenDataSource[] {
  const owners = new Map<SpecOperation, ChosenDataSource>();
  const isOwnCollection = ({ read, owner }: ChosenDataSource): boolean =>
    owner?.mapping.candidate.item.url.startsWith(read.template.url.replace(/\.json$/, "")) === true;
  for (const choice of choices.filter(({ owner }) => owner?.many)) {
    const rival = owners.get(choice.read);
    if (!rival || (isOwnCollection(choice) && !isOwnCollection(rival))) {
      owners.set(choice.read, choice);
    }
  }
  return choices.filter((choice) => !choice.owner?.many || owners.get(choice.read) === choice);
}

type DataSourceEntry = Pick<ChosenDataSource, "name" | "ref">;

function refuse(
  { reader }: SpecContext,
  { name, ref }: DataSourceEntry,
  reason: string,
  remedy: string,
): never {
  const place = placeAt(reader, ref.pointer);
  throw unusableDataSource.asError({ name, reason, remedy }, place);
}

function named(
  context: SpecContext,
  entry: DataSourceEntry,
  free: ChosenDataSource[],
  takesAll: boolean,
): ChosenDataSource[] {
  const { name, ref } = entry;
  const found = free.filter((choice) => choice.name === name);
  if (found.length === 0) {
    const names = free.map((choice) => choice.name);
    const place = placeAt(context.reader, ref.pointer);
    const nearest = nearestWord(name, names);
    throw unknownDataSource.asError({ name, nearest }, place);
  }
  if (found.length === 1 || takesAll) return found;
  const reason = `it could be read by ${found.map(({ read }) => read.source).join(" or ")}`;
  return refuse(context, entry, reason, "Give its read operation.");
}

function reading(
  context: SpecContext,
  entry: DataSourceEntry,
  text: string,
  inferred: readonly ChosenDataSource[],
  { list }: DataSourceOptions,
): ChosenDataSource {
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

/** An inferred data source loses a name that any other has. One that the author named keeps it. */
function settleNames(
  { reader }: SpecContext,
  inferred: readonly ChosenDataSource[],
  stated: readonly ChosenDataSource[],
): Omit<DataSourceSelection, "errors"> {
  const rivals = groupBy([...inferred, ...stated], ({ name }) => [name]);
  // Naming resources that clash must also part their lists.
  const parted = inferred.map((choice) => {
    const candidate = choice.owner?.mapping.candidate;
    const isRenamed =
      choice.owner?.many &&
      candidate &&
      candidate.name !== resourceName(candidate.item, reader.edition);
    const clashes = (rivals.get(choice.name) ?? []).length > 1;
    return isRenamed && clashes ? { ...choice, name: `${candidate.name}_list` } : choice;
  });
  const groups = groupBy([...stated, ...parted], ({ name }) => [name]);
  const used = new Set(groups.keys());
  const clashes = [...groups].flatMap(([name, group]) => {
    const losers = group.length > 1 ? group.filter(({ options }) => !options) : [];
    const proposals = losers.map(({ read, owner }) => {
      const stem = `${name}_${owner?.many ? "list" : "item"}`;
      return { name: claimName(stem, used), read: read.source };
    });
    if (!losers[0]) return [];
    const place = placeAt(reader, losers[0].read.pointer);
    const resources = losers.flatMap(({ owner }) => owner?.mapping.candidate.name ?? []);
    return [{ diagnostic: dataSourceNameClash({ name, proposals }, place), resources }];
  });
  const kept = parted.filter(({ name }) => groups.get(name)?.length === 1);
  return { choices: [...stated, ...kept], clashes };
}
