import { identifyingName } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation, Operations } from "../../definition/operation.js";
import type { Timeouts } from "../../definition/provider.js";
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

/** A target describes one sort of scratch object. */
export interface ScratchTarget {
  /** Leftovers are listed under this name. */
  readonly label: string;
  readonly attributes: Attributes;
  readonly operations: Operations;
  /** This operation lists the collection that a create adds to. */
  readonly list?: Operation | undefined;
  readonly timeouts?: Timeouts;
  readonly client: ApiClient;
  /** The author gave these values, or they come from parents. */
  readonly given: ObjectValue;
  /** The author gave these values for an update. */
  readonly updates: ObjectValue;
  /** It lies in a draft that is deleted with its parent. */
  readonly isInDraft: boolean;
}

/** An object gets the provider's own calls, which here also keep the server's raw replies. */
export class ObjectCalls extends ResourceApi {
  readonly watch: ObjectWatch;
  readonly steps: HttpSteps;
  json: Json = null;
  creation: ApiReply | undefined;

  constructor(private readonly target: ScratchTarget) {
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

  /** It looks through the collection for an object of this name. Undefined means "cannot tell". */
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
