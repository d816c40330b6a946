import type { Guess } from "../../../definition/explanations.js";
import type { Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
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
import { nounOf } from "./families.js";
import { dotted, type FieldSchemas, isScalar, overlap, parseWirePath } from "./fields.js";
import { keyField, type KeySearch, namedField, soundsLikeId } from "./key-field.js";
import { memberKey } from "./member-key.js";
import { type ObjectFields, parentField, statedField } from "./object-fields.js";
import { optionsFor } from "./options.js";
import { findParameterUses, namesOf, type ParameterUse, constantOf } from "./parameter-uses.js";

/** A parameter takes its value from here. Those that share a binding share an attribute. */
export type Binding =
  | { readonly kind: "constant"; readonly value: string }
  | { readonly kind: "global"; readonly name: string }
  /** The value comes from outside the resource, as the version that a child is written to does. */
  | { readonly kind: "supplied"; readonly source: ParameterSource }
  /** This is a field of the object. It is `given` where only the author can tell it. */
  | {
      readonly kind: "field";
      readonly path: Path;
      readonly given: boolean;
      readonly readFrom?: Path;
    }
  /** This is an attribute of its own, which the author sets. */
  | { readonly kind: "input"; readonly slot: ParameterUse; readonly readFrom?: Path };

export interface Bindings {
  readonly kind: "bindings";
  readonly bySlot: ReadonlyMap<ParameterUse, Binding>;
  /** This says where the reply to create holds a key, if not in the field that a read has it in. */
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
  readonly #slots: readonly ParameterUse[];
  readonly #bound = new Map<ParameterUse, Binding>();
  readonly #returned = new Map<ParameterUse, Path>();
  readonly #guesses: Guess[] = [];

  constructor(
    private readonly context: SpecContext,
    private readonly candidate: ResourceCandidate,
    private readonly object: ObjectFields,
  ) {
    this.#slots = findParameterUses(context, candidate, object);
  }

  bind(): Bindings | SkipReason {
    this.#checkStatedNames();
    // What create needs comes first: the rest may turn out to be the same values.
    const given = this.#slots.filter((slot) => this.#isGiven(slot));
    for (const slot of [...given, ...this.#slots.filter((each) => !given.includes(each))]) {
      const binding = this.#stated(slot) ?? this.#inferred(slot);
      if (binding.kind === "skipped") return binding;
      this.#bound.set(slot, binding);
      const returned = this.#statedReturn(slot);
      if (returned) this.#returned.set(slot, returned);
    }
    return {
      kind: "bindings",
      bySlot: this.#bound,
      returned: this.#returned,
      guesses: this.#guesses,
    };
  }

  #note({ uses }: ParameterUse, text: string): void {
    const role = (["read", "create", "update", "delete"] as const).find((each) =>
      [...uses.keys()].some((operation) => operation === this.candidate[each]),
    );
    this.#guesses.push(operationGuess(role ?? "writes", text));
  }

  #isGiven(slot: ParameterUse): boolean {
    const creator = creatorOf(this.candidate);
    return creator !== undefined && slot.uses.has(creator);
  }

  #checkStatedNames(): void {
    const declared = operationsOf(this.candidate).flatMap(({ parameters }) => parameters);
    const known = [...this.#slots.flatMap(namesOf), ...declared.map(({ name }) => name)];
    for (const key of ["parameters", "returns"] as const) {
      const name = Object.keys(this.candidate.options[key] ?? {}).find(
        (each) => !known.includes(each) && !isDefaulted(this.context, this.candidate, key, each),
      );
      if (name === undefined) continue;
      throw noSuchParameter(name, known, optionPlace(this.context, this.candidate, key, name));
    }
  }

  #statedReturn(slot: ParameterUse): Path | undefined {
    const stated = Object.entries(this.candidate.options.returns ?? {});
    const [, text] = stated.find(([name]) => slot.own && namesOf(slot).includes(name)) ?? [];
    return text === undefined ? undefined : parseWirePath(text, this.object.created.reply);
  }

  /** A reply may be just the key, or name it after the object, as in `{ widget_id: 7 }`. */
  #guessReturn(slot: ParameterUse): boolean {
    const { reader } = this.context;
    const creator = creatorOf(this.candidate);
    // What is only accepted answers with the id of a task.
    const isDone = creator?.statuses.some((status) => status !== "202");
    if (!isDone || creator?.repliesWithLocation || !soundsLikeId(slot.parameter.name)) return false;
    const type = creator?.reply?.schema && reader.flatten(creator.reply.schema).type;
    const isBare = type === "string" || type === "integer";
    const path = isBare ? [] : keyField(reader, this.#search(slot, this.object.created.reply));
    if (!path) return false;
    const what = path.length > 0 ? `"${dotted(path)}" in the reply` : "The whole reply";
    const role = this.candidate.create ? "create" : "update";
    this.#guesses.push(operationGuess(role, `${what} to create is {${slot.parameter.name}}.`));
    this.#returned.set(slot, path);
    return true;
  }

  /** Of two path parameters with one name, the author means the object's own. */
  #statedName(slot: ParameterUse): string | undefined {
    const isAnothers = (name: string): boolean =>
      !slot.own &&
      slot.parameter.in === "path" &&
      this.#slots.some((other) => other.own && namesOf(other).includes(name));
    const stated = this.candidate.options.parameters ?? {};
    return namesOf(slot).find((name) => Object.hasOwn(stated, name) && !isAnothers(name));
  }

  #stated(slot: ParameterUse): Binding | undefined {
    const name = this.#statedName(slot);
    const source = name === undefined ? undefined : this.candidate.options.parameters?.[name];
    if (name === undefined || source === undefined) {
      const global = namesOf(slot).flatMap((each) => this.context.globals.get(each) ?? [])[0];
      return global === undefined ? undefined : { kind: "global", name: global };
    }
    if (typeof source !== "string") return { kind: "constant", value: String(source.value) };
    const other = [...this.#bound].find(([each]) => namesOf(each).includes(source));
    if (other && !this.object.all.has(source)) return other[1];
    const path = statedField(this.context, this.candidate, this.object, source, [
      "parameters",
      name,
    ]);
    return this.#heldBy(slot, path);
  }

  #heldBy(slot: ParameterUse, path: Path): Binding {
    const same = [...this.#bound.values()].find((binding) => {
      const held = binding.kind === "input" ? binding.readFrom : "path" in binding && binding.path;
      return held && dotted(held) === dotted(path);
    });
    if (same) return same;
    if (!this.#isGiven(slot)) return { kind: "field", path, given: false };
    const [name, ...below] = path;
    const isInput = below.length === 0 && (slot.own || this.object.written.has(String(name)));
    return isInput ? { kind: "field", path, given: true } : { kind: "input", slot, readFrom: path };
  }

  #guess(slot: ParameterUse, path: Path): Binding {
    const { name } = slot.parameter;
    if (name !== dotted(path)) this.#note(slot, `"${dotted(path)}" holds the parameter {${name}}.`);
    return this.#heldBy(slot, path);
  }

  #search({ parameter }: ParameterUse, fields: FieldSchemas): KeySearch {
    const parents = this.#slots.filter(({ own }) => !own).flatMap(namesOf);
    const { schemaName, created } = this.object;
    const noun = nounOf(this.candidate.item);
    return { parameter, noun, schemaName, parents, fields, written: created.request };
  }

  /** A field that reads give comes before one that only create has. */
  #keyField(slot: ParameterUse): Path | undefined {
    const { read, all, created } = this.object;
    // A read with no body only says that a link exists, and create may answer with anything.
    const others = this.candidate.read.statuses.includes("204") ? created.request : all;
    const find = (fields: FieldSchemas): Path | undefined =>
      keyField(this.context.reader, this.#search(slot, fields));
    return find(read) ?? find(others);
  }

  #namesake({ parameter }: ParameterUse): string | undefined {
    const wanted = attributeName(parameter.name);
    return [...this.object.all].find(
      ([name, schema]) => attributeName(name) === wanted && isScalar(this.context.reader, schema),
    )?.[0];
  }

  #inferred(slot: ParameterUse): Binding | SkipReason {
    if (slot.parameter.in !== "path") return this.#outsidePath(slot);
    if (!this.#isGiven(slot)) return this.#learnt(slot);
    const isLast = slot === this.#slots.findLast(({ own }) => own);
    const field = isLast
      ? namedField(this.context.reader, this.#search(slot, this.object.all))
      : undefined;
    if (field !== undefined) return this.#guess(slot, [field]);

    const namesake = isGeneric(slot.parameter.name) ? undefined : this.#namesake(slot);
    if (namesake !== undefined && this.object.written.has(namesake)) {
      return this.#heldBy(slot, [namesake]);
    }
    // Import learns the read's parameters from the id, and any other only from a reply.
    if (slot.uses.has(this.candidate.read) || slot.own) return { kind: "input", slot };
    const path = namesake === undefined ? parentField(this.context, slot, this.object) : [namesake];
    return path ? this.#guess(slot, path) : { kind: "input", slot };
  }

  #outsidePath(slot: ParameterUse): Binding {
    const { name, in: place } = slot.parameter;
    if (slot.scopeField !== undefined)
      return { kind: "field", path: [slot.scopeField], given: false };
    const key = place === "query" ? "query" : "headers";
    const isSetEverywhere = [...slot.uses.keys()].every((operation) =>
      (["create", "read", "update", "delete"] as const).some(
        (role) =>
          this.candidate[role] === operation &&
          Object.hasOwn(optionsFor(this.candidate.options, role)[key] ?? {}, name),
      ),
    );
    // Each operation's own value replaces this one.
    if (isSetEverywhere && place !== "body") return { kind: "constant", value: "" };
    const inPath = [...this.#bound].find(([each]) => each.parameter.name === name);
    if (inPath) return inPath[1];
    const value = constantOf(this.context.reader, slot.parameter);
    const namesake = this.#namesake(slot);
    if (namesake !== undefined) return this.#heldBy(slot, [namesake]);
    if (value === undefined) return { kind: "input", slot };
    this.#note(slot, `The required ${place} parameter "${name}" is always "${value}".`);
    return { kind: "constant", value };
  }

  /** Create does not take this path parameter, so the object must tell it. */
  #learnt(slot: ParameterUse): Binding | SkipReason {
    const { name } = slot.parameter;
    const creator = creatorOf(this.candidate);
    const isLast = slot === this.#slots.findLast(({ own }) => own);
    const twin = isLast ? undefined : this.#twin(slot);
    if (twin) return twin;
    const [, inQuery] =
      [...this.#bound].find(
        ([{ parameter }]) => parameter.in === "query" && parameter.name === name,
      ) ?? [];
    if (inQuery) return inQuery;

    const member = isLast ? memberKey(this.context, this.candidate, this.object, name) : undefined;
    if (member) {
      const what = member.path.length > 0 ? `"${dotted(member.path)}" in the` : "The whole";
      this.#note(slot, `${what} request of create is {${name}}.`);
      return { kind: "field", given: true, ...member };
    }

    const namesake = this.#namesake(slot);
    const found =
      isLast || !slot.uses.has(this.candidate.read)
        ? this.#keyField(slot)
        : namesake === undefined
          ? parentField(this.context, slot, this.object)
          : [namesake];
    const remedy = `Name the field in x-terraform: parameters: { ${name}: FIELD }.`;
    const { request, reply } = this.object.created;
    const isOpen = reply.size === 0 || creator?.repliesWithLocation === true;
    if (!found) {
      const isFlat = [...reply.values()].every((field) => isScalar(this.context.reader, field));
      const mayBeUnseen =
        (this.object.read.size === 0 && isFlat) || creator?.repliesWithLocation === true;
      if (!isLast || !mayBeUnseen || !soundsLikeId(name) || this.candidate.listed) {
        return skip(`no field holds the parameter {${name}}`, remedy);
      }
      this.#note(slot, `{${name}} is the "id" or the Location header of the reply to create.`);
      return { kind: "field", path: ["id"], given: false };
    }
    const top = String(found[0]);
    // With `find`, the first read tells what create does not.
    const isStated = this.candidate.options.find ?? this.#statedReturn(slot);
    // A spec that gives the request's schema for the reply has left out what the server adds.
    const isEcho = overlap(reply, request) === reply.size && reply.size === request.size;
    const isTold = isStated !== undefined || request.has(top) || reply.has(top);
    if (!isTold && namesake !== undefined && request.has(namesake)) {
      this.#note(slot, `"${namesake}" in the request is "${dotted(found)}" in replies.`);
      return { kind: "field", path: [namesake], given: true, readFrom: found };
    }
    if (isTold || (isLast && this.#guessReturn(slot)) || isOpen || isEcho) {
      return this.#guess(slot, found);
    }
    const where = `the request or the reply of ${creator?.source ?? "create"}`;
    return skip(
      `"${dotted(found)}" seems to hold {${name}}, but is not in ${where}`,
      `${remedy} If that reply has it under another name, add returns: { ${name}: FIELD }.`,
    );
  }

  /** This finds the one parent in the create path that the read path lacks, if it lacks just this one. */
  #twin(slot: ParameterUse): Binding | undefined {
    const inPaths = this.#slots.filter(({ parameter }) => parameter.in === "path");
    const last = inPaths.findLast(({ own }) => own);
    const [only, ...more] = inPaths.filter(
      (s) => this.#isGiven(s) && !s.uses.has(this.candidate.read),
    );
    const open = inPaths.filter((each) => !this.#isGiven(each) && each !== last);
    if (!only || more.length > 0 || open.length > 1 || this.#namesake(slot)) return undefined;
    const [one, other] = [slot.parameter.name, only.parameter.name];
    this.#note(slot, `The parameters {${one}} and {${other}} are the same value.`);
    return this.#bound.get(only);
  }
}
