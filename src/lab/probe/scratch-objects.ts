import { addressOf } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import {
  type Call,
  codedError,
  HttpSteps,
  ObjectWatch,
  ProviderError,
  ResourceApi,
  secretsIn,
  withTimeLimit,
} from "../../runtime/api.js";
import { formatImportId } from "../../runtime/schemas.js";
import {
  durationMs,
  isScalar,
  type ObjectValue,
  showValue,
  valueAt,
  withValueAt,
} from "../../runtime/values/index.js";
import type { Leftover } from "../sandbox/index.js";
import { isInDoubt, reasonOf, Vanished } from "../sandbox/refusals.js";
import { asItWas, changedAttributes, writtenOver } from "./restoring.js";
import { labelOf, type ProbeTarget } from "./targets.js";

/** This is what all of a run's objects share. */
export interface ScratchRegistry {
  /** It marks the names of this run's objects. */
  readonly suffix: string;
  readonly stop: AbortSignal;
  readonly abandon: AbortSignal;
  /** This is what may still be on the server, oldest first. */
  readonly objects: Set<ScratchObject>;
  readonly leftovers: Leftover[];
  /** Text that no output may show. */
  readonly secrets: Set<string>;
  writes: number;
}

/** One object that this run creates, or a singleton that it was allowed to change. */
export class ScratchObject {
  readonly attributes: Attributes;
  readonly address: readonly string[];
  readonly #api: ResourceApi;
  readonly #watch: ObjectWatch;
  readonly #steps: HttpSteps;
  /** This is what fills in its parameters. */
  #at: ObjectValue = {};
  #last: ObjectValue = {};
  #wasRead = false;
  /** Invented, unless the author gave them, and then concealed from the start. */
  readonly #sentSecrets = new Set<string>();
  /** A singleton's values from before the run. */
  #original: ObjectValue | undefined;

