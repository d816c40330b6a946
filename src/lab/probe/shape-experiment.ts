import { placeholdersIn } from "../../definition/address.js";
import { attributeAt, wireName } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Literal, Path } from "../../definition/json.js";
import { sourceOf } from "../../definition/operation.js";
import { isIdName, meansDeleted } from "../../definition/words.js";
import {
  type ApiReply,
  envelopeIn,
  jsonAt,
  NOT_ABOUT_THE_OBJECT,
  ProviderError,
} from "../../runtime/api.js";
import { formatImportId } from "../../runtime/schemas.js";
import {
  entriesOf,
  isList,
  isObject,
  isScalar,
  type Json,
  member,
  type ObjectValue,
  textsIn,
  tryParseJson,
  type Value,
  valueAt,
  withValueAt,
} from "../../runtime/values/index.js";
import { ObjectCalls } from "../sandbox/object-calls.js";
import type { ScratchObject } from "../sandbox/scratch-objects.js";
import { type FindingsRecorder, type Proposal, quoted } from "./findings.js";
import { holdsMark } from "./marks.js";
import type { TrialRunner } from "./trial-runner.js";

const MAX_ENVELOPE_DEPTH = 3;

/**
 * The experiment learns where replies hold an object, which field finds it, and how a missing one
 * reads.
 */
export class ShapeExperiment {
  #knowsEnvelope = false;
  #knowsGone = false;

  constructor(
    private readonly runner: TrialRunner,
    private readonly notes: FindingsRecorder,
  ) {}

  /** This method creates the object, and returns only once its address is known to lead to it. */
  async create(object: ScratchObject, values: ObjectValue): Promise<void> {
    if (!this.#applies()) return object.create(values);
    const guess = await this.#askForMissing(object, values);
    try {
      await object.create(values);
      if (!this.runner.target.operations.create) return;
      await this.#learnEnvelope(object, "create", object.creation);
      const reply = await this.#find(object);
      if (reply && isSuccess(reply)) await this.#learnEnvelope(object, "read", reply);
      // A guess at `gone` stands once the same address has given the object.
      if (guess) await object.read();
      this.#knowsGone ||= guess !== undefined;
      this.#knowsEnvelope = true;
    } catch (error) {
      if (guess) this.notes.withdraw(guess);
      throw error;
    }
  }

  /** `last` is the object as it read before its delete. */
  async afterDelete(object: ScratchObject, last: Json): Promise<void> {
    if (this.#knowsGone || !this.#applies()) return;
    this.#knowsGone = true;
    const reply = await object.ask();
    const gone = this.#goneBy(reply, object.state, object) ?? this.#markIn(reply, last);
    if (gone === undefined || (await object.readsAsGone())) return;
    this.notes.propose("gone", gone, [`After its delete, the read gave ${reply.status}.`]);
    await this.runner.relearn();
  }

  #applies(): boolean {
    const { isInDraft, operations } = this.runner.target;
    return !isInDraft && !operations.read.find;
  }

  /** Nothing can have a key with the run's mark yet, so its read shows how a missing one reads. */
  async #askForMissing(object: ScratchObject, values: ObjectValue): Promise<Proposal | undefined> {
    const { address } = object;
    const isNew = holdsMark(valueAt(values, address.at(-1)?.split(".") ?? []), this.runner.mark);
    const canAsk = this.runner.target.operations.create && formatImportId(address, values);
    if (this.#knowsGone || !isNew || !canAsk) return undefined;
    const reply = await object.ask(values);
    const gone = this.#goneBy(reply, values, object);
    if (gone === undefined || (await object.readsAsGone(values))) return undefined;
    const guess = this.notes.propose("gone", gone, [
      `The read of a new name gave ${reply.status}, and the object once that was created.`,
    ]);
    await this.runner.relearn(object);
    return guess;
  }

  /** The result is the `gone` that this reply for a missing object needs, if it needs one. */
  #goneBy(reply: ApiReply, at: ObjectValue, { address }: ScratchObject): Literal | undefined {
    const { target } = this.runner;
    const { status, text } = reply;
    if (new ObjectCalls(target).saysGone(reply) || NOT_ABOUT_THE_OBJECT.includes(status)) return;
    const json = tryParseJson(text);
    const held = this.#heldIn("read", json) ?? json;
    if (isSuccess(reply) && (text.trim() === "" || isNothing(held))) {
      return target.operations.gone?.empty ? undefined : { empty: true };
    }
    if (isSuccess(reply) && fit(target.attributes, held) > 0) return undefined;
    const keys = address.map((name) => valueAt(at, name)).filter(isScalar);
    const message = phraseIn(json ?? text, keys.map(String));
    if (message === undefined) return status === 404 ? { statuses: [404, 410] } : undefined;
    return isSuccess(reply) ? { message } : { statuses: [status], message };
  }

