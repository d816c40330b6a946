import type { Guess } from "../../../definition/explanations.js";
import type { Operations } from "../../../definition/operation.js";
import { DiagnosticError, type DiagnosticLocation } from "../../diagnostics/diagnostic.js";
import { placeAt, operationNamed, invalidKey, noSuchParameter } from "../errors.js";
import {
  describedSend,
  fieldSentAtWill,
  saysReplacesAll,
  saysUpsert,
} from "../operations/intent.js";
import { isParameter, type PathTemplate } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { checkExtension, child, entries, type SchemaRef, nothingAt } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import type { Creator, PathFamily } from "./families.js";
import {
  optionsFor,
  withDefaults,
  writeOptions,
  type ResourceOptions,
  type OperationRole,
  type WriteCallOptions,
  type WriteOptions,
} from "./options.js";

export interface ResourceEntry {
  readonly name: string;
  readonly options: ResourceOptions;
  readonly ref: SchemaRef;
}

export interface WriteCall extends Omit<WriteCallOptions, "operation"> {
  readonly operation: SpecOperation;
}

export interface SeparateWrite extends WriteCall, Omit<WriteOptions, "operation" | "opposite"> {
  readonly wire: string;
  readonly opposite?: WriteCall | undefined;
  /** The field is the object's key, and the operation moves the object to a new one. */
  readonly renames?: boolean;
  /** Its body requires these other fields of the object, by their dotted path in the body. */
  readonly companions?: Readonly<Record<string, string>>;
}

/** A candidate's operations are chosen, but may not make a resource. */
export interface ResourceCandidate {
  readonly name: string;
  readonly item: PathTemplate;
  readonly listed: boolean;
  readonly create?: SpecOperation;
  readonly read: SpecOperation;
  readonly update?: SpecOperation;
  readonly delete?: SpecOperation;
  /** This read finds the object by a name that create sends. */
  readonly lookup?: SpecOperation | undefined;
  readonly writes: readonly SeparateWrite[];
  readonly options: ResourceOptions;
  readonly ref: SchemaRef;
  /** Its versioned parent holds these entries of `attributes` for it. Its own come first. */
  readonly inherited?: ReadonlyMap<string, SchemaRef>;
  /** These entries of its `attributes` belong to its versioned children. */
  readonly handedToKinds?: ReadonlySet<string>;
  readonly guesses: readonly Guess[];
}

export function writeCallsOf({ writes }: Pick<ResourceCandidate, "writes">): WriteCall[] {
  return writes.flatMap((write) => (write.opposite ? [write, write.opposite] : [write]));
}

/** Such a parameter carries what an attribute's own write sets, and is no attribute itself. */
export function carriesValue(
  candidate: ResourceCandidate,
  operation: SpecOperation,
  name: string,
): boolean {
  return writeCallsOf(candidate).some(
    (one) => one.operation === operation && one.parameter === name,
  );
}

export function operationsOf(candidate: ResourceCandidate): SpecOperation[] {
  const all = [candidate.read, candidate.create, candidate.update, candidate.delete];
  const writes = writeCallsOf(candidate).map(({ operation }) => operation);
  return [...new Set([...all, ...writes])].filter((operation) => operation !== undefined);
}

export function creatorOf(candidate: ResourceCandidate): SpecOperation | undefined {
  return candidate.create ?? candidate.update;
}

/** A defaulted option comes only from `x-terraform.defaults`. */
export function isDefaulted(
  { defaults }: SpecContext,
  candidate: ResourceCandidate,
  ...keys: string[]
): boolean {
  const [own, shared] = [child(candidate.ref, ...keys), child(defaults.ref, ...keys)];
  return own.node === undefined && shared.node !== undefined;
}

export function optionPlace(
  context: SpecContext,
  candidate: ResourceCandidate,
  ...keys: string[]
): DiagnosticLocation {
  const ref = isDefaulted(context, candidate, ...keys) ? context.defaults.ref : candidate.ref;
  return placeAt(context.reader, child(ref, ...keys).pointer);
}

export function statedOperation(
  context: SpecContext,
  entry: ResourceEntry,
  role: OperationRole,
): SpecOperation | undefined {
  const { operation } = optionsFor(entry.options, role);
  return operation === undefined
    ? undefined
    : operationNamed(context, operation, child(entry.ref, role));
}

