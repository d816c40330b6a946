import { addressOf } from "../../definition/address.js";
import {
  isWrittenAfterCreate,
  type Operation,
  type Operations,
} from "../../definition/operation.js";
import { own, pick } from "../../definition/records.js";
import { shownImportId } from "../lifecycle/import-id.js";
import { type Call, warning } from "../base/errors.js";
import { withContext } from "../calls/parameters.js";
import type { Json } from "../values/json.js";
import type { ObjectValue } from "../values/value.js";
import { Completion } from "./completion.js";
import type { ObjectWatch } from "./object-watch.js";
import { encodeValue } from "../wire/encode.js";
import { secretsIn } from "../wire/secrets.js";
import { attributeRequests, withCompanions } from "./attribute-write.js";
import type { ApiReply } from "../http/types.js";
import { repeatableCreate, repeatableUpdate } from "./repeatable.js";
import { ApiError, expectSuccess } from "../http/reply.js";
import { ResourceApi, type Snapshot } from "../calls/resource-api.js";
import { withIfMatch, retryOnStaleWrite } from "./stale-write.js";
import type { Steps, Write } from "./steps.js";
import { type UpdateAttempt, UpdateRequest } from "./update-request.js";

interface Update {
  readonly operation: Operation;
  readonly request: UpdateRequest;
  readonly write: Write;
}

/** The spec's operations carry out these steps. A step without an operation does nothing. */
export class HttpSteps implements Steps {
  private readonly completion: Completion;
  /** A call is about one object, so these are that object's. */
  private readonly lastRead = new WeakMap<Call, Snapshot | null>();
  private readonly lastUpdate = new WeakMap<Call, Update>();

