import { addressOf, scopeOf } from "../../definition/address.js";
import { isSecretPart } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { isOnlyInUpdateQuery, isWrittenAfterCreate } from "../../definition/operation.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { type Call, codedError, ProviderError } from "../base/errors.js";
import {
  AlreadyExistsError,
  existsAlready,
  isAnother,
  keyIsTaken,
  unfindable,
} from "../calls/ownership.js";
import { checkParameters, parameterText } from "../calls/parameters.js";
import { NOT_ABOUT_THE_OBJECT } from "../calls/reply-meaning.js";
import { ResourceApi } from "../calls/resource-api.js";
import { ApiError } from "../http/reply.js";
import type { ApiClient } from "../http/types.js";
import { formatId } from "../lifecycle/id-format.js";
import { formatImportId, isFindable, scopedImportId } from "../lifecycle/import-id.js";
import { withAddress } from "../lifecycle/location.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import { partsOf } from "../values/parts.js";
import { isScalar, member, type ObjectValue } from "../values/value.js";
import { isSent } from "../wire/encode.js";
import { HttpSteps } from "./http-steps.js";
import { ignoredByCreate, warnOfRefusal, wouldErase } from "./ignored-by-create.js";
import { ObjectWatch } from "./object-watch.js";
import { withParentLock } from "./parent-lock.js";
import { ReadBack, withKnownAliases } from "./read-back.js";
import { retryOnStaleWrite } from "./stale-write.js";
import type { HookedOperations, Steps } from "./steps.js";
import { orderOfWrites, type WriteOrder } from "./write-order.js";

/** A singleton's `create` is its update, and its `first` has no read before. A `resend` may be refused. */
type BodyStep = "create" | "first" | "update" | "resend";

/** This remote manages an object through its operations, and checks each result. */
export class HttpRemote implements Remote {
  readonly address: readonly string[];
  readonly scope: readonly string[];
  readonly isReadInList: boolean;
  readonly takesOver: boolean;
  readonly position: Remote["position"];
  private readonly api: ResourceApi;
  private readonly steps: Steps;
  private readonly watch: ObjectWatch;

  /** @param typeName The import block in a message shows it. */
  constructor(
    private readonly attributes: Attributes,
    private readonly operations: HookedOperations,
    client: () => ApiClient,
    private readonly typeName = "TYPE",
    private readonly importFormat?: string,
  ) {
    this.address = addressOf(attributes, operations.read);
    this.scope = scopeOf(attributes, operations.read);
    this.isReadInList = operations.read.find !== undefined;
    this.takesOver = operations.create === undefined;
    const { position: name, read } = operations;
    if (name !== undefined)
      this.position = { name, exclusively: (call, work) => withParentLock(read.path, call, work) };
    this.api = new ResourceApi(attributes, client, operations.gone);
    this.watch = new ObjectWatch(attributes, operations.ready, (at, call) => this.read(at, call));
    const generated = new HttpSteps(this.api, operations, this.watch);
    this.steps = operations.adapt?.(generated, this.api) ?? generated;
  }

  readonly checkAddress = (planned: ObjectValue): void => {
    const { create, read } = this.operations;
    for (const operation of create ? [read, create] : [read])
      checkParameters(operation, this.attributes, planned);
  };

