import type { Guess } from "../../../definition/explanations.js";
import type { Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
import { own } from "../../../definition/records.js";
import { isGeneric } from "../../../definition/words.js";
import { noSuchParameter } from "../errors.js";
import { attributeName } from "../schema/index.js";
import {
  creatorOf,
  type ResourceCandidate,
  isDefaulted,
  operationsOf,
  optionPlace,
  operationGuess,
} from "./candidate.js";
import { type SpecContext, skip, type SkipReason } from "./context.js";
import { nounOf } from "./resource-name.js";
import { dotted, type FieldSchemas, isScalar, parseWirePath } from "./fields.js";
import {
  bestKeyField,
  isSureKey,
  keyField,
  type KeySearch,
  namedField,
  soundsLikeId,
  withoutJoinedIds,
} from "./key-field.js";
import { memberKey } from "./member-key.js";
import { type ObjectFields, parentField, statedField, wrappedLock } from "./object-fields.js";
import { optionsFor } from "./options.js";
import {
  answersWithTask,
  chosenKey,
  isLikelyTold,
  isOptional,
  isRequiredName,
  leavesIdUntold,
  mayHideId,
  repliesWithOtherType,
  respeltKey,
  searchableName,
} from "./told-key.js";
import {
  constantOf,
  findParameterUses,
  firstPageValue,
  namesOf,
  type ParameterUse,
} from "./parameter-uses.js";

/** A parameter takes its value from here. Those that share a binding share an attribute. */
export type Binding =
  | { readonly kind: "constant"; readonly value: string }
  | { readonly kind: "global"; readonly name: string }
  /** The value comes from outside the resource, as the version that a child is written to does. */
  | { readonly kind: "supplied"; readonly source: ParameterSource }
  /** A field of the object holds the value. It is `given` where only the author can tell it. */
  | {
      readonly kind: "field";
      readonly path: Path;
      readonly given: boolean;
      readonly readFrom?: Path;
    }
  /** The author sets the value in an attribute of its own. */
  | { readonly kind: "input"; readonly use: ParameterUse; readonly readFrom?: Path };

export interface Bindings {
  readonly kind: "bindings";
  readonly byUse: ReadonlyMap<ParameterUse, Binding>;
  /** The reply to create holds a key at this path, if not in the field that a read has it in. */
  readonly returned: ReadonlyMap<ParameterUse, Path>;
  readonly guesses: readonly Guess[];
}

export function bindParameters(
  context: SpecContext,
  candidate: ResourceCandidate,
  object: ObjectFields,
): Bindings | SkipReason {
  return new Binder(context, candidate, object).bind();
}

class Binder {
  readonly #uses: readonly ParameterUse[];
  readonly #bound = new Map<ParameterUse, Binding>();
  readonly #returned = new Map<ParameterUse, Path>();
  readonly #guesses: Guess[] = [];

  constructor(
    private readonly context: SpecContext,
    private readonly candidate: ResourceCandidate,
    private readonly object: ObjectFields,
  ) {
    this.#uses = findParameterUses(context, candidate, object);
  }

  bind(): Bindings | SkipReason {
    this.#checkStatedNames();
    // What create needs comes first: the rest may turn out to be the same values.
    const given = this.#uses.filter((use) => this.#isGiven(use));
    for (const use of [...given, ...this.#uses.filter((each) => !given.includes(each))]) {
      const binding =
        this.#stated(use) ?? (use.repeats && this.#bound.get(use.repeats)) ?? this.#inferred(use);
      if (binding.kind === "skipped") return binding;
      this.#bound.set(use, binding);
      const returned = this.#statedReturn(use);
      if (returned) this.#returned.set(use, returned);
    }
    const [byUse, returned, guesses] = [this.#bound, this.#returned, this.#guesses];
    return { kind: "bindings", byUse, returned, guesses };
  }

  #note({ nameIn, parameter }: ParameterUse, text: string, doubted?: Path): void {
    const role = (["read", "create", "update", "delete"] as const).find((each) =>
      [...nameIn.keys()].some((operation) => operation === this.candidate[each]),
    );
    const entry = doubted && { parameters: { [parameter.name]: dotted(doubted) } };
    const doubt = entry && ({ kind: "key", resource: this.candidate.name, entry } as const);
    this.#guesses.push({ ...operationGuess(role ?? "writes", text), ...(doubt && { doubt }) });
  }

  #isGiven(use: ParameterUse): boolean {
    const creator = creatorOf(this.candidate);
    return creator !== undefined && use.nameIn.has(creator);
  }

  #checkStatedNames(): void {
    const declared = operationsOf(this.candidate).flatMap(({ parameters }) => parameters);
    const known = [...this.#uses.flatMap(namesOf), ...declared.map(({ name }) => name)];
    for (const key of ["parameters", "returns"] as const) {
      const name = Object.keys(this.candidate.options[key] ?? {}).find(
        (each) => !known.includes(each) && !isDefaulted(this.context, this.candidate, key, each),
      );
      if (name === undefined) continue;
      throw noSuchParameter(name, known, optionPlace(this.context, this.candidate, key, name));
    }
  }

  #statedReturn(use: ParameterUse): Path | undefined {
    const stated = Object.entries(this.candidate.options.returns ?? {});
    const [, text] = stated.find(([name]) => use.own && namesOf(use).includes(name)) ?? [];
    return text === undefined ? undefined : parseWirePath(text, this.object.created.reply);
  }

  /** A reply may be just the key, or name it after the object, as in `{ widget_id: 7 }`. */
  #guessReturn(use: ParameterUse): boolean {
    const { reader } = this.context;
    const creator = creatorOf(this.candidate);
    // What is only accepted answers with the id of a task.
    const isDone = creator?.statuses.some((status) => status !== "202");
    if (!isDone || creator?.repliesWithLocation || !soundsLikeId(use.parameter.name)) return false;
    const type = creator?.reply?.schema && reader.flatten(creator.reply.schema).type;
    const isBare = type === "string" || type === "integer";
    if (repliesWithOtherType(this.context, this.candidate, use.parameter)) return false;
    const path = isBare ? [] : keyField(reader, this.#search(use, this.object.created.reply));
    if (!path) return false;
    const what = path.length > 0 ? `"${dotted(path)}" in the reply` : "The whole reply";
    const role = this.candidate.create ? "create" : "update";
    this.#guesses.push(operationGuess(role, `${what} to create is {${use.parameter.name}}.`));
    this.#returned.set(use, path);
    return true;
  }

  /** Of two path parameters with one name, the author means the object's own. */
  #statedName(use: ParameterUse): string | undefined {
    const isAnothers = (name: string): boolean =>
      !use.own &&
      use.parameter.in === "path" &&
      this.#uses.some((other) => other.own && namesOf(other).includes(name));
    const stated = this.candidate.options.parameters ?? {};
    return namesOf(use).find((name) => Object.hasOwn(stated, name) && !isAnothers(name));
  }

  #stated(use: ParameterUse): Binding | undefined {
    const name = this.#statedName(use);
    const source = name === undefined ? undefined : this.candidate.options.parameters?.[name];
    if (name === undefined || source === undefined) {
      const global = namesOf(use).flatMap((each) => this.context.globals.get(each) ?? [])[0];
      return global === undefined ? undefined : { kind: "global", name: global };
    }
    if (typeof source !== "string") return { kind: "constant", value: String(source.value) };
    const other = [...this.#bound].find(([each]) => namesOf(each).includes(source));
    if (other && !this.object.all.has(source)) return other[1];
    const path = statedField(this.context, this.candidate, this.object, source, [
      "parameters",
      name,
    ]);
    return this.#heldBy(use, path);
  }

  #heldBy(use: ParameterUse, path: Path): Binding {
    const same = [...this.#bound.values()].find((binding) => {
      const held = binding.kind === "input" ? binding.readFrom : "path" in binding && binding.path;
      return held && dotted(held) === dotted(path);
    });
    if (same) return same;
    if (!this.#isGiven(use)) return { kind: "field", path, given: false };
    const [name, ...below] = path;
    const isOpened = own(this.candidate.options.attributes, dotted(path))?.computed === false;
    const isInput =
      isOpened || (below.length === 0 && (use.own || this.object.written.has(String(name))));
    return isInput ? { kind: "field", path, given: true } : { kind: "input", use, readFrom: path };
  }

  #guess(use: ParameterUse, path: Path): Binding {
    const { name } = use.parameter;
    if (name !== dotted(path)) {
      const isSure =
        !use.own || isSureKey(this.context.reader, this.#search(use, this.object.all), path);
      this.#note(
        use,
        `"${dotted(path)}" holds the parameter {${name}}.`,
        isSure ? undefined : path,
      );
    }
    return this.#heldBy(use, path);
  }

  #search({ parameter }: ParameterUse, fields: FieldSchemas): KeySearch {
    const parents = this.#uses.filter(({ own }) => !own).flatMap(namesOf);
    const { schemaName, created } = this.object;
    const noun = nounOf(this.candidate.item);
    return { parameter, noun, schemaName, parents, fields, written: created.request };
  }

  #keyField(use: ParameterUse): Path | undefined {
    const { read, all, created } = this.object;
    // A read with no body only says that a link exists, and create may answer with anything.
    const others = this.candidate.read.statuses.includes("204") ? created.request : all;
    return bestKeyField(this.context.reader, this.#search(use, read), others, namesOf(use));
  }

  #namesake({ parameter }: ParameterUse, spelling = parameter.name): string | undefined {
    const wanted = attributeName(spelling);
    return [...this.object.all].find(
      ([name, schema]) => attributeName(name) === wanted && isScalar(this.context.reader, schema),
    )?.[0];
  }

  #inferred(use: ParameterUse): Binding | SkipReason {
    const isKeyInQuery = use.own && use.parameter.in === "query";
    if (use.parameter.in !== "path" && !isKeyInQuery) return this.#outsidePath(use);
    if (!this.#isGiven(use)) return this.#learnt(use);
    const search = this.#search(use, withoutJoinedIds(this.context.reader, this.object.all));
    const isLast = use === this.#uses.findLast(({ own }) => own);
    const field = isLast ? namedField(this.context.reader, search) : undefined;
    if (field !== undefined) return this.#guess(use, [field]);

    // A parent's `{id}` is what the object calls `PARENT_id`.
    const { name } = use.parameter;
    const isParent = !use.own && use.noun !== "" && this.context.reader.edition >= 2;
    const qualified = isParent ? `${use.noun}_${name}` : undefined;
    const namesake = isGeneric(name)
      ? qualified && this.#namesake(use, qualified)
      : this.#namesake(use);
    if (namesake !== undefined && this.object.written.has(namesake)) {
      return this.#heldBy(use, [namesake]);
    }
    // Import learns the read's parameters from the id, and any other only from a reply.
    if (use.nameIn.has(this.candidate.read) || use.own) return { kind: "input", use };
    const path = namesake === undefined ? parentField(this.context, use, this.object) : [namesake];
    return path ? this.#guess(use, path) : { kind: "input", use };
  }

  #outsidePath(use: ParameterUse): Binding {
    const { name, in: place } = use.parameter;
    if (use.scopeField !== undefined)
      return { kind: "field", path: [use.scopeField], given: false };
    const key = place === "query" ? "query" : "headers";
    const isSetEverywhere = [...use.nameIn.keys()].every((operation) =>
      (["create", "read", "update", "delete"] as const).some(
        (role) =>
          this.candidate[role] === operation &&
          Object.hasOwn(optionsFor(this.candidate.options, role)[key] ?? {}, name),
      ),
    );
    // Each operation's own value replaces this one.
    if (isSetEverywhere && place !== "body") return { kind: "constant", value: "" };
    const inPath = [...this.#bound].find(
      ([{ parameter }]) =>
        parameter.name === name ||
        (this.context.reader.edition >= 2 && attributeName(parameter.name) === attributeName(name)),
    );
    if (inPath) return inPath[1];
    const first = firstPageValue(this.context, this.candidate, use);
    if (first !== undefined) return { kind: "constant", value: first };
    const value = constantOf(this.context.reader, use.parameter);
    const namesake = this.#namesake(use);
    if (namesake !== undefined) return this.#heldBy(use, [namesake]);
    const lock = this.#isGiven(use) ? undefined : wrappedLock(this.context, this.object, name);
    if (lock) return this.#guess(use, lock);
    if (value === undefined) return { kind: "input", use };
    this.#note(use, `The required ${place} parameter "${name}" is always "${value}".`);
    return { kind: "constant", value };
  }

  /** Create does not take this path parameter, so the object must tell it. */
  #learnt(use: ParameterUse): Binding | SkipReason {
    const { name } = use.parameter;
    const creator = creatorOf(this.candidate);
    const isLast = use === this.#uses.findLast(({ own }) => own);
    const twin = isLast ? undefined : this.#twin(use);
    if (twin) return twin;
    const asked = (isLast && chosenKey(this.context, this.candidate, this.object)) || use.parameter;
    const inQuery = [...this.#bound].find(([{ position }]) => position === `query ${asked.name}`);
    if (inQuery) return inQuery[1];

    const member = isLast ? memberKey(this.context, this.candidate, this.object, name) : undefined;
    if (member) {
      const what = member.path.length > 0 ? `"${dotted(member.path)}" in the` : "The whole";
      this.#note(use, `${what} request of create is {${name}}.`);
      return { kind: "field", given: true, ...member };
    }

    const namesake = this.#namesake(use) ?? (isLast ? undefined : this.#partOfKey(use));
    const found =
      isLast || !use.nameIn.has(this.candidate.read)
        ? this.#keyField(use)
        : namesake === undefined
          ? parentField(this.context, use, this.object)
          : [namesake];
    const remedy = `Name the field in x-terraform: parameters: { ${name}: FIELD }.`;
    const entry = { parameters: { [name]: found ? dotted(found) : "FIELD" } };
    const { request, reply } = this.object.created;
    if (!found) {
      const isFlat = [...reply.values()].every((field) => isScalar(this.context.reader, field));
      const mayBeUnseen =
        (this.object.read.size === 0 && isFlat && mayHideId(this.context, this.candidate)) ||
        creator?.repliesWithLocation === true;
      if (!isLast || !mayBeUnseen || !soundsLikeId(name) || this.candidate.listed) {
        return skip(`no field holds the parameter {${name}}`, remedy, entry);
      }
      this.#note(use, `{${name}} is the "id" or the Location header of the reply to create.`, [
        "id",
      ]);
      return { kind: "field", path: ["id"], given: false };
    }
    const top = String(found[0]);
    // With `find` or a lookup, a read tells what create does not.
    const { find, unique, lookup } = this.candidate.options;
    const isStated = find ?? unique ?? lookup ?? this.#statedReturn(use);
    const isOpen = isLast && isStated === undefined;
    if (isOpen && !request.has(top) && answersWithTask(this.context, this.candidate, this.object)) {
      const reason = `${creator?.source ?? "create"} answers with a task, which does not tell {${name}}`;
      return skip(reason, "Say how the task is awaited in x-terraform.");
    }
    const respelt = isOpen && respeltKey(this.context, this.candidate, this.object, found);
    if (respelt) this.#returned.set(use, respelt);
    let isTold =
      isStated !== undefined || request.has(top) || reply.has(top) || this.#returned.has(use);
    if (!isTold && namesake !== undefined && request.has(namesake)) {
      this.#note(use, `"${namesake}" in the request is "${dotted(found)}" in replies.`);
      return { kind: "field", path: [namesake], given: true, readFrom: found };
    }
    if (isOpen && isRequiredName(this.context, creator, top)) return this.#guess(use, found);
    if (isOpen && request.has(top) && !reply.has(top) && !this.#guessReturn(use)) {
      const isAuthors = !soundsLikeId(top) || attributeName(top) === "external_id";
      const isUntold = !creator?.repliesWithLocation && isAuthors && found.length === 1;
      // Only the author can tell a name that no reply does.
      if (isUntold && this.context.reader.edition >= 2 && isOptional(this.context, creator, top))
        return { ...this.#guess(use, found), kind: "field", path: found, given: true };
      isTold = !leavesIdUntold(this.context, this.candidate, this.object, top);
    }
    const isSure = isTold || (isLast && this.#guessReturn(use)) || creator?.repliesWithLocation;
    if (isSure || isLikelyTold(this.context, this.candidate, this.object, top, use.parameter))
      return this.#guess(use, found);
    const searched = searchableName(this.context, this.candidate, this.object);
    const where = `the ${request.has(top) ? "" : "request or the "}reply of ${creator?.source ?? "create"}`;
    return skip(
      `"${dotted(found)}" seems to hold {${name}}, but is not in ${where}`,
      `${remedy} If that reply has it under another name, add returns: { ${name}: FIELD }.`,
      searched === undefined ? { ...entry, returns: { [name]: "FIELD" } } : { unique: [searched] },
    );
  }

  /** In `/entries/{e_name}/{e_type}`, a field that is named like its ending holds each part. */
  #partOfKey(use: ParameterUse): string | undefined {
    if (!use.own || soundsLikeId(use.parameter.name)) return undefined;
    return namedField(this.context.reader, this.#search(use, this.object.created.request));
  }

  /** The twin is the one parent in the create path that the read path lacks, if it lacks just this one. */
  #twin(use: ParameterUse): Binding | undefined {
    const inPaths = this.#uses.filter(({ parameter }) => parameter.in === "path");
    const last = inPaths.findLast(({ own }) => own);
    const [only, ...more] = inPaths.filter(
      (s) => this.#isGiven(s) && !s.nameIn.has(this.candidate.read),
    );
    const open = inPaths.filter((each) => !this.#isGiven(each) && each !== last);
    if (!only || more.length > 0 || open.length > 1 || this.#namesake(use)) return undefined;
    const names = [use, only].map(({ parameter }) => `{${parameter.name}}`);
    this.#note(use, `The parameters ${names.join(" and ")} are the same value.`);
    return this.#bound.get(only);
  }
}