  constructor(
    private readonly api: ResourceApi,
    private readonly operations: Operations,
    watch: ObjectWatch,
  ) {
    this.completion = new Completion(api, operations, watch);
  }

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const snapshot = await this.api.snapshot(this.operations.read, state, call);
    this.lastRead.set(call, snapshot);
    return snapshot?.object ?? null;
  }

  async create(write: Write, call: Call): Promise<ObjectValue> {
    const { create, update } = this.operations;
    if (!create) {
      if (!update) return {};
      return this.completion.create(
        update,
        write,
        await this.sendUpdate(update, write, call),
        call,
      );
    }
    const operation = repeatableCreate(this.api, { ...this.operations, create }, write, call);
    const inBody = pick(write.desired, (name) => !isWrittenAfterCreate(this.operations, name));
    const type = { kind: "object", attributes: this.api.attributes } as const;
    const json = encodeValue(type, inBody, { purpose: "create", isWhole: true });
    return this.completion.create(
      create,
      write,
      await this.send(operation, write, json, call),
      call,
    );
  }

  async update(write: Write, call: Call): Promise<ObjectValue> {
    const { update } = this.operations;
    if (!update) return {};
    const reply = await this.sendUpdate(update, write, call);
    return reply ? this.completion.update(update, write.at, reply, call) : {};
  }

  async correct(at: ObjectValue, call: Call): Promise<(() => boolean) | undefined> {
    const [update, now] = [this.lastUpdate.get(call), this.lastRead.get(call)];
    if (!update || !now) return undefined;
    const moved = { ...update, write: { ...update.write, at } };
    for (let attempt = update.request.next(now); attempt; attempt = update.request.next(now)) {
      const reply = await this.attempt(moved, attempt, call);
      if (!reply) continue;
      await this.completion.update(update.operation, at, reply, call);
      const { fields } = attempt;
      return () => update.request.differ(fields, now, this.lastRead.get(call) ?? now);
    }
    this.lastUpdate.delete(call);
    update.request.warnings(now).forEach(call.report);
    return undefined;
  }

  async writeAttribute(name: string, write: Write, call: Call): Promise<boolean> {
    const [attribute, how] = [own(this.api.attributes, name), own(this.operations.writes, name)];
    if (!attribute || !how) return false;
    const { desired, fresh, prior } = write;
    const requests = attributeRequests(attribute.type, how, {
      desired: own(desired, name),
      fresh: own(fresh, name),
      prior: own(prior, name),
    });
    const { attributes } = this.api;
    const address = addressOf(attributes, this.operations.read);
    for (const [index, request] of requests.entries()) {
      const {
        operation,
        json,
        text = "",
        at,
      } = withCompanions(attributes, request, desired, fresh ?? {});
      if (index > 0 && operation.ifMatch) await this.read(write.at, call);
      const client = withContext(this.api.client(), { value: text });
      const api = new ResourceApi(attributes, () => client);
      const sent = this.withIfMatch(operation, call);
      const state = { ...write.at, ...pick(at, (key) => !address.includes(key)) };
      const secrets = [...this.formerSecrets(write), ...(attribute.sensitive ? [text] : [])];
      const reply = expectSuccess(await api.send(sent, state, call, { desired, json, secrets }));
      await this.completion.update(operation, write.at, reply, call);
    }
    return requests.length > 0;
  }

  async delete(state: ObjectValue, call: Call): Promise<void> {
    const { delete: operation, read } = this.operations;
    const { attributes } = this.api;
    if (!operation) {
      const id = shownImportId(attributes, addressOf(attributes, read), state) ?? "no id";
      // The engine does not say which resource a destroy's warning is about.
      const detail = `The API has no operation that deletes ${read.path} (${id}), so it is only removed from the state.`;
      call.report(warning("The object is left on the server", detail));
      return;
    }
    await retryOnStaleWrite(attributes, operation, async () => {
      if (operation.ifMatch && !(await this.read(state, call))) return;
      const reply = await this.api.send(this.withIfMatch(operation, call), state, call);
      if (this.api.saysGone(reply)) return;
      await this.completion.delete(operation, state, expectSuccess(reply), call);
    });
  }

  /** The result is undefined if the server refused a request that the update can do without. */
  private sendUpdate(
    operation: Operation,
    write: Write,
    call: Call,
  ): Promise<ApiReply | undefined> {
    const { attributes } = this.api;
    // A hook may have read the object in its own way.
    const fresh = this.lastRead.get(call) ?? (write.fresh && { object: write.fresh, json: {} });
    const request = new UpdateRequest(attributes, operation, this.operations, write, fresh);
    const update = { operation, request, write };
    this.lastUpdate.set(call, update);
    return this.attempt(update, request.first(), call);
  }

  private async attempt(
    update: Update,
    attempt: UpdateAttempt,
    call: Call,
  ): Promise<ApiReply | undefined> {
    const { operation, request, write } = update;
    const { json, paths, isOptional } = attempt;
    try {
      const masked = withUpdateMask(this.withIfMatch(operation, call), paths);
      return await this.send(masked, write, json, call);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { status, text } = error.reply;
      // A spec may call a merge patch plain JSON, which a strict server refuses.
      const isPlainPatch = operation.method === "PATCH" && !operation.mediaType;
      if (status === 415 && isPlainPatch) {
        const mediaType = `application/${operation.jsonPatch ? "json" : "merge"}-patch+json`;
        const corrected = { ...update, operation: { ...operation, mediaType } };
        this.lastUpdate.set(call, corrected);
        return this.attempt(corrected, attempt, call);
      }
      const smaller = [400, 422].includes(status) && request.withoutNamedIn(text, attempt);
      if (smaller) return this.attempt(update, smaller, call);
      if (!isOptional) throw error;
      request.refused();
      return undefined;
    }
  }

  private withIfMatch(write: Operation, call: Call): Operation {
    return withIfMatch(repeatableUpdate(write), this.lastRead.get(call)?.etag);
  }

  private async send(
    operation: Operation,
    write: Write,
    json: Json | undefined,
    call: Call,
  ): Promise<ApiReply> {
    const payload = { desired: write.desired, json, secrets: this.formerSecrets(write) };
    return expectSuccess(await this.api.send(operation, write.at, call, payload));
  }

  private formerSecrets({ fresh, prior }: Write): string[] {
    return [fresh, prior].flatMap((object) => secretsIn(this.api.attributes, object));
  }
}

function withUpdateMask(operation: Operation, fields: readonly string[]): Operation {
  const { updateMask: mask } = operation;
  const value = fields.join(",");
  if (!mask) return operation;
  if ("query" in mask)
    return { ...operation, query: { ...operation.query, [mask.query]: { value } } };
  const named = { [mask.field.join(".")]: mask.isList ? [...fields] : value };
  return { ...operation, fields: { ...operation.fields, ...named } };
}
