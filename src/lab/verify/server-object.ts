import type { Attributes } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { kindsOf, type NestedParent, type Versions } from "../../definition/versioning.js";
import {
  type ApiClient,
  type Call,
  isListed,
  parametersOf,
  Parents,
  parseRevision,
  ResourceApi,
  type TypedKind,
  typedKinds,
  versionReader,
} from "../../runtime/api.js";
import { isScalar, type Json, type ObjectValue, type Value } from "../../runtime/values/index.js";
import { storedAttributes } from "../sandbox/kinds.js";
import { ObjectCalls } from "../sandbox/object-calls.js";
import { desiredOver } from "../sandbox/restoring.js";
import { without } from "../sandbox/values.js";

/** A read gives one reply of the server, with the attributes that it holds. No state has a part in it. */
export interface ServerRead {
  readonly object: ObjectValue;
  readonly json: Json;
}

/** The object is read and changed behind the provider's back. `at` holds its address. */
export class ServerObject {
  readonly #attributes: Attributes;
  readonly #calls: ObjectCalls;

  constructor(
    private readonly resource: ResourceDefinition,
    private readonly client: ApiClient,
  ) {
    const { operations } = resource;
    this.#attributes = storedAttributes(resource);
    this.#calls = new ObjectCalls({ attributes: this.#attributes, operations, client });
  }

  /** The result is null for an object that is gone. */
  async read(at: ObjectValue, call: Call): Promise<ServerRead | null> {
    const { versioning, operations } = this.resource;
    if (versioning?.role === "activation") {
      const history = await this.#versions(versioning.versions, at).history(call);
      return history && { object: {}, json: history.active ?? null };
    }
    const { revision } = at;
    const version = isScalar(revision) ? parseRevision(String(revision))?.version : undefined;
    const client =
      versioning?.role === "child"
        ? this.#versions(versioning.versions, at).clientAt(version ?? "")
        : (): ApiClient => this.client;
    const api = new ResourceApi(this.#attributes, client, operations.gone);
    const isImplicit = versioning?.role === "nested" && versioning.implicit;
    const reading = isImplicit
      ? { object: mapRecord(this.#attributes, (_, name) => own(at, name)), json: {} }
      : await api.snapshot(operations.read, at, call);
    if (!reading || versioning?.role !== "nested") return reading;
    const children = await this.#liveChildren(versioning, at, call);
    return { ...reading, object: { ...reading.object, ...children } };
  }

  /** The answer is undefined if the newest version is no draft. */
  async isInDraft(at: ObjectValue, call: Call): Promise<boolean | undefined> {
    const { versioning, operations } = this.resource;
    const versions = versioning && this.#versions(versioning.versions, at);
    const history = await versions?.history(call);
    const newest = history?.versions.at(-1);
    if (!versions || !newest || newest.active || newest.locked) return undefined;
    const client = versions.clientAt(newest.number);
    const api = new ResourceApi(this.#attributes, client, operations.gone);
    return (await api.read(operations.read, at, call)) !== null;
  }

  /** The values that `authored` has at the paths take the place of the server's. */
  async write(
    at: ObjectValue,
    authored: ObjectValue,
    paths: readonly (readonly string[])[],
    call: Call,
  ): Promise<void> {
    const { steps, watch } = this.#calls;
    const fresh = (await steps.read(at, call)) ?? {};
    const desired = desiredOver(this.#attributes, paths.reduce(without, fresh), authored);
    const changed = new Set(paths.map(([name = ""]) => name));
    const write = { at, desired, fresh, record: () => undefined };
    const hasOwnWrite = (name: string): boolean => !!own(this.resource.operations.writes, name);
    if (![...changed].every(hasOwnWrite)) {
      await steps.update({ ...write, edit: { changed, authored } }, call);
      do await watch.settled(at, call);
      while (await steps.correct(at, call));
    }
    for (const name of changed) {
      if (await steps.writeAttribute(name, write, call)) await watch.settled(at, call);
    }
  }

  /** A versioned parent is taken offline first. */
  async delete(at: ObjectValue, call: Call): Promise<void> {
    const { versioning } = this.resource;
    if (versioning?.role === "nested") {
      const { versions } = versioning;
      await this.#versions(versions, parametersOf(versions, at)).deactivate(call);
    }
    await this.#calls.steps.delete(at, call);
  }

  #versions(versions: Versions, holder: ObjectValue): ReturnType<Parents["get"]>["api"] {
    return new Parents(() => this.client).get(versions, holder).api;
  }

  async #liveChildren(parent: NestedParent, at: ObjectValue, call: Call): Promise<ObjectValue> {
    const versions = this.#versions(parent.versions, parametersOf(parent.versions, at));
    const history = await versions.existingHistory(call);
    const { environment } = at;
    const active = history.activeIn(typeof environment === "string" ? environment : undefined);
    if (active === undefined) return {};
    const read = versionReader(versions, history, active, call);
    const children: Record<string, Value> = {};
    for (const kind of readableKinds(this.resource)) {
      const all = await read(kind, []);
      children[kind.name] = kind.type.kind === "list" ? all : (all[0] ?? null);
    }
    return children;
  }
}

/** All the children of these kinds can be read without knowing their keys. */
export function readableKinds({ attributes, versioning }: ResourceDefinition): TypedKind[] {
  return typedKinds(attributes, kindsOf(versioning)).filter(
    (kind) => isListed(kind) || kind.type.kind !== "list",
  );
}