  readonly rewrites = (changed: readonly string[]): boolean => {
    const { update, send } = this.operations;
    const isWhole = update !== undefined && !update.jsonPatch && send !== "changed";
    return isWhole && changed.some((name) => this.needsUpdate(name));
  };

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const object = await this.steps.read(state, call);
    return object && withKnownAliases(this.attributes, object, state);
  }

  create(change: Change, call: Call): Promise<ObjectValue> {
    return this.locked(change.planned, call, () =>
      this.createOrAdopt(change, call).catch((error: unknown) => {
        throw error instanceof AlreadyExistsError ? this.importAdvice(error.object) : error;
      }),
    );
  }

  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    return this.locked(prior, call, async () => {
      const isWritten = [...change.changed].some((name) => this.needsUpdate(name));
      const { before, after } = this.ownWrites(change);
      const isRenamed = before.some((name) => this.address.includes(name));
      const isMoved = (isWritten || isRenamed) && (await this.checkNewAddress(change, prior, call));
      const fresh = await this.read(prior, call);
      if (!fresh) throw objectGone();
      // The object is still at its old address, but other parameters take their new values.
      const isParameter = ({ wire, mode }: Partial<Attribute> = {}): boolean =>
        wire === false && mode === "required";
      const old = mapRecord(change.planned, (value, name) =>
        isScalar(value) || isParameter(this.attributes[name])
          ? value
          : (member(prior, name) ?? null),
      );
      const back = this.readBack(change, call, withAddress(old, this.address, prior), fresh);
      await this.writeAttributes(change, back, call, before);
      if (isWritten) await this.writeBody(change, back, change.changed, call);
      else change.foundAt(back.at);
      if (isMoved) await this.checkOldAddress(prior, back, call);
      return this.writeAttributes(change, back, call, after);
    });
  }

  delete(state: ObjectValue, call: Call): Promise<void> {
    return this.locked(state, call, () => this.steps.delete(state, call));
  }

  private locked<Result>(
    state: ObjectValue,
    call: Call,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { lock } = this.operations;
    const parent =
      typeof lock === "string"
        ? parameterText(lock, { state, globals: this.api.client().globals })
        : lock?.value;
    return withParentLock(parent, call, work);
  }

  private readBack(change: Change, call: Call, at: ObjectValue, fresh: ObjectValue = {}): ReadBack {
    const { attributes, address, watch } = this;
    const resource = { attributes, address, watch, read: this.operations.read };
    const back = new ReadBack(resource, change, call);
    back.expectAt(at);
    back.object = fresh;
    return back;
  }

  private async createOrAdopt(change: Change, call: Call): Promise<ObjectValue> {
    const { create, update, singleton, adopt } = this.operations;
    const { planned } = change;
    if (!create) {
      const fresh = await this.read(planned, call);
      const back = this.readBack(change, call, planned, fresh ?? undefined);
      return this.writeAll(change, back, call, fresh ? "create" : "first");
    }
    const existing = singleton ? undefined : await this.lookFor(planned, call);
    if (existing && !adopt)
      throw new AlreadyExistsError(withAddress(planned, this.address, existing));
    if (existing && update) return this.takeOver(change, existing, call);
    return this.createNew(change, existing === null, call).catch((error: unknown) => {
      if (adopt && error instanceof AlreadyExistsError)
        return this.takeOver(change, error.object, call);
      throw error;
    });
  }

  private async takeOver(change: Change, existing: ObjectValue, call: Call): Promise<ObjectValue> {
    const { planned } = change;
    const at = withAddress(withAddress(planned, this.address, existing), this.address, planned);
    const back = this.readBack(change, call, at);
    await back.until();
    return this.writeAll(change, back, call, "update");
  }

  private async writeAll(
    change: Change,
    back: ReadBack,
    call: Call,
    step: BodyStep,
  ): Promise<ObjectValue> {
    const { before, after } = this.ownWrites(change);
    const isThere = step !== "first";
    if (isThere) await this.writeAttributes(change, back, call, before);
    await this.writeBody(change, back, change.changed, call, step);
    return this.writeAttributes(change, back, call, isThere ? after : [...before, ...after]);
  }

  private async createNew(change: Change, isAbsent: boolean, call: Call): Promise<ObjectValue> {
    const { attributes, address } = this;
    const { planned } = change;
    const desired = change.desired(undefined);
    const { record } = change;
    const reply = await this.steps.create({ at: planned, desired, isAbsent, record }, call);
    let state = change.record(reply);
    // What a lookup finds now, and did not find before, is the new object.
    if (isAbsent && !isFindable(this.address, state))
      state = change.record((await this.lookFor(planned, call)) ?? {});
    if (!isFindable(this.address, state)) throw unfindable(address);

    const back = this.readBack(change, call, state);
    back.expectAt(state, withAddress(state, address, reply));
    const late = [...change.changed].filter((name) => this.isLate(name, desired));
    const { before, after } = this.ownWrites(change, true);
    const isOwnWrite = (name: string): boolean => [...before, ...late, ...after].includes(name);
    const isConfirmed = (name: string, object: ObjectValue): boolean =>
      member(reply, name) !== undefined && back.isSame(name, reply, object);
    const isTold = !isFindable(this.address, planned);
    const object = await back.until((read) =>
      change.unmet(read).some((name) => !isOwnWrite(name) && !isConfirmed(name, read)),
    );
    if (isTold && isAnother(attributes, desired, object)) {
      change.disown();
      throw unfindable(address);
    }
    await this.writeAttributes(change, back, call, before);
    if (late.length > 0) await this.writeBody(change, back, new Set(late), call);
    const ignored = ignoredByCreate(attributes, this.operations, change, back.object).filter(
      (name) => this.needsUpdate(name) && !late.includes(name),
    );
    if (ignored.length > 0 && !wouldErase(attributes, this.operations, change, back.object, call))
      await this.writeBody(change, back, new Set(ignored), call, "resend");
    return this.writeAttributes(change, back, call, after);
  }

  /** The parts of the address that `shown` has take the place of those in `state`. */
  private idOf(state: ObjectValue, shown?: ObjectValue): string | undefined {
    return formatImportId(this.address, withAddress(state, this.address, shown));
  }

  /** The result is null if nothing is at the planned address, and undefined if the plan gives none. */
  private async lookFor(planned: ObjectValue, call: Call): Promise<ObjectValue | null | undefined> {
    const { lookup } = this.operations;
    try {
      if (isFindable(this.address, planned)) return await this.read(planned, call);
      const canLook = lookup && formatImportId(addressOf(this.attributes, lookup), planned);
      return canLook ? await this.api.read(lookup, planned, call) : undefined;
    } catch (error) {
      if (!(error instanceof ApiError) || NOT_ABOUT_THE_OBJECT.includes(error.reply.status))
        throw error;
      const advice = `This read was to show that no other object has the key, so nothing was written. If the API answers so for an object that does not exist, the provider's spec needs gone: { statuses } or gone: { message }.`;
      throw new ApiError(error.reply, advice);
    }
  }

  private importAdvice(object: ObjectValue): ProviderError {
    const { attributes, address, scope } = this;
    const isSecret = [...address, ...scope].some((name) => isSecretPart(attributes, name));
    const stated = this.importFormat && formatId(this.importFormat, object);
    const id = stated ?? scopedImportId(address, scope, object);
    return existsAlready(this.typeName, isSecret ? undefined : id);
  }

  /** The result is true if the update moves the object. A new address that is taken is an error. */
  private async checkNewAddress(
    { planned }: Change,
    prior: ObjectValue,
    call: Call,
  ): Promise<boolean> {
    if (this.idOf(planned) === undefined || this.idOf(planned) === this.idOf(prior)) return false;
    const there = await this.lookFor(planned, call);
    if (!there) return true;
    // A server may know one object under several spellings of its key.
    const here = await this.read(prior, call);
    const isShown = this.address.some(
      (name) => member(there, name.replace(/\..*/, "")) !== undefined,
    );
    const isItself = isShown && here && this.idOf(planned, there) === this.idOf(prior, here);
    if (!isItself) throw keyIsTaken(this.address);
    return false;
  }

  /** An update under a new key may have made a copy, and not moved the object. */
  private async checkOldAddress(prior: ObjectValue, back: ReadBack, call: Call): Promise<void> {
    if (this.idOf(back.at) === this.idOf(prior)) return;
    const old = await this.read(prior, call).catch(() => null);
    if (!old || this.idOf(prior, old) !== this.idOf(prior)) return;
    const detail = `The object is at its new ${this.address.join(", ")}, but ${this.operations.read.path} still finds one at the old. If the update made a copy, delete the old object, and give the key forceNew: true in the provider's spec.`;
    call.report({ severity: "warning", summary: "The old object may be left behind", detail });
    await back.until();
  }

  private hasOwnWrite(name: string): boolean {
    return own(this.operations.writes, name) !== undefined;
  }

  private ownWrites({ changed, planned }: Change, isNew = false): WriteOrder {
    const { attributes, operations, address } = this;
    const names = [...changed].filter((name) => !isNew || isWrittenAfterCreate(operations, name));
    return orderOfWrites(attributes, operations, address, names, planned);
  }

  private needsUpdate(name: string): boolean {
    const attribute = own(this.attributes, own(this.attributes, name)?.digestOf ?? name);
    if (attribute === undefined || this.hasOwnWrite(name)) return false;
    const { query, headers } = this.operations.update ?? {};
    const isParameter = [query, headers].some((all) => Object.values(all ?? {}).includes(name));
    return isSent(attribute, "update") || (isParameter && !this.address.includes(name));
  }

  /** An attribute is late if it is configured with a part that only an update can write. */
  private isLate(name: string, desired: ObjectValue): boolean {
    const attribute = own(this.attributes, name);
    if (!attribute || this.hasOwnWrite(name)) return false;
    if (attribute.wire === false && isOnlyInUpdateQuery(this.operations, name)) return true;
    return partsOf(attribute, own(desired, name)).some(
      (part) => part.attribute.sentOn === "update",
    );
  }

  /** The update is sent over the last read, and corrected until a read shows the result. */
  private async writeBody(
    change: Change,
    back: ReadBack,
    names: ReadonlySet<string>,
    call: Call,
    step: BodyStep = "update",
  ): Promise<void> {
    const { update } = this.operations;
    if (!update) {
      await back.until();
      return;
    }
    const { attributes, address } = this;
    const changed = new Set([...names].map((name) => own(attributes, name)?.digestOf ?? name));
    const edit = { changed, authored: change.authored };
    const { at } = back;
    const record = (object: ObjectValue): ObjectValue =>
      change.record({
        ...pick(at, (name) => address.includes(name)),
        ...object,
      });
    const reply = await retryOnStaleWrite(attributes, update, async (isAgain) => {
      const fresh = step === "first" ? undefined : isAgain ? await back.until() : back.object;
      const write = { at, desired: change.desired(fresh), fresh, edit, record };
      return this.steps[step === "create" || step === "first" ? "create" : "update"](write, call);
    }).catch((error: unknown) => {
      if (step !== "resend") throw error;
      warnOfRefusal(error, names, call);
    });
    if (!reply) return;
    // An earlier write has noted the old address, which must not outlast a failed read.
    const moves = (name: string): boolean => names.has(name) && !this.hasOwnWrite(name);
    if (address.some((part) => moves(part.replace(/\..*/, "")))) change.foundAt(change.planned);
    const before = back.object;
    const state = withAddress(record(reply), address, withAddress(at, address, change.planned));
    back.expectAt(state, withAddress(state, address, reply), at);

    const unmoved = (object: ObjectValue, since: ObjectValue): string[] =>
      change
        .unmet(object)
        .filter(
          (name) => names.has(name) && !this.hasOwnWrite(name) && back.isSame(name, since, object),
        );
    const isPartial = this.operations.send === "changed";
    await back.until(
      (object) =>
        back.isUntouched(before, object) &&
        (unmoved(object, before).length > 0 || !back.agreesWith(reply, object, isPartial)),
    );
    for (let shows; (shows = await this.steps.correct(back.at, call));) {
      const hasShown = shows;
      await back.until(() => !hasShown());
    }
    await back.stillUntil((object) => unmoved(object, before).length > 0);
  }

  /** The object is read after each attribute's own operation, and the last read is the result. */
  private async writeAttributes(
    change: Change,
    back: ReadBack,
    call: Call,
    names: readonly string[],
  ): Promise<ObjectValue> {
    const { record } = change;
    const prior = change.before.state;
    const carried: string[] = [];
    for (const name of names) {
      const fresh = back.object;
      // An earlier operation that also required this attribute has written it.
      if (carried.includes(name) && !change.unmet(fresh).includes(name)) continue;
      carried.push(...Object.values(own(this.operations.writes, name)?.operation.fieldsFrom ?? {}));
      const write = { at: back.at, desired: change.desired(fresh), fresh, prior, record };
      if (!(await this.steps.writeAttribute(name, write, call))) continue;
      change.record({});
      if (this.address.includes(name))
        back.expectAt(withAddress(back.at, [name], change.planned), undefined, back.at);
      change.foundAt(back.at);
      await back.until(
        (object) => back.isSame(name, fresh, object) && change.unmet(object).includes(name),
      );
    }
    return back.object;
  }
}

export function objectGone(): ProviderError {
  const detail = "It was deleted after the plan was made. Plan again to create it anew.";
  return codedError("not-found", "The object is gone", detail);
}