function statedWrites(context: SpecContext, entry: ResourceEntry): SeparateWrite[] {
  return entries(child(entry.ref, "attributes")).flatMap(([wire, settings]) => {
    const ref = child(settings, "write");
    if (ref.node === undefined || ref.node === false) return [];
    const { value, diagnostics } = checkExtension(context.reader.spec, writeOptions, ref);
    if (!value) throw new DiagnosticError(diagnostics);
    const given =
      typeof value.opposite === "string" ? { operation: value.opposite } : value.opposite;
    const opposite = given && statedCall(context, given, child(ref, "opposite"));
    return [{ ...value, ...statedCall(context, value, ref), wire, opposite }];
  });
}

function statedCall(context: SpecContext, stated: WriteCallOptions, ref: SchemaRef): WriteCall {
  const at = typeof ref.node === "string" ? ref : child(ref, "operation");
  const operation = operationNamed(context, stated.operation, at);
  const known = [
    ...operation.template.segments.flatMap(({ parameters }) => parameters),
    ...operation.parameters.filter((one) => one.in === "query").map(({ name }) => name),
  ];
  const { parameter } = stated;
  if (parameter === undefined || known.includes(parameter)) return { ...stated, operation };
  throw noSuchParameter(parameter, known, placeAt(context.reader, child(ref, "parameter").pointer));
}

/** Each way to create the object gives a candidate, best first. What an entry states overrides. */
export function candidatesOf(
  context: SpecContext,
  family: PathFamily,
  stated?: ResourceEntry,
): ResourceCandidate[] {
  const ref = nothingAt(family.read);
  const options = withDefaults(stated?.options ?? {}, context.defaults.options);
  const entry: ResourceEntry = { name: family.name, ref, ...stated, options };
  const choose = (role: OperationRole, inferred?: SpecOperation): SpecOperation | undefined =>
    options[role] === false ? undefined : (statedOperation(context, entry, role) ?? inferred);

  const writes = statedWrites(context, entry);
  const free = family.updates.filter(
    (each) => !writeCallsOf({ writes }).some(({ operation }) => operation === each),
  );
  const partial = free.find(({ method }) => method === "PATCH" && options.send === "changed");
  const update = choose("update", partial ?? free[0]);
  const remove = choose("delete", family.delete);
  const create = choose("create");
  const isStated = create ?? (options.create === false || (stated && family.creators.length === 0));
  const creators = isStated ? [{ operation: create }] : family.creators;
  const isPartial = !(options.send ?? options.clear) && isPartialPut(context, update);
  const listed = family.listed || options.find !== undefined;
  const atItem =
    [remove, update].find((one) => isParameter(one?.template.segments.at(-1))) ?? remove ?? update;
  return creators.map((creator: Creator) => ({
    ...entry,
    ...(update !== creator.operation && isPartial && { options: { ...options, send: "changed" } }),
    item: (listed ? atItem?.template : undefined) ?? family.item,
    listed,
    create: creator.operation,
    read: family.read,
    lookup: creator.operation === family.creators[0]?.operation ? family.lookup : undefined,
    update,
    delete: creator.isTakeOver ? choose("delete") : remove,
    writes,
    guesses: creator.guess === undefined ? [] : [operationGuess("create", creator.guess)],
  }));
}

/** A PUT that requires no field is partial if it wants at least one, or says what sending one does. */
function isPartialPut({ reader }: SpecContext, update: SpecOperation | undefined): boolean {
  if (reader.edition < 2 || update?.method !== "PUT" || !update.body?.schema) return false;
  const { properties, required, keywords } = reader.flatten(update.body.schema);
  if (required.size > 0 || properties.size < 2 || saysReplacesAll(update)) return false;
  return keywords.get("minProperties") === 1 || properties.has(fieldSentAtWill(update) ?? "");
}

export function sendsChanges({ create, update, item, options }: ResourceCandidate): boolean {
  if (!update) return false;
  const send = options.send ?? (options.clear ? undefined : describedSend(update));
  // A write to the collection finds the object by the key in its body.
  const isUpsert = update === create && update.template.segments.length < item.segments.length;
  return send ? send === "changed" : update.method !== "PUT" && !(isUpsert && saysUpsert(update));
}

export function operationGuess(key: keyof Operations, text: string): Guess {
  return { about: ["operations", key], text };
}

/** The last of `keys` names the option that cannot work. */
export function invalidOption(
  context: SpecContext,
  candidate: ResourceCandidate,
  problem: string,
  ...keys: string[]
): DiagnosticError {
  return invalidKey(keys.at(-1) ?? "", problem, optionPlace(context, candidate, ...keys));
}