  constructor(
    private readonly target: ProbeTarget,
    private readonly registry: ScratchRegistry,
  ) {
    this.attributes = target.attributes;
    this.address = addressOf(this.attributes, this.target.operations.read);
    this.#api = new ResourceApi(this.attributes, () => target.client, this.target.operations.gone);
    this.#watch = new ObjectWatch(this.attributes, this.target.operations.ready, (at, call) =>
      this.#steps.read(at, call),
    );
    this.#steps = new HttpSteps(this.#api, this.target.operations, this.#watch);
    for (const values of [target.given, target.updates]) this.#conceal(values);
  }

  /** This is the object as it was last read, with its address. */
  get state(): ObjectValue {
    return { ...this.#last, ...this.#at };
  }

  /** Never writes over an object that it can see to be there already, except a singleton. */
  async create(desired: ObjectValue): Promise<ObjectValue> {
    this.#at = desired;
    const existing = await this.#limited("read", (call) => this.#lookUp(call));
    if (existing && this.target.operations.create) {
      throw new ProviderError("It exists", `${this.#id()} exists already, and is left alone.`);
    }
    this.#original = existing ?? undefined;
    if (existing) this.registry.objects.add(this);
    const record = (reply: ObjectValue): void => {
      this.#record(reply);
    };
    const write = {
      at: desired,
      desired: writtenOver(this.attributes, this.#original, desired),
      fresh: this.#original,
    };
    await this.#writing("create", desired, async (call) => {
      try {
        record(await this.#steps.create({ ...write, record }, call));
      } catch (error) {
        if (!this.registry.objects.has(this) && isInDoubt(error)) await this.#resolveDoubt(error);
        throw error;
      }
    });
    if (this.#respelt().length > 0) await this.#limited("read", (call) => this.#findAgain(call));
    return this.read();
  }

  async update(desired: ObjectValue): Promise<void> {
    const write = { at: this.state, desired, fresh: this.#last, record: () => undefined };
    await this.#writing("update", desired, async (call) => {
      this.#record(await this.#steps.update(write, call));
    });
  }

  /** It runs an attribute's own operation. `fresh` holds what is to be replaced. */
  async writeAttribute(name: string, desired: ObjectValue, fresh: ObjectValue): Promise<void> {
    const write = { at: this.state, desired, fresh, record: () => undefined };
    await this.#writing("update", desired, (call) => this.#steps.writeAttribute(name, write, call));
  }

  async read(): Promise<ObjectValue> {
    const object = await this.#limited("read", (call) => this.#watch.settled(this.state, call));
    this.#wasRead = object !== null;
    if (!object) throw new Vanished(this.#id());
    this.#conceal(object);
    return (this.#last = object);
  }

  /** It deletes it, or puts a singleton back as it was. What stays is named among the leftovers. */
  async remove(): Promise<void> {
    if (!this.registry.objects.has(this)) return;
    const reason = await this.#limited("delete", (call) => this.#undo(call), "abandon").catch(
      (error: unknown) => (error instanceof ProviderError ? reasonOf(error) : String(error)),
    );
    this.registry.objects.delete(this);
    if (reason !== undefined) this.#leave(reason);
  }

  /** It gives why something stays, if it does. */
  async #undo(call: Call): Promise<string | undefined> {
    const { create, delete: deletion } = this.target.operations;
    if (this.target.isInDraft && !(create && deletion)) return undefined;
    if (this.#original) return this.#restore(this.#original, call);
    if (!deletion) return "the API has no delete for it";
    if (!this.#isAddressed()) return "the reply to its create did not say where it is";
    // A delete at a wrong address would pass for a success.
    if (!this.#wasRead && !(await this.#findAgain(call))) return "it could not be found again";
    await this.#steps.delete(this.state, call);
    return undefined;
  }

  /** Looks for it also under the names that the server may have made of ours without saying so. */
  async #findAgain(call: Call): Promise<boolean> {
    for (const at of [this.#at, ...this.#respelt()]) {
      // Where a read fails, a delete is still worth a try.
      if (!(await this.#steps.read(at, call).catch(() => at === this.#at))) continue;
      this.#at = at;
      return true;
    }
    return false;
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
    const fresh = (await this.#steps.read(this.state, call)) ?? {};
    const desired = asItWas(this.attributes, original, fresh);
    await this.#steps.update({ at: this.state, desired, fresh, record: () => undefined }, call);
    const now = await this.#watch.settled(this.state, call);
    const changed = changedAttributes(this.attributes, original, now ?? {});
    return changed.length > 0 ? `these could not be put back: ${changed.join(", ")}` : undefined;
  }

  /** It gives undefined where the values that were sent are not enough to find it. */
  async #lookUp(call: Call): Promise<ObjectValue | null | undefined> {
    if (this.#isAddressed()) return this.#steps.read(this.#at, call);
    const { lookup } = this.target.operations;
    const isEnough = lookup && formatImportId(addressOf(this.attributes, lookup), this.#at);
    return isEnough ? this.#api.read(lookup, this.#at, call) : undefined;
  }

  /** It was not there before the create, so if it is now, it is ours. */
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
    for (const path of this.address.map((name) => name.split("."))) {
      const part = valueAt(reply, path);
      if (isScalar(part)) this.#at = withValueAt(this.#at, path, part);
    }
  }

  #conceal(object: ObjectValue): void {
    for (const secret of secretsIn(this.attributes, object)) {
      if (!this.#sentSecrets.has(secret)) this.registry.secrets.add(secret);
    }
  }

  #isAddressed(): boolean {
    return formatImportId(this.address, this.#at) !== undefined;
  }

  #id(): string {
    const type = { kind: "object", attributes: this.attributes } as const;
    return formatImportId(this.address, this.#at) ?? showValue(type, this.#at, false);
  }

  #leave(reason: string): void {
    const { create, delete: deletion } = this.target.operations;
    const isExpected = create !== undefined && deletion === undefined;
    this.registry.leftovers.push({
      resource: labelOf(this.target),
      id: this.#id(),
      reason,
      isExpected,
    });
  }

  #writing(action: Action, sent: ObjectValue, work: Work<unknown>): Promise<unknown> {
    for (const secret of secretsIn(this.attributes, sent)) this.#sentSecrets.add(secret);
    this.registry.writes++;
    return this.#limited(action, work);
  }

  async #limited<T>(action: Action, work: Work<T>, until: "stop" | "abandon" = "stop"): Promise<T> {
    const signal = this.registry[until];
    if (signal.aborted) throw codedError("interrupted", "Interrupted", "The run was stopped.");
    const limit = this.target.timeouts?.[action] ?? "20m";
    const reason = (): Error =>
      codedError("timed-out", "Timed out", `The ${action} took over ${limit}.`);
    return withTimeLimit(signal, durationMs(limit) ?? Infinity, reason, (limited) =>
      work({ signal: limited, report: () => undefined }),
    );
  }
}

type Action = "create" | "read" | "update" | "delete";
type Work<T> = (call: Call) => Promise<T>;
