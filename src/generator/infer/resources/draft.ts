import type { Guess } from "../../../definition/explanations.js";
import type { Operations } from "../../../definition/operation.js";
import { DiagnosticError, type Place } from "../../diagnostics/diagnostic.js";
import { placeAt, operationNamed, invalidKey } from "../errors.js";
import type { PathTemplate } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { checkExtension, child, entries, type SchemaRef } from "../schema/index.js";
import { nothingAt } from "../schema/schema-ref.js";
import type { Context } from "./context.js";
import type { Family } from "./families.js";
import {
  optionsFor,
  withDefaults,
  writeOptions,
  type ResourceOptions,
  type Role,
  type WriteOptions,
} from "./options.js";

/** A resource's entry in the root `x-terraform`. */
export interface Entry {
  readonly name: string;
  readonly options: ResourceOptions;
  readonly ref: SchemaRef;
}

export interface DraftWrite extends Omit<WriteOptions, "operation"> {
  /** The wire name of the attribute. */
  readonly wire: string;
  readonly operation: SpecOperation;
}

/** A resource whose operations are chosen. */
export interface Draft {
  readonly name: string;
  readonly item: PathTemplate;
  readonly listed: boolean;
  readonly create?: SpecOperation;
  readonly read: SpecOperation;
  readonly update?: SpecOperation;
  readonly delete?: SpecOperation;
  readonly writes: readonly DraftWrite[];
  /** With the defaults. */
  readonly options: ResourceOptions;
  /** Where the options are written. */
  readonly ref: SchemaRef;
  /** Entries of `attributes` that its versioned parent holds for it. Its own come first. */
  readonly inherited?: ReadonlyMap<string, SchemaRef>;
  /** These entries of its `attributes` belong to its versioned children. */
  readonly handedToKinds?: ReadonlySet<string>;
  readonly guesses: readonly Guess[];
}

export function operationsOf(draft: Draft): SpecOperation[] {
  const all = [draft.read, draft.create, draft.update, draft.delete];
  const writes = draft.writes.map(({ operation }) => operation);
  return [...new Set([...all, ...writes])].filter((operation) => operation !== undefined);
}

/** The operation that brings the object into being. */
export function creatorOf(draft: Draft): SpecOperation | undefined {
  return draft.create ?? draft.update;
}

/** Whether the resource has this option only from `x-terraform.defaults`. */
export function isDefaulted({ defaults }: Context, draft: Draft, ...keys: string[]): boolean {
  const [own, shared] = [child(draft.ref, ...keys), child(defaults.ref, ...keys)];
  return own.node === undefined && shared.node !== undefined;
}

export function optionPlace(context: Context, draft: Draft, ...keys: string[]): Place {
  const ref = isDefaulted(context, draft, ...keys) ? context.defaults.ref : draft.ref;
  return placeAt(context.reader, child(ref, ...keys).pointer);
}

/** The operation that an entry names for a role, if it names one. */
export function statedOperation(
  context: Context,
  entry: Entry,
  role: Role,
): SpecOperation | undefined {
  const { operation } = optionsFor(entry.options, role);
  return operation === undefined
    ? undefined
    : operationNamed(context, operation, child(entry.ref, role));
}

function statedWrites(context: Context, entry: Entry): DraftWrite[] {
  return entries(child(entry.ref, "attributes")).flatMap(([wire, settings]) => {
    const ref = child(settings, "write");
    if (ref.node === undefined) return [];
    const { value, diagnostics } = checkExtension(context.reader.spec, writeOptions, ref);
    if (!value) throw new DiagnosticError(diagnostics);
    const operation = operationNamed(context, value.operation, child(ref, "operation"));
    return [{ ...value, wire, operation }];
  });
}

/** One draft for each way to create the object, best first. What an entry states overrides. */
export function draftsOf(context: Context, family: Family, stated?: Entry): Draft[] {
  const ref = nothingAt(family.read);
  const options = withDefaults(stated?.options ?? {}, context.defaults.options);
  const entry: Entry = { name: family.name, ref, ...stated, options };
  const choose = (role: Role, inferred?: SpecOperation): SpecOperation | undefined =>
    options[role] === false ? undefined : (statedOperation(context, entry, role) ?? inferred);

  const writes = statedWrites(context, entry);
  const free = family.updates.filter((each) => !writes.some(({ operation }) => operation === each));
  const partial = free.find(({ method }) => method === "PATCH" && options.send === "changed");
  const update = choose("update", partial ?? free[0]);
  const remove = choose("delete", family.delete);
  const create = choose("create");
  const isStated = create ?? (options.create === false || (stated && family.creators.length === 0));
  const creators = isStated ? [{ operation: create }] : family.creators;
  const listed = family.listed || options.find !== undefined;
  return creators.map((creator) => ({
    ...entry,
    item: listed ? ((remove ?? update)?.template ?? family.item) : family.item,
    listed,
    create: creator.operation,
    read: family.read,
    update,
    delete: remove,
    writes,
    guesses:
      "guess" in creator && creator.guess !== undefined
        ? [operationGuess("create", creator.guess)]
        : [],
  }));
}

/** Whether its update sends only what changes. */
export function sendsChanges({ update, options: { send } }: Draft): boolean {
  return update !== undefined && (send ? send === "changed" : update.method !== "PUT");
}

export function operationGuess(key: keyof Operations, text: string): Guess {
  return { about: ["operations", key], text };
}

/** Makes the error for an option that cannot work. The last of `keys` names it. */
export function invalidOption(
  context: Context,
  draft: Draft,
  problem: string,
  ...keys: string[]
): DiagnosticError {
  return invalidKey(keys.at(-1) ?? "", problem, optionPlace(context, draft, ...keys));
}
