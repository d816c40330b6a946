import { addressOf } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Timeouts } from "../../definition/provider.js";
import { pick } from "../../definition/records.js";
import {
  type ApiReply,
  type Call,
  codedError,
  envelopeIn,
  isFindable,
  jsonAt,
  ProviderError,
  retryOnStaleWrite,
  secretsIn,
  withAddress,
  withTimeLimit,
  type Write,
} from "../../runtime/api.js";
import { formatImportId } from "../../runtime/schemas.js";
import {
  durationMs,
  entriesOf,
  member,
  stringifyJson,
  tryParseJson,
  type Json,
  type ObjectValue,
  showValue,
  valueAt,
  withValueAt,
} from "../../runtime/values/index.js";
import type { Interrupts } from "./interrupts.js";
import type { Leftover } from "./leftovers.js";
import { isInDoubt, isRefusal, reasonOf, Vanished } from "./refusals.js";
import { asItWas, changedAttributes, desiredOver } from "./restoring.js";
import { type CallTarget, eventually, ObjectCalls, quietCall } from "./object-calls.js";

/** A target describes one sort of scratch object. */
export interface ScratchTarget extends CallTarget {
  /** Leftovers are listed under this name. */
  readonly label: string;
  readonly timeouts?: Timeouts;
  /** The author gave these values, or they come from parents. */
  readonly given?: ObjectValue;
  /** The author gave these values for an update. */
  readonly updates?: ObjectValue;
  /** The object lies in a draft that is deleted with its parent. */
  readonly isInDraft?: boolean;
}

/** All of a run's objects share one registry. */
export interface ScratchRegistry extends Interrupts {
  /** The suffix marks the names of this run's objects. */
  readonly suffix: string;
  /** These objects may still be on the server. The oldest comes first. */
  readonly objects: Set<ScratchObject>;
  readonly leftovers: Leftover[];
  /** No output may show these texts. */
  readonly secrets: Set<string>;
}

export function scratchRegistry(suffix: string, { stop, abandon }: Interrupts): ScratchRegistry {
  return { suffix, stop, abandon, objects: new Set(), leftovers: [], secrets: new Set() };
}

/** A scratch object is one that the run creates, or a singleton that it was allowed to change. */
export class ScratchObject {
  #calls: ObjectCalls;
  /** These values fill in its parameters. */
  #at: ObjectValue = {};
  #sent: ObjectValue = {};
  #last: ObjectValue = {};
  #wasRead = false;
  #creation: ApiReply | undefined;
  /**
   * These secrets are invented, unless the author gave them, in which case they are concealed from
   * the start.
   */
  readonly #sentSecrets = new Set<string>();
  /** A singleton had these values before the run. */
  #original: ObjectValue | undefined;

  constructor(
    private target: ScratchTarget,
    private readonly registry: ScratchRegistry,
  ) {
    this.#calls = new ObjectCalls(target);
    for (const values of [target.given, target.updates]) this.#conceal(values ?? {});
  }

  get attributes(): Attributes {
    return this.target.attributes;
  }

  get address(): readonly string[] {
    return addressOf(this.attributes, this.target.operations.read);
  }

  /** The state is the object as it was last read, with its address. */
  get state(): ObjectValue {
    return this.#withAddress(this.#last, this.#at);
  }

  /** The last read's reply held the object in this form. */
  get json(): Json {
    return this.#calls.json;
  }

  /** The server answered its create with this. */
  get creation(): ApiReply | undefined {
    return this.#creation;
  }

  /** The object is from now on read and written by a corrected definition. */
  redefine(target: ScratchTarget): void {
    this.target = target;
    this.#calls = new ObjectCalls(target);
    const { create } = target.operations;
    if (!create || !this.#creation || this.#wasRead) return;
    this.#record(this.#calls.created(create, this.#creation, this.#sent));
  }

  /** A create never writes over an object that it can see is there, except a singleton. */
  async create(desired: ObjectValue): Promise<void> {
    this.#at = this.#sent = desired;
    const existing = await this.#limited("read", (call) => this.#lookUp(call));
    if (existing && this.target.operations.create) {
      throw new ProviderError("It exists", `${this.#id()} exists already, and is left alone.`);
    }
    this.#original = existing ?? undefined;
    if (existing) this.registry.objects.add(this);
    const record = (reply: ObjectValue): void => {
      this.#record(reply);
    };
    const fresh = this.#original;
    const others = fresh && pick(fresh, (name) => !(name in desired));
    const write = { at: desired, desired: desiredOver(this.attributes, others, desired), fresh };
    this.#noteSent(desired);
    await this.#limited("create", async (call) => {
      try {
        record(
          await this.#calls.steps.create({ ...write, isAbsent: existing === null, record }, call),
        );
        this.#creation = this.#calls.creation;
      } catch (error) {
        if (!this.registry.objects.has(this) && isInDoubt(error)) await this.#resolveDoubt(error);
        throw error;
      }
    });
    if (this.#respelt().length > 0) await this.#limited("read", (call) => this.#findAgain(call));
  }

