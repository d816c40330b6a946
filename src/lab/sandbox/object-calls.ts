import { setTimeout as sleep } from "node:timers/promises";
import { identifyingName } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation, Operations } from "../../definition/operation.js";
import {
  type ApiClient,
  ApiError,
  type ApiReply,
  type Call,
  HttpSteps,
  ObjectWatch,
  ResourceApi,
  type Snapshot,
} from "../../runtime/api.js";
import { type Json, member, type ObjectValue } from "../../runtime/values/index.js";
import { isRefusal } from "./refusals.js";

/** These members are enough to call the API for one sort of object. */
export interface CallTarget {
  readonly attributes: Attributes;
  readonly operations: Operations;
  /** This operation lists the collection that a create adds to. */
  readonly list?: Operation | undefined;
  readonly client: ApiClient;
}

/** An object gets the provider's own calls, which here also keep the server's raw replies. */
export class ObjectCalls extends ResourceApi {
  readonly watch: ObjectWatch;
  readonly steps: HttpSteps;
  json: Json = null;
  creation: ApiReply | undefined;

  constructor(private readonly target: CallTarget) {
    const { attributes, operations, client } = target;
    super(attributes, () => client, operations.gone);
    this.watch = new ObjectWatch(attributes, operations.ready, (at, call) =>
      this.steps.read(at, call),
    );
    this.steps = new HttpSteps(this, operations, this.watch);
  }

  override async snapshot(
    operation: Operation,
    state: ObjectValue,
    call: Call,
  ): Promise<Snapshot | null> {
    const snapshot = await super.snapshot(operation, state, call);
    if (snapshot) this.json = snapshot.json;
    return snapshot;
  }

  override created(operation: Operation, reply: ApiReply, sent: ObjectValue): ObjectValue {
    this.creation = reply;
    return super.created(operation, reply, sent);
  }

  /** The collection is searched for an object of this name. Undefined means "cannot tell". */
  async namesake(values: ObjectValue, call: Call): Promise<ObjectValue | null | undefined> {
    const [{ list }, key] = [this.target, identifyingName(this.attributes) ?? "name"];
    const name = member(values, key);
    if (!list || typeof name !== "string") return undefined;
    const plain = (text: unknown): unknown =>
      typeof text === "string" ? text.trim().toLowerCase() : text;
    try {
      const all = await this.list(list, values, call);
      return all.find((one) => plain(member(one, key)) === plain(name)) ?? null;
    } catch (error) {
      if (isRefusal(error) || (error instanceof ApiError && error.reply.status !== 401)) return;
      throw error;
    }
  }
}

/** A read may lag behind a write, so it is repeated after these pauses, in milliseconds. */
export const LAG_PAUSES = [100, 300, 600];

/** The check is repeated for as long as reads may lag, and the result says whether it passed. */
export async function eventually(check: () => Promise<boolean>): Promise<boolean> {
  for (const pause of LAG_PAUSES) {
    if (await check()) return true;
    await sleep(pause);
  }
  return false;
}

/** The lab judges by what the server holds, so its own calls drop their warnings. */
export function quietCall(signal: AbortSignal): Call {
  return { signal, report: () => undefined };
}
