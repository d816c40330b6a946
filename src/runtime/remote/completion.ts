import { addressOf } from "../../definition/address.js";
import type { Operation, Operations } from "../../definition/operation.js";
import { pick } from "../../definition/records.js";
import type { ApiReply } from "../http/types.js";
import { AlreadyExistsError } from "../calls/ownership.js";
import { parametersInUrl } from "../calls/parameters.js";
import type { ResourceApi } from "../calls/resource-api.js";
import { isFindable } from "../lifecycle/import-id.js";
import { located } from "../lifecycle/location.js";
import type { Write } from "./steps.js";
import { type Call, ProviderError, warning } from "../base/errors.js";
import type { Json } from "../values/json.js";
import { isObject, isScalar, type ObjectValue, valueAt } from "../values/value.js";
import { decodeObject } from "../wire/decode.js";
import { findTask, type StartedTask } from "../calls/find-task.js";
import { followTask, TaskFailure } from "../calls/follow-task.js";
import type { ObjectWatch } from "./object-watch.js";
import { isLink } from "../calls/usual-fields.js";

/** A write is followed from its successful reply to the end of the work that it started. */
export class Completion {
  private readonly address: readonly string[];

  constructor(
    private readonly api: ResourceApi,
    private readonly operations: Operations,
    private readonly watch: ObjectWatch,
  ) {
    this.address = addressOf(api.attributes, operations.read);
  }

  /** The result is what the API said of the new object. */
  async create(
    operation: Operation,
    write: Write,
    reply: ApiReply | undefined,
    call: Call,
  ): Promise<ObjectValue> {
    const existed = write.fresh !== undefined;
    if (!reply) return {};
    const started = findTask(this.api, this.operations, { operation, at: write.at, reply });
    // What a singleton's reply holds is that singleton, whatever was sent.
    const told = (): ObjectValue =>
      existed
        ? this.api.written(operation, reply)
        : this.api.created(operation, reply, write.desired);
    let object: ObjectValue = {
      ...this.located(reply.headers.location ?? ""),
      ...(!started?.isReply && told()),
    };
    const isOld = reply.status === operation.existing && !reply.isIndirect && !write.isAbsent;
    const { adopt, singleton, update } = this.operations;
    if (isOld && !singleton && (!adopt || update)) {
      throw new AlreadyExistsError({ ...write.at, ...object });
    }
    const state = (): ObjectValue => ({ ...write.at, ...object, ...this.knownAddress(write.at) });
    try {
      const isFinished =
        started &&
        (await this.follow(started, call, (result) => {
          object = this.withResult(object, result, write.at);
        }));
      const isAccepted = reply.status === 202 && operation.task !== false;
      if (isAccepted && !isFinished && isFindable(this.address, state())) {
        await this.watch.settled(state(), call, Infinity);
      }
      return object;
    } catch (error) {
      if (existed || (error instanceof TaskFailure && error.isConflict)) throw error;
      if (!isFindable(this.address, state()))
        throw error instanceof TaskFailure ? error : untracked(error);
      const isAbsent = error instanceof TaskFailure && (await this.exists(state(), call)) === false;
      if (!isAbsent) write.record(object);
      throw error;
    }
  }

  /** This method returns what the API said of the object. */
  async update(
    operation: Operation,
    at: ObjectValue,
    reply: ApiReply,
    call: Call,
  ): Promise<ObjectValue> {
    const started = findTask(this.api, this.operations, { operation, at, reply });
    if (started) await this.follow(started, call);
    return started?.isReply ? {} : this.api.written(operation, reply);
  }

  async delete(operation: Operation, at: ObjectValue, reply: ApiReply, call: Call): Promise<void> {
    const started = findTask(this.api, this.operations, { operation, at, reply });
    let isFinished = false;
    try {
      if (started) isFinished = await followTask(started, this.operations, call);
    } catch (error) {
      // The task may have failed for want of anything to delete.
      if (error instanceof TaskFailure && (await this.exists(at, call)) === false) return;
      throw error;
    }
    // A sibling may take the position at once.
    if (operation.wait === false || this.operations.position !== undefined) return;
    const { create, singleton } = this.operations;
    // A singleton's delete may only reset it.
    const canVanish = create !== undefined || operation.path.endsWith("}");
    const isAccepted = reply.status === 202 && operation.task !== false && !isFinished && canVanish;
    const usual = canVanish && !singleton ? "briefly" : "never";
    await this.watch.deleted(at, (operation.wait ?? isAccepted) ? "always" : usual, reply, call);
  }

  private async follow(
    started: StartedTask,
    call: Call,
    onResult?: (result: Json) => void,
  ): Promise<boolean> {
    if (await followTask(started, this.operations, call, onResult)) return true;
    const detail = `The task of ${started.accepted.label} could not be read, so only the object shows whether it worked.`;
    call.report(warning("The API's task cannot be found", detail));
    return false;
  }

  /** The result is undefined where that cannot be told. */
  private async exists(state: ObjectValue, call: Call): Promise<boolean | undefined> {
    if (!isFindable(this.address, state)) return undefined;
    return this.watch.read(state, call).then(Boolean, () => undefined);
  }

  private knownAddress(at: ObjectValue): ObjectValue {
    return pick(at, (name, value) => this.address.includes(name) && isScalar(value));
  }

  private withResult(object: ObjectValue, result: Json, at: ObjectValue): ObjectValue {
    const { attributes } = this.api;
    if (isObject(result)) return { ...object, ...decodeObject(attributes, result) };
    if (isLink(result)) return { ...object, ...this.located(result) };
    const key = this.address.findLast((name) => !isScalar(valueAt(at, name)));
    return key !== undefined && isScalar(result)
      ? located(attributes, object, { [key]: String(result) })
      : object;
  }

  private located(url: string): ObjectValue {
    return located(this.api.attributes, {}, parametersInUrl(this.operations.read, url));
  }
}

function untracked(error: unknown): unknown {
  if (!(error instanceof ProviderError)) return error;
  const advice =
    "The API has not yet named the new object, so it is not in the state. If it appears, import or delete it.";
  return error.withDetail(`${error.detail}\n\n${advice}`, "unknown");
}