  /** This method sends the read for these values, and gives the reply whatever it says. */
  ask(at: ObjectValue = this.state): Promise<ApiReply> {
    const read = { idempotent: true, ...this.target.operations.read };
    return this.#limited("read", (call) => this.#calls.send(read, at, call));
  }

  /** The result says whether the provider's own read finds that nothing is at this address. */
  async readsAsGone(at: ObjectValue = this.state): Promise<boolean> {
    const { read } = this.target.operations;
    try {
      return (await this.#limited("read", (call) => this.#calls.read(read, at, call))) === null;
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  }

  /** This method updates as the provider does. `change` gets the object as it is just before. */
  async update(change: (fresh: ObjectValue) => Pick<Write, "desired" | "edit">): Promise<void> {
    const { update } = this.target.operations;
    if (!update) return;
    await this.#limited("update", (call) =>
      retryOnStaleWrite(this.attributes, update, async () => {
        const fresh = await this.#calls.steps.read(this.state, call);
        if (!fresh) throw new Vanished(this.#id());
        const write = { ...change(fresh), at: this.state, fresh, record: () => undefined };
        this.#noteSent(write.edit?.authored ?? write.desired);
        this.#record(await this.#calls.steps.update(write, call));
      }),
    );
  }

  /** Its address leads to another object, so nothing more is sent there. */
  disown(reason: string): void {
    if (this.registry.objects.delete(this)) this.#leave(reason);
  }

  /** This method runs an attribute's own operation. `fresh` holds what is to be replaced. */
  async writeAttribute(name: string, desired: ObjectValue, fresh: ObjectValue): Promise<void> {
    const write = { at: this.state, desired, fresh, record: () => undefined };
    this.#noteSent(desired);
    await this.#limited("update", (call) => this.#calls.steps.writeAttribute(name, write, call));
  }

  async read(): Promise<ObjectValue> {
    const object = await this.#limited("read", (call) =>
      this.#calls.watch.settled(this.state, call),
    );
    if (object && !this.#wasRead && this.#isForeign()) {
      throw new ProviderError("Not found again", `${this.#id()} leads to another object.`);
    }
    this.#wasRead = object !== null;
    if (!object) throw new Vanished(this.#id());
    this.#conceal(object);
    return (this.#last = object);
  }

  /** A singleton is put back as it was. An object that stays is named among the leftovers. */
  async remove(): Promise<void> {
    if (!this.registry.objects.has(this)) return;
    const reason = await this.#limited("delete", (call) => this.#undo(call), "abandon").catch(
      (error: unknown) => (error instanceof ProviderError ? reasonOf(error) : String(error)),
    );
    this.registry.objects.delete(this);
    if (reason !== undefined) this.#leave(reason);
  }

  /** After `remove`, this names the object among the leftovers if a read still finds it. */
  async expectGone(): Promise<void> {
    const isNamed = this.registry.leftovers.some(
      ({ resource, id }) => resource === this.target.label && id === this.#id(),
    );
    if (isNamed || (await eventually(() => this.readsAsGone()))) return;
    this.#leave("it was deleted, but is not seen to be gone");
  }

  /** The result says why something stays, if it does. */
  async #undo(call: Call): Promise<string | undefined> {
    const { create, delete: deletion } = this.target.operations;
    if (this.target.isInDraft && !(create && deletion)) return undefined;
    if (this.#original) return this.#restore(this.#original, call);
    if (!deletion) return "the API has no delete for it";
    if (!isFindable(this.address, this.#at))
      return "the reply to its create did not say where it is";
    // A delete at a wrong address would pass for a success.
    if (!this.#wasRead && !(await this.#findAgain(call))) return "it could not be found again";
    await this.#calls.steps.delete(this.state, call);
    return undefined;
  }

  /** The search includes names that the server may have made of ours without saying so. */
  async #findAgain(call: Call): Promise<boolean> {
    for (const at of [this.#at, ...this.#respelt()]) {
      // Where a read fails, a delete is still worth a try.
      if (!(await this.#calls.steps.read(at, call).catch(() => at === this.#at))) continue;
      if (this.#isForeign()) return false;
      this.#at = at;
      return true;
    }
    return false;
  }

  /** The wrong field may have been taken for the server's key. What that finds lacks the run's mark. */
  #isForeign(): boolean {
    const isKeyOurs = valueAt(this.#sent, this.address.at(-1)?.split(".") ?? []) !== undefined;
    const isMarked = (text = ""): boolean => text.toLowerCase().includes(this.registry.suffix);
    const { json } = this.#calls;
    const [{ create }, reply] = [this.target.operations, tryParseJson(this.#creation?.text ?? "")];
    const envelope = create ? envelopeIn(this.attributes, create, reply) : [];
    const shown = entriesOf(jsonAt(reply, envelope)).filter(
      ([field, value]) => typeof value === "string" && isMarked(value) && member(json, field),
    );
    return !isKeyOurs && shown.length > 0 && !isMarked(stringifyJson(json));
  }

  /** Only a name with the run's mark is still ours in another spelling. */
  #respelt(): ObjectValue[] {
    const path = this.address.at(-1)?.split(".") ?? [];
    const name = valueAt(this.#at, path);
    if (typeof name !== "string" || !name.toLowerCase().includes(this.registry.suffix)) return [];
    const plain = name.trim();
    const others = new Set([plain, plain.toLowerCase(), plain.toUpperCase()]);
    others.delete(name);
    return [...others].map((other) => withValueAt(this.#at, path, other));
  }

  async #restore(original: ObjectValue, call: Call): Promise<string | undefined> {
    const fresh = (await this.#calls.steps.read(this.state, call)) ?? {};
    const desired = asItWas(this.attributes, original, fresh);
    const write = { at: this.state, desired, fresh, record: () => undefined };
    await this.#calls.steps.update(write, call);
    const now = await this.#calls.watch.settled(this.state, call);
    const changed = changedAttributes(this.attributes, original, now ?? {});
    return changed.length > 0 ? `these could not be put back: ${changed.join(", ")}` : undefined;
  }

  /** The result is undefined where the values that were sent are not enough to find it. */
  async #lookUp(call: Call): Promise<ObjectValue | null | undefined> {
    if (isFindable(this.address, this.#at)) return this.#calls.steps.read(this.#at, call);
    const { lookup } = this.target.operations;
    const isEnough = lookup && formatImportId(addressOf(this.attributes, lookup), this.#at);
    if (isEnough) return this.#calls.read(lookup, this.#at, call);
    return this.#calls.namesake(this.#at, call);
  }

  /** The object was not there before the create, so if it is now, it is ours. */
  async #resolveDoubt(error: ProviderError): Promise<void> {
    const found = await this.#limited("read", (call) => this.#lookUp(call), "abandon").catch(
      () => undefined,
    );
    if (found) this.#record(found);
    else if (found === undefined) this.#leave(`it may exist. ${reasonOf(error)}`);
  }

  #record(reply: ObjectValue): void {
    this.registry.objects.add(this);
    this.#conceal(reply);
    this.#at = this.#withAddress(this.#at, reply);
  }

  /** A parameter that no reply holds is taken from `source` too. */
  #withAddress(object: ObjectValue, source: ObjectValue): ObjectValue {
    const parameters = Object.keys(this.attributes).filter(
      (name) => this.attributes[name]?.wire === false,
    );
    return withAddress(object, [...this.address, ...parameters], source);
  }

  #conceal(object: ObjectValue): void {
    for (const secret of secretsIn(this.attributes, object)) {
      if (!this.#sentSecrets.has(secret)) this.registry.secrets.add(secret);
    }
  }

  #id(): string {
    const type = { kind: "object", attributes: this.attributes } as const;
    return formatImportId(this.address, this.#at) ?? showValue(type, this.#at, false);
  }

  #leave(reason: string): void {
    const { label, operations } = this.target;
    const isExpected = operations.create !== undefined && operations.delete === undefined;
    this.registry.leftovers.push({ resource: label, id: this.#id(), reason, isExpected });
  }

  #noteSent(sent: ObjectValue): void {
    for (const secret of secretsIn(this.attributes, sent)) this.#sentSecrets.add(secret);
  }

  async #limited<T>(
    action: keyof Timeouts,
    work: (call: Call) => Promise<T>,
    until: "stop" | "abandon" = "stop",
  ): Promise<T> {
    const signal = this.registry[until];
    if (signal.aborted) throw codedError("interrupted", "Interrupted", "The run was stopped.");
    const limit = this.target.timeouts?.[action] ?? "20m";
    const reason = (): Error =>
      codedError("timed-out", "Timed out", `The ${action} took over ${limit}.`);
    return withTimeLimit(quietCall(signal), durationMs(limit) ?? Infinity, reason, work);
  }
}
