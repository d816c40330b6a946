import { PLACEHOLDER } from "../../definition/address.js";
import type { Attribute, Attributes, ObjectType, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { type AttributeWrite, hasValueInUrl, type Operation } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { jsonAt } from "../../runtime/api.js";
import { canonicalJson, fromLiteral, type Json } from "../../runtime/values/index.js";
import type { Collection, StoredObject } from "./collection.js";
import {
  type RoutedRequest,
  type MockReply,
  type Parameters,
  Refusal,
  type MockRoute,
} from "./exchange.js";
import { fieldsOf, replacedAt, wirePathOf } from "./fields.js";
import { inventId } from "./invent.js";
import { addressValue } from "./replies.js";
import { refuseEmptyTexts, respelt } from "./respell.js";
import type { VersionStore } from "./versions.js";
import type { MockContext } from "./context.js";
import {
  accepted,
  afterOwnWrite,
  givenToOwnWrite,
  objectIn,
  updated,
  withCompanions,
} from "./writing.js";

/** A collection's objects have these versions, or belong to them. */
export interface VersionLinks {
  readonly own?: VersionStore | undefined;
  readonly parent?: VersionStore | undefined;
}

/** These routes create, read, update and delete the objects of one collection. */
export class ObjectRoutes {
  readonly #type: ObjectType;

  constructor(
    private readonly context: MockContext,
    private readonly collection: Collection,
    private readonly versioning: VersionLinks,
  ) {
    this.#type = { kind: "object", attributes: collection.attributes };
  }

  all(): MockRoute[] {
    const { create, read, update, delete: deletion, writes = {} } = this.collection.operations;
    const routes = [
      create && {
        ...this.#route(create, (call) => this.#create(create, call), this.#type),
        fit: (call: RoutedRequest) => bodyFit(this.collection.attributes, create, call.body),
      },
      !read.find && this.#route(read, (call) => this.#read(read, call)),
      update && this.#route(update, (call) => this.#update(update, call), this.#type),
      deletion && this.#route(deletion, (call) => this.#delete(deletion, call)),
      ...Object.entries(writes).flatMap(([name, write]) => this.#writeRoutes(name, write)),
    ];
    return routes.filter((route) => route !== undefined && route !== false);
  }

  /** `type` is that of the value in the request's envelope. */
  #route(operation: Operation, serve: MockRoute["serve"], type?: Type): MockRoute {
    const { method, requestEnvelope = [], jsonPatch } = operation;
    const valueIn = (body: Json | undefined): Json | undefined =>
      type && !jsonPatch ? jsonAt(body, requestEnvelope) : undefined;
    return {
      operation,
      fit: (call) => (this.#found(operation, call)?.isDeleted === false ? 1 : -1),
      understood: (body) => {
        const value = valueIn(body);
        if (!type || value === undefined) return body;
        return replacedAt(body, requestEnvelope, respelt(type, value) ?? value);
      },
      serve: (call) => {
        this.context.requireParents(operation, call.parameters, this.collection);
        const isWrite = operation !== this.collection.operations.read && method !== "GET";
        const { parameters: given } = call;
        const parameters = this.versioning.parent?.admit(given, isWrite) ?? given;
        if (type) refuseEmptyTexts(type, valueIn(call.body));
        return serve({ ...call, parameters });
      },
    };
  }

  /** The body may name the object where the URL does not. */
  #addressOf(operation: Operation, { parameters, body }: RoutedRequest): Parameters {
    return { ...this.collection.addressIn(objectIn(operation, body)), ...parameters };
  }

  #found(operation: Operation, call: RoutedRequest): StoredObject | undefined {
    return this.collection.find(this.#addressOf(operation, call));
  }

  /** An object that nothing creates is there from the start. */
  #existing(operation: Operation, call: RoutedRequest): StoredObject {
    const { collection } = this;
    const { create, read, gone } = collection.operations;
    const found = this.#found(operation, call);
    if (found && (!found.isDeleted || (operation === read && gone?.when))) return found;
    if (create ?? (found && operation === read)) {
      throw new Refusal(gone?.statuses?.[0] ?? 404, `There is no such ${collection.name}.`);
    }
    const stored = this.#fresh(call.parameters, {});
    collection.put(stored);
    return stored;
  }

  #fresh(given: Parameters, written: Json): StoredObject {
    const { collection, context } = this;
    const serial = context.nextSerial();
    const { read, update, delete: deletion } = collection.operations;
    const known = { ...given, ...collection.addressIn(written) };
    const ids = collection.addressNames
      .filter((name) => own(known, name) === undefined)
      .map((name) => {
        const isAllowed = (text: string): boolean =>
          [read, update, deletion].every((one) => !one || context.contract.takes(one, name, text));
        return [name, inventId(collection.typeOf(name), serial, isAllowed)] as const;
      });
    const parameters = { ...known, ...Object.fromEntries(ids) };
    return { serial, revision: 0, parameters, written, isDeleted: false };
  }

  #create(operation: Operation, call: RoutedRequest): MockReply {
    const { collection, context } = this;
    const given = accepted(collection.attributes, objectIn(operation, call.body), "create");
    const stored = this.#fresh(call.parameters, respelt(this.#type, given) ?? {});
    stored.busyReads = 1;
    if (operation.method !== "PUT" || !operation.path.includes("{")) {
      this.#refuseTaken(stored);
    }
    const key = collection.keyNames.at(-1) ?? "";
    const url = call.url.origin + this.#pathOf(stored);
    const reply = context.replies.written(collection, stored, operation);
    const isLocated =
      reply.body === undefined || context.contract.of(operation)?.repliesWithLocation;
    return context.tasks.run(operation, call, {
      effect: () => {
        collection.put(stored);
      },
      reply: isLocated ? { ...reply, headers: { location: url } } : reply,
      result: {
        id: addressValue(collection, stored, key),
        url,
        object: context.replies.object(collection, stored),
      },
    });
  }

  #read(operation: Operation, call: RoutedRequest): MockReply {
    const stored = this.#existing(operation, call);
    const json = this.context.replies.object(this.collection, stored);
    stored.busyReads = 0;
    return {
      ...this.context.replies.reply(operation, json, true),
      headers: { etag: etagOf(stored) },
    };
  }

  #update(operation: Operation, call: RoutedRequest): MockReply {
    const { attributes, operations } = this.collection;
    return this.#change(operation, call, (held) => {
      // A JSON Patch speaks of the object as it was read.
      const base = operation.jsonPatch
        ? this.context.replies.object(this.collection, held)
        : held.written;
      return updated(attributes, operations, base, call);
    });
  }

  #writeRoutes(name: string, write: AttributeWrite): MockRoute[] {
    const { attributes } = this.collection;
    const attribute = own(attributes, name);
    if (!attribute) return [];
    const { type } = attribute;
    const path = wirePathOf(name, attribute) ?? [name];
    const operations = [write.operation, write.opposite].filter((one) => one !== undefined);
    return operations.map((operation) => {
      const givenIn = (call: RoutedRequest): Json | undefined =>
        givenToOwnWrite(type, write, operation, call);
      const serve = (call: RoutedRequest): MockReply =>
        this.#change(operation, call, ({ written }) => {
          const [held, given] = [jsonAt(written, path), givenIn(call) ?? null];
          const value = afterOwnWrite(type, write, held, given, operation === write.opposite);
          return withCompanions(attributes, operation, replacedAt(written, path, value), call);
        });
      const isInBody = !write.opposite && !hasValueInUrl(operation);
      const route = this.#route(operation, serve, isInBody ? type : undefined);
      // The operation may share its URL with the update, whose body lacks the attribute.
      const fit = (call: RoutedRequest): number =>
        (route.fit?.(call) ?? 0) + (givenIn(call) === undefined ? -1 : 1);
      return { ...route, fit };
    });
  }

  #change(
    operation: Operation,
    call: RoutedRequest,
    edit: (held: StoredObject) => Json,
  ): MockReply {
    const { collection, context } = this;
    const held = this.#unchanged(operation, call);
    const written = respelt(this.#type, edit(held)) ?? {};
    const parameters = { ...held.parameters, ...call.parameters, ...collection.addressIn(written) };
    const stored = { ...held, written, parameters, revision: held.revision + 1, busyReads: 1 };
    this.#refuseTaken(stored);
    return context.tasks.run(operation, call, {
      effect: () => {
        if (collection.find(parameters) !== held) collection.remove(held);
        collection.put(stored);
      },
      reply: context.replies.written(collection, stored, operation),
    });
  }

  #delete(operation: Operation, call: RoutedRequest): MockReply {
    const { collection, context } = this;
    const { create, gone } = collection.operations;
    const held = this.#unchanged(operation, call);
    this.versioning.own?.admitDeletion(held.serial);
    // An object that nothing creates is reset, unless it has an id of its own.
    const leavesTrace = gone?.when ?? (!create && operation.path.endsWith("}"));
    return context.tasks.run(operation, call, {
      effect: () => {
        if (leavesTrace) collection.put({ ...held, isDeleted: true });
        else collection.remove(held);
      },
      reply: context.replies.reply(operation, {}),
    });
  }

  /** The result is the object, unless that has changed since the read that `If-Match` names. */
  #unchanged(operation: Operation, call: RoutedRequest): StoredObject {
    const held = this.#existing(operation, call);
    const tag = call.headers["if-match"];
    if (!operation.ifMatch || [undefined, "*", etagOf(held)].includes(tag)) return held;
    throw new Refusal(412, `The ${this.collection.name} has changed since it was read.`);
  }

  #refuseTaken({ parameters, serial }: StoredObject): void {
    const other = this.collection.find(parameters);
    if (!other || other.isDeleted || other.serial === serial) return;
    throw new Refusal(409, `Such a ${this.collection.name} already exists.`);
  }

  #pathOf({ parameters }: StoredObject): string {
    const { read, update, delete: deletion } = this.collection.operations;
    const { path } = read.find ? (deletion ?? update ?? read) : read;
    return path.replace(PLACEHOLDER, (_, name: string) =>
      encodeURIComponent(own(parameters, name) ?? ""),
    );
  }
}

function etagOf({ serial, revision }: StoredObject): string {
  return `"${serial}-${revision}"`;
}

/**
 * Several resources may share a URL. A create's body fits from 0 towards 1 with each of the
 * resource's constants that it has, and below 0 if it contradicts one.
 */
function bodyFit(attributes: Attributes, request: Operation, body: Json | undefined): number {
  const pairs = [
    ...Object.entries(request.fields ?? {}).map(
      ([dotted, wanted]) => [jsonAt(body, dotted.split(".")), wanted] as const,
    ),
    ...fieldsOf(attributes, objectIn(request, body)).map(
      ({ attribute, value }) => [value, onlyValueOf(attribute)] as const,
    ),
  ];
  const agreements = pairs.flatMap(([given, wanted]) =>
    given === undefined || wanted === undefined
      ? []
      : [canonicalJson(given) === canonicalJson(fromLiteral(wanted))],
  );
  return agreements.every(Boolean) ? 1 - 1 / (agreements.length + 1) : -0.5;
}

function onlyValueOf({ constant, type }: Attribute): Literal | undefined {
  return constant ?? (type.kind === "string" && type.enum?.length === 1 ? type.enum[0] : undefined);
}
