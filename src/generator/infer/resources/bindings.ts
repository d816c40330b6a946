import type { Guess } from "../../../definition/explanations.js";
import type { Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
import { isGeneric } from "../../../definition/words.js";
import { noSuchParameter } from "../errors.js";
import { attributeName } from "../schema/index.js";
import { type Context, gap, type Gap } from "./context.js";
import {
  creatorOf,
  type Draft,
  isDefaulted,
  operationsOf,
  optionPlace,
  operationGuess,
} from "./draft.js";
import { nounOf } from "./families.js";
import { dotted, type Fields, isScalar, overlap, parseWirePath } from "./fields.js";
import { keyField, type KeySearch, namedField, soundsLikeId } from "./key-field.js";
import { memberKey } from "./member-key.js";
import { type ObjectFields, parentField, statedField } from "./object-fields.js";
import { optionsFor } from "./options.js";
import { findSlots, namesOf, type Slot, constantOf } from "./slots.js";

/** Where a parameter's value comes from. Slots that share one of these share an attribute. */
export type Binding =
  | { readonly kind: "constant"; readonly value: string }
  | { readonly kind: "global"; readonly name: string }
  /** From outside the resource, such as the version that a child is written to. */
  | { readonly kind: "supplied"; readonly source: ParameterSource }
  /** A field of the object. It is `given` where only the author can tell it. */
  | {
      readonly kind: "field";
      readonly path: Path;
      readonly given: boolean;
      /** Where replies hold it, if elsewhere. */
      readonly readFrom?: Path;
    }
  /** An attribute of its own, which the author sets. */
  | { readonly kind: "input"; readonly slot: Slot; readonly readFrom?: Path };

export interface Bindings {
  readonly kind: "bindings";
  readonly bySlot: ReadonlyMap<Slot, Binding>;
  /** Where the reply to create holds a key, if not in the field that a read has it in. */
  readonly returned: ReadonlyMap<Slot, Path>;
  readonly guesses: readonly Guess[];
}

export function bindParameters(
  context: Context,
  draft: Draft,
  object: ObjectFields,
): Bindings | Gap {
  return new Binder(context, draft, object).bind();
}

class Binder {
  readonly #slots: readonly Slot[];
  readonly #bound = new Map<Slot, Binding>();
  readonly #returned = new Map<Slot, Path>();
  readonly #guesses: Guess[] = [];

  constructor(
    private readonly context: Context,
    private readonly draft: Draft,
    private readonly object: ObjectFields,
  ) {
    this.#slots = findSlots(context, draft, object);
  }

  bind(): Bindings | Gap {
    this.#checkStatedNames();
    // What create needs comes first: the rest may turn out to be the same values.
    const given = this.#slots.filter((slot) => this.#isGiven(slot));
    for (const slot of [...given, ...this.#slots.filter((each) => !given.includes(each))]) {
      const binding = this.#stated(slot) ?? this.#inferred(slot);
      if (binding.kind === "gap") return binding;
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

  /** The guess is about the first operation that has the parameter. */
  #note({ uses }: Slot, text: string): void {
    const role = (["read", "create", "update", "delete"] as const).find((each) =>
      [...uses.keys()].some((operation) => operation === this.draft[each]),
    );
    this.#guesses.push(operationGuess(role ?? "writes", text));
  }

  #isGiven(slot: Slot): boolean {
    const creator = creatorOf(this.draft);
    return creator !== undefined && slot.uses.has(creator);
  }

  #checkStatedNames(): void {
    const declared = operationsOf(this.draft).flatMap(({ parameters }) => parameters);
    const known = [...this.#slots.flatMap(namesOf), ...declared.map(({ name }) => name)];
    for (const key of ["parameters", "returns"] as const) {
      const name = Object.keys(this.draft.options[key] ?? {}).find(
        (each) => !known.includes(each) && !isDefaulted(this.context, this.draft, key, each),
      );
      if (name === undefined) continue;
      throw noSuchParameter(name, known, optionPlace(this.context, this.draft, key, name));
    }
  }

  #statedReturn(slot: Slot): Path | undefined {
    const stated = Object.entries(this.draft.options.returns ?? {});
    const [, text] = stated.find(([name]) => slot.own && namesOf(slot).includes(name)) ?? [];
    return text === undefined ? undefined : parseWirePath(text, this.object.created.reply);
  }

  /** A reply of just the key, or one that names it after the object, as in `{ widget_id: 7 }`. */
  #guessReturn(slot: Slot): boolean {
    const { reader } = this.context;
    const creator = creatorOf(this.draft);
    // What is only accepted answers with the id of a task.
    const isDone = creator?.statuses.some((status) => status !== "202");
    if (!isDone || creator?.repliesWithLocation || !soundsLikeId(slot.parameter.name)) return false;
    const type = creator?.reply?.schema && reader.flatten(creator.reply.schema).type;
    const isBare = type === "string" || type === "integer";
    const path = isBare ? [] : keyField(reader, this.#search(slot, this.object.created.reply));
    if (!path) return false;
    const what = path.length > 0 ? `"${dotted(path)}" in the reply` : "The whole reply";
    const role = this.draft.create ? "create" : "update";
    this.#guesses.push(operationGuess(role, `${what} to create is {${slot.parameter.name}}.`));
    this.#returned.set(slot, path);
    return true;
  }

  /** Of two path parameters with one name, the author means the object's own. */
  #statedName(slot: Slot): string | undefined {
    const isAnothers = (name: string): boolean =>
      !slot.own &&
      slot.parameter.in === "path" &&
      this.#slots.some((other) => other.own && namesOf(other).includes(name));
    const stated = this.draft.options.parameters ?? {};
    return namesOf(slot).find((name) => Object.hasOwn(stated, name) && !isAnothers(name));
  }

  #stated(slot: Slot): Binding | undefined {
    const name = this.#statedName(slot);
    const source = name === undefined ? undefined : this.draft.options.parameters?.[name];
    if (name === undefined || source === undefined) {
      const global = namesOf(slot).flatMap((each) => this.context.globals.get(each) ?? [])[0];
      return global === undefined ? undefined : { kind: "global", name: global };
    }
    if (typeof source !== "string") return { kind: "constant", value: String(source.value) };
    const other = [...this.#bound].find(([each]) => namesOf(each).includes(source));
    if (other && !this.object.all.has(source)) return other[1];
    const path = statedField(this.context, this.draft, this.object, source, ["parameters", name]);
    return this.#heldBy(slot, path);
  }

  #heldBy(slot: Slot, path: Path): Binding {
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

  #guess(slot: Slot, path: Path): Binding {
    const { name } = slot.parameter;
    if (name !== dotted(path)) this.#note(slot, `"${dotted(path)}" holds the parameter {${name}}.`);
    return this.#heldBy(slot, path);
  }

  #search({ parameter }: Slot, fields: Fields): KeySearch {
    const parents = this.#slots.filter(({ own }) => !own).flatMap(namesOf);
    const { schemaName, created } = this.object;
    const noun = nounOf(this.draft.item);
    return { parameter, noun, schemaName, parents, fields, written: created.request };
  }

  /** A field that reads give comes before one that only create has. */
  #keyField(slot: Slot): Path | undefined {
    const { read, all, created } = this.object;
    // A read with no body only says that a link exists, and create may answer with anything.
    const others = this.draft.read.statuses.includes("204") ? created.request : all;
    const find = (fields: Fields): Path | undefined =>
      keyField(this.context.reader, this.#search(slot, fields));
    return find(read) ?? find(others);
  }

  /** The scalar field of just this name. */
  #namesake({ parameter }: Slot): string | undefined {
    const wanted = attributeName(parameter.name);
    return [...this.object.all].find(
      ([name, schema]) => attributeName(name) === wanted && isScalar(this.context.reader, schema),
    )?.[0];
  }

  #inferred(slot: Slot): Binding | Gap {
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
    if (slot.uses.has(this.draft.read) || slot.own) return { kind: "input", slot };
    const path = namesake === undefined ? parentField(this.context, slot, this.object) : [namesake];
    return path ? this.#guess(slot, path) : { kind: "input", slot };
  }

  #outsidePath(slot: Slot): Binding {
    const { name, in: place } = slot.parameter;
    if (slot.scopeField !== undefined)
      return { kind: "field", path: [slot.scopeField], given: false };
    const key = place === "query" ? "query" : "headers";
    const isSetEverywhere = [...slot.uses.keys()].every((operation) =>
      (["create", "read", "update", "delete"] as const).some(
        (role) =>
          this.draft[role] === operation &&
          Object.hasOwn(optionsFor(this.draft.options, role)[key] ?? {}, name),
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

  /** A path parameter that create does not take, so the object must tell it. */
  #learnt(slot: Slot): Binding | Gap {
    const { name } = slot.parameter;
    const creator = creatorOf(this.draft);
    const isLast = slot === this.#slots.findLast(({ own }) => own);
    const twin = isLast ? undefined : this.#twin(slot);
    if (twin) return twin;
    const [, inQuery] =
      [...this.#bound].find(
        ([{ parameter }]) => parameter.in === "query" && parameter.name === name,
      ) ?? [];
    if (inQuery) return inQuery;

    const member = isLast ? memberKey(this.context, this.draft, this.object, name) : undefined;
    if (member) {
      const what = member.path.length > 0 ? `"${dotted(member.path)}" in the` : "The whole";
      this.#note(slot, `${what} request of create is {${name}}.`);
      return { kind: "field", given: true, ...member };
    }

    const namesake = this.#namesake(slot);
    const found =
      isLast || !slot.uses.has(this.draft.read)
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
      if (!isLast || !mayBeUnseen || !soundsLikeId(name) || this.draft.listed) {
        return gap(`no field holds the parameter {${name}}`, remedy);
      }
      this.#note(slot, `{${name}} is the "id" or the Location header of the reply to create.`);
      return { kind: "field", path: ["id"], given: false };
    }
    const top = String(found[0]);
    // With `find`, the first read tells what create does not.
    const isStated = this.draft.options.find ?? this.#statedReturn(slot);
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
    return gap(
      `"${dotted(found)}" seems to hold {${name}}, but is not in ${where}`,
      `${remedy} If that reply has it under another name, add returns: { ${name}: FIELD }.`,
    );
  }

  /** The one parent in the create path that the read path lacks, if it lacks just this one. */
  #twin(slot: Slot): Binding | undefined {
    const inPaths = this.#slots.filter(({ parameter }) => parameter.in === "path");
    const last = inPaths.findLast(({ own }) => own);
    const [only, ...more] = inPaths.filter((s) => this.#isGiven(s) && !s.uses.has(this.draft.read));
    const open = inPaths.filter((each) => !this.#isGiven(each) && each !== last);
    if (!only || more.length > 0 || open.length > 1 || this.#namesake(slot)) return undefined;
    const [one, other] = [slot.parameter.name, only.parameter.name];
    this.#note(slot, `The parameters {${one}} and {${other}} are the same value.`);
    return this.#bound.get(only);
  }
}
