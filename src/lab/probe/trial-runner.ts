import { mapRecord, own } from "../../definition/records.js";
import { ApiError, ProviderError, quote } from "../../runtime/api.js";
import type { ObjectValue, Value } from "../../runtime/values/index.js";
import type { Channel } from "./fields.js";
import { CreateGuesses } from "./guesses.js";
import { counterpart, LOST } from "../sandbox/likeness.js";
import { isRefusal, reasonOf, Vanished } from "../sandbox/refusals.js";
import { writtenOver } from "./restoring.js";
import { type ScratchRegistry, ScratchObject } from "./scratch-objects.js";
import { type TrialInput, usualValues } from "./trial-input.js";
import { labelOf, type ProbeTarget } from "./targets.js";

/** `stored` is undefined where the read leaves the field out. */
export type TrialOutcome =
  | { readonly kind: "stored"; readonly stored: Value | undefined }
  | { readonly kind: "refused"; readonly reason: string };

interface Subject {
  readonly object: ScratchObject;
  readonly usual: ObjectValue;
  /** A read gave this after the create. */
  readonly initial: ObjectValue;
  /** The last value of each attribute that has an operation of its own. */
  readonly written: Map<string, Value>;
}

/** It writes values to throwaway objects of one target, and reads them back. */
export class TrialRunner {
  /** Top-level values that an update was seen to store. */
  readonly accepted = new Map<string, Value>();
  /** By wire path, texts that were accepted as elements of a list. */
  readonly elements = new Map<string, readonly string[]>();
  readonly guesses: CreateGuesses;
  #subject: Subject | undefined;
  #creates = 0;
  #hasWorked = false;

  constructor(
    readonly target: ProbeTarget,
    readonly suffix: string,
    private readonly registry: ScratchRegistry,
  ) {
    this.guesses = new CreateGuesses(target);
  }

  /** Where a create would leave something behind, there is only one. */
  get canRecreate(): boolean {
    const { create, delete: deletion } = this.target.operations;
    return create !== undefined && deletion !== undefined && !this.#hasLittered();
  }

  /** The object that updates go to. Throws if it cannot be created. */
  async subject(): Promise<Subject> {
    while (!this.#subject) {
      const [object, usual] = [new ScratchObject(this.target, this.registry), this.#nextValues()];
      try {
        this.#subject = { object, usual, initial: await object.create(usual), written: new Map() };
        this.#hasWorked = true;
      } catch (error) {
        await object.remove();
        const mayRetry = error instanceof ApiError && isRefusal(error) && !this.#hasWorked;
        if (!mayRetry || this.#hasLittered() || !this.guesses.revise(quote(error.reply)))
          throw error;
      }
    }
    return this.#subject;
  }

  async attempt({ values, path }: TrialInput, channel: Channel): Promise<TrialOutcome> {
    if (channel === "update") await this.subject();
    try {
      const read = await (channel === "create" ? this.#create(values) : this.update(values));
      return outcomeOf(counterpart(values, read, path));
    } catch (error) {
      const isSubjectLost = channel === "update" && error instanceof Vanished;
      if (!isRefusal(error) || isSubjectLost) throw error;
      return { kind: "refused", reason: reasonOf(error) };
    }
  }

  /** It reads the subject again, with no write in between. */
  async reread({ values, path }: TrialInput): Promise<TrialOutcome> {
    return outcomeOf(counterpart(values, await (await this.subject()).object.read(), path));
  }

  /** All else goes back to what it was after the create, so that trials do not add up. */
  async update(values: ObjectValue): Promise<ObjectValue> {
    const subject = await this.subject();
    const { object, usual, initial } = subject;
    const { writes, send } = this.target.operations;
    const inBody = mapRecord(values, (value, name) => (own(writes, name) ? undefined : value));
    if (Object.keys(inBody).length > 0) {
      // A server may refuse the very "" that it gives.
      const held = mapRecord(initial, (value) => (value === "" ? undefined : value));
      const whole = writtenOver(object.attributes, held, this.#joined(usual, inBody));
      await object.update(send === "changed" ? inBody : whole);
    }
    for (const [name, value] of Object.entries(values)) {
      if (own(writes, name)) await this.#writeAttribute(subject, name, value);
    }
    return object.read();
  }

  async close(): Promise<void> {
    await this.#subject?.object.remove();
    this.#subject = undefined;
  }

  /** Where elements are written one by one, their keys may be unknown: ours go, and new ones come. */
  async #writeAttribute({ object, written }: Subject, name: string, value: Value): Promise<void> {
    const before = written.get(name);
    if (before !== undefined && own(this.target.operations.writes, name)?.elements) {
      await object.writeAttribute(name, { [name]: [] }, { [name]: before });
      written.delete(name);
    }
    await object.writeAttribute(name, { [name]: value }, {});
    written.set(name, value);
  }

  /** The subject goes first, as it may hold a name that the author gave. */
  async #create(values: ObjectValue): Promise<ObjectValue> {
    if (!this.#hasLittered()) await this.close();
    if (this.#hasLittered()) {
      throw new ProviderError("Not created", "An earlier object may still be on the server.");
    }
    const object = new ScratchObject(this.target, this.registry);
    try {
      return await object.create(this.#joined(this.#nextValues(), values));
    } finally {
      await object.remove();
    }
  }

  /** One alternative of a union takes the place of another. */
  #joined(usual: ObjectValue, values: ObjectValue): ObjectValue {
    const variants = Object.entries(this.target.attributes).flatMap(([name, { variant }]) =>
      variant ? [name] : [],
    );
    const isSwitched = variants.some((name) => name in values);
    const kept = mapRecord(usual, (value, name) =>
      isSwitched && variants.includes(name) ? undefined : value,
    );
    return { ...kept, ...values };
  }

  #hasLittered(): boolean {
    return this.registry.leftovers.some(({ resource }) => resource === labelOf(this.target));
  }

  /** A server may hold on to the name of a deleted object. */
  #nextValues(): ObjectValue {
    const suffix = `${this.suffix}n${++this.#creates}`;
    return { ...usualValues(this.target, suffix), ...this.guesses.values(suffix) };
  }
}

function outcomeOf(stored: Value | undefined | typeof LOST): TrialOutcome {
  if (stored !== LOST) return { kind: "stored", stored };
  return { kind: "refused", reason: "The server accepted it, but a read does not hold it." };
}
