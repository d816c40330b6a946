import { attributesAlong } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { meansDeleted, usualPhase } from "../../definition/words.js";
import type { SchemaRef } from "../../generator/infer/schema/index.js";
import { jsonAt, withJsonAt } from "../../runtime/api.js";
import {
  canonicalJson,
  coerceScalar,
  fromLiteral,
  isObject,
  type Json,
} from "../../runtime/values/index.js";
import type { Collection, StoredObject } from "./collection.js";
import type { Contract } from "./contract.js";
import type { MockReply } from "./exchange.js";
import { replacedAt, wirePathOf } from "./fields.js";
import { render } from "./render.js";

const DELETED_AT = "2030-01-01T00:00:00Z";

/** This class shows stored objects as the replies of the spec's operations hold them. */
export class Replies {
  #turn = 0;

  constructor(private readonly contract: Contract) {}

  /** The result is the first successful status that the spec gives the operation. */
  status(operation: Operation): number {
    const statuses = this.contract.of(operation)?.statuses.map(Number) ?? [];
    return statuses.find(Number.isInteger) ?? 200;
  }

  /** The reply has `json` in its envelope, or no body if the spec gives it none. */
  reply(
    operation: Operation,
    json: Json | undefined,
    isRead = operation.method === "GET",
  ): MockReply {
    const { envelope = [], bodiless } = operation;
    const hasBody = this.contract.of(operation)?.reply !== undefined;
    const status = this.status(operation);
    if (json === undefined || bodiless || (!hasBody && !isRead)) return { status };
    return { status: status === 204 ? 200 : status, body: withJsonAt(undefined, envelope, json) };
  }

  /** The result is an object that nobody wrote. */
  invented(attributes: Attributes, schema: SchemaRef | undefined): Json {
    const occasion = { contract: this.contract, parameters: {}, serial: 0, revision: 0, turn: 0 };
    return render(attributes, undefined, schema, occasion);
  }

  /** This method shows the object as its read gives it. */
  object(collection: Collection, stored: StoredObject): Json {
    const { attributes, operations } = collection;
    const { read } = operations;
    const whole = this.contract.replySchema(read);
    const schema = read.find ? this.contract.below(whole, [0]) : whole;
    const occasion = { ...stored, contract: this.contract, turn: this.#turn++ };
    const json = render(attributes, stored.written, schema, occasion);
    const findable = Object.entries(read.find ?? {}).reduce((object, [dotted, name]) => {
      const isThere = jsonAt(object, dotted.split(".")) !== undefined;
      return isThere
        ? object
        : withJsonAt(object, dotted.split("."), addressValue(collection, stored, name));
    }, json);
    const shown = this.#withReadiness(collection, stored, findable, schema);
    return withGoneMark(collection, stored, shown);
  }

  /** Another operation gives this form, since its `schema` may have fewer fields than the read's. */
  summary(collection: Collection, stored: StoredObject, schema: SchemaRef | undefined): Json {
    const json = this.object(collection, stored);
    const properties = this.contract.propertiesOf(schema);
    if (properties.size === 0 || !isObject(json)) return json;
    return mapRecord(json, (value, name) => (properties.has(name) ? value : undefined));
  }

  /** The reply to a write shows the object as that operation's schema has it. */
  written(collection: Collection, stored: StoredObject, operation: Operation): MockReply {
    const json = Object.entries(operation.returns ?? {}).reduce(
      (all, [name, path]) => withJsonAt(all, path, addressValue(collection, stored, name)),
      this.summary(collection, stored, this.contract.replySchema(operation)),
    );
    return this.reply(operation, json);
  }

  #withReadiness(
    collection: Collection,
    stored: StoredObject,
    json: Json,
    schema: SchemaRef | undefined,
  ): Json {
    const { ready } = collection.operations;
    if (!ready) return json;
    const { status, done = [], pending = [], failed = [] } = ready;
    const path = readPathOf(collection.attributes, status);
    const listed = this.contract.words(this.contract.below(schema, path));
    const others = listed.filter((word) => ![...done, ...pending, ...failed].includes(word));
    const busy = pending[0] ?? others[0] ?? "pending";
    const isGood = (word: unknown): boolean => usualPhase(word) !== "failed" && !meansDeleted(word);
    const settled = done[0] ?? others.find(isGood) ?? "ready";
    return withJsonAt(json, path, fromLiteral(stored.busyReads ? busy : settled));
  }
}

export function addressValue(collection: Collection, stored: StoredObject, name: string): Json {
  const text = own(stored.parameters, name);
  return text === undefined ? null : (coerceScalar(collection.typeOf(name), text) ?? text);
}

/** A reply holds the attribute with a dotted name at this path. */
function readPathOf(attributes: Attributes, dotted: string): Path {
  const chain = attributesAlong(attributes, dotted);
  return dotted.split(".").flatMap((name, depth) => {
    const attribute = chain[depth];
    return attribute ? (attribute.readFrom ?? wirePathOf(name, attribute) ?? []) : [name];
  });
}

function withGoneMark({ operations }: Collection, { isDeleted }: StoredObject, json: Json): Json {
  const { path, values } = operations.gone?.when ?? {};
  if (!path) return json;
  if (isDeleted) return withJsonAt(json, path, fromLiteral(values?.[0] ?? DELETED_AT));
  if (!values) return withJsonAt(json, path, null);
  const held = jsonAt(json, path) ?? null;
  const isMarked = values.some((one) => canonicalJson(fromLiteral(one)) === canonicalJson(held));
  return isMarked ? replacedAt(json, path, typeof held === "boolean" ? !held : undefined) : json;
}