  /** An object that can still be read may say that it is deleted. */
  #markIn(reply: ApiReply, last: Json): Literal | undefined {
    const { operations } = this.runner.target;
    if (!isSuccess(reply) || operations.gone?.when) return undefined;
    const now = this.#heldIn("read", tryParseJson(reply.text));
    for (const [field, value] of entriesOf(now)) {
      const before = member(last, field) ?? null;
      if (value === before) continue;
      const isFlag = /delet|remov/i.test(field);
      if (value === true ? isFlag : typeof value === "string" && meansDeleted(value)) {
        return { when: { field, values: [value as string | true] } };
      }
      if (isFlag && before === null) return { when: { field } };
    }
    return undefined;
  }

  async #learnEnvelope(
    object: ScratchObject,
    role: "create" | "read",
    reply: ApiReply | undefined,
  ): Promise<void> {
    const { attributes } = this.runner.target;
    const json = reply && tryParseJson(reply.text);
    if (this.#knowsEnvelope || json === undefined) return;
    const assumed = fit(attributes, this.#heldIn(role, json));
    const [best] = placesIn(json, [])
      .map((path) => ({ path, score: fit(attributes, jsonAt(json, path)) }))
      .sort((left, right) => right.score - left.score || left.path.length - right.path.length);
    if (!best || best.score <= 2 * assumed) return;
    const envelope = best.path.length > 0 && best.path.join(".");
    const place = envelope ? `in ${quoted(envelope)}` : "at its top";
    const evidence = [`The reply to ${role} holds the object's fields ${place}.`];
    const createFits = fit(attributes, this.#created(object)) > 0;
    if (role === "read" && createFits) this.notes.propose("read", { envelope }, evidence);
    else this.notes.propose("envelope", envelope, evidence);
    await this.runner.relearn(object);
  }

  #created({ creation }: ScratchObject): Json | undefined {
    return creation && this.#heldIn("create", tryParseJson(creation.text));
  }

  /** The provider takes this part of a reply for the object. It finds a usual envelope by itself. */
  #heldIn(role: "create" | "read", json: Json | undefined): Json | undefined {
    const { attributes, operations } = this.runner.target;
    const operation = operations[role];
    return operation && jsonAt(json, envelopeIn(attributes, operation, json));
  }

  /** If the assumed key does not lead to the new object, each field of the create's reply is tried. */
  async #find(object: ScratchObject): Promise<ApiReply | undefined> {
    const { attributes, operations } = this.runner.target;
    const [created, key] = [this.#created(object), object.address.at(-1)];
    const reply = formatImportId(object.address, object.state) ? await object.ask() : undefined;
    if (!isObject(created) || key === undefined) return reply;
    if (reply && isSuccess(reply) && this.#isSame(created, reply)) return reply;
    const parameter = placeholdersIn(sourceOf(operations.read)).at(-1);
    const used = attributeAt(attributes, key);
    for (const [field, value] of entriesOf(created).filter(([, one]) => couldBeKey(one))) {
      const isField = Object.entries(attributes).some((one) => wireName(one) === field);
      if (!parameter || !isField || (used && wireName([key, used]) === field)) continue;
      const other = await object.ask(withValueAt(object.state, key, value));
      if (!isSuccess(other) || !this.#isSame(created, other, true)) continue;
      // The object may only have taken a moment to show.
      const again = reply && (await object.ask());
      if (again && isSuccess(again) && this.#isSame(created, again)) return again;
      this.notes.propose("parameters", { [parameter]: field }, [
        `The new object was found under its ${field}, and not under its ${key}.`,
      ]);
      await this.runner.relearn(object);
      if (object.address.at(-1) !== key) return other;
    }
    if (!reply || !isSuccess(reply)) return reply;
    const reason = `its ${key} leads to another object`;
    object.disown(reason);
    throw new ProviderError("Not found again", `A new object cannot be found: ${reason}.`);
  }

  /** The reply holds the run's mark if the new object does, and no other id than that. */
  #isSame(created: ObjectValue, { text }: ApiReply, needsProof = false): boolean {
    const { mark, target } = this.runner;
    const json = tryParseJson(text) ?? null;
    const [read] = placesIn(json, [])
      .map((path) => jsonAt(json, path))
      .sort((left, right) => fit(target.attributes, right) - fit(target.attributes, left));
    const shared = entriesOf(created).flatMap(([field, value]) => {
      const other = member(read, field);
      return isScalar(value) && isScalar(other) ? [[field, value, other] as const] : [];
    });
    const marked = shared.filter(([, value]) => holdsMark(value, mark));
    if (marked.length > 0) return marked.some(([, , other]) => holdsMark(other, mark));
    const ids = shared.filter(([field]) => isIdName(field));
    const agree = ids.every(([, value, other]) => String(value) === String(other));
    return agree && (!needsProof || ids.length > 0);
  }
}

function isSuccess({ status }: ApiReply): boolean {
  return status >= 200 && status < 300;
}

function isNothing(json: Json | undefined): boolean {
  return json === null || ((isObject(json) || isList(json)) && Object.keys(json).length === 0);
}

function couldBeKey(value: Value): boolean {
  return isScalar(value) && typeof value !== "boolean" && /^\w[^\s/]{0,99}$/.test(String(value));
}

/** This function counts the fields of the JSON that are attributes. */
function fit(attributes: Attributes, json: Json | undefined): number {
  return Object.entries(attributes).filter(
    (one) => !one[1].importId && (member(json, wireName(one)) ?? null) !== null,
  ).length;
}

function placesIn(json: Value, path: Path): Path[] {
  if (path.length > MAX_ENVELOPE_DEPTH) return [];
  if (isList(json)) return json.length === 1 ? placesIn(json[0] ?? null, [...path, 0]) : [];
  if (!isObject(json)) return [];
  return [path, ...entriesOf(json).flatMap(([name, part]) => placesIn(part, [...path, name]))];
}

/** The longest run of words in an error that does not depend on the object becomes a pattern. */
function phraseIn(json: Value, keys: readonly string[]): string | undefined {
  const [longest] = textsIn(json)
    .map((text) => keys.reduce((rest, key) => rest.replaceAll(key, "0"), text))
    .filter((text) => !/^\s*<|:\/\//.test(text))
    .flatMap((text) => text.match(/\b[A-Za-z]+(?:[ _][A-Za-z]+)+\b/g) ?? [])
    .sort((left, right) => right.length - left.length);
  return longest;
}
