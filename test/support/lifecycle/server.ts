import assert from "node:assert/strict";
import { mapRecord } from "../../../src/definition/records.js";
import type { ApiClient, ApiReply, ApiRequest } from "../../../src/runtime/http/types.js";
import { isScalarType } from "../../../src/definition/attribute-facts.js";
import type { ObjectType, Type } from "../../../src/definition/attribute.js";
import { Decimal } from "../../../src/runtime/values/decimal.js";
import {
  canonicalJson,
  parseJson,
  stringifyJson,
  type Json,
} from "../../../src/runtime/values/json.js";
import * as v from "../../../src/runtime/values/value.js";
import type { ObjectValue, Value } from "../../../src/runtime/values/value.js";
import { spelling } from "../engine-rules.js";
import type { Dice } from "./dice.js";
import { authorsKey, EXTRA, isSecret, ZEROS } from "./oracle.js";
import { SCALARS, type Field } from "./schemas.js";
import { randomValue, synonyms } from "./values.js";

/** One object behind an API that shuffles, respells, fills in, hides and adds. */
export class Server implements ApiClient {
  readonly globals = {};
  /** By attribute name. */
  stored: ObjectValue | undefined;
  writes = 0;
  #counter = 0;
  #isRefused = false;

  constructor(
    private readonly dice: Dice,
    private readonly root: ObjectType,
    /** Whether replies leave zero values out, as Go's `omitempty` does. */
    readonly omitsZeros: boolean,
  ) {}

  send({ method, body }: ApiRequest): Promise<ApiReply> {
    if (method !== "GET") this.writes++;
    if (method === "DELETE") this.stored = undefined;
    if (body) {
      this.#isRefused = false;
      const sent = this.#parse(this.root, parseJson(body.content as string)) as ObjectValue;
      if (this.#isRefused) {
        return Promise.resolve({ label: method, status: 400, headers: {}, text: "", secrets: [] });
      }
      const old = method === "POST" ? undefined : this.stored;
      this.stored = this.#storeObject(this.root, sent, old, method === "PATCH");
    }
    const text = this.stored ? stringifyJson(this.#show(this.root, this.stored) as Json) : "";
    return Promise.resolve({
      label: method,
      status: text ? 200 : 404,
      headers: {},
      text,
      secrets: [],
    });
  }

  /** A change made outside. */
  overwrite(value: ObjectValue) {
    this.stored = this.#storeObject(this.root, value, this.stored, false);
  }

  #parse(type: Type, json: Value, field?: Field): Value {
    if (json === null) {
      this.#isRefused ||= !field?.nullable;
      return null;
    }
    assert.ok(!(type === SCALARS.unset && json === ""), "the API refuses an empty string");
    assert.ok(json !== "********", "a mask was sent back");
    if (type.kind === "json") return canonicalJson(json as Json);
    if (isScalarType(type)) return json;
    if (type.kind === "list")
      return v.elementsOf(json).map((one) => this.#parse(type.element, one));
    if (type.kind === "map")
      return mapRecord(json as ObjectValue, (one) => this.#parse(type.element, one));
    return mapRecord(type.attributes, (inner, name) => {
      const isChosen = inner.variant && v.member(json, "type") === name;
      const part = isChosen ? json : v.member(json, (inner.wire as string | undefined) ?? name);
      return part === undefined ? undefined : this.#parse(inner.type, part, inner);
    });
  }

  #store(type: Type, sent: Value, old: Value | undefined, parent?: Value): Value {
    if (sent === null) return null;
    if (isScalarType(type)) return synonyms(type, sent, parent)[0]!;
    if (type.kind === "object") return this.#storeObject(type, sent, old, false);
    if (type.kind === "map") {
      return mapRecord(sent as ObjectValue, (one, key) =>
        this.#store(type.element, one, v.member(old, key)),
      );
    }
    const key = (one: Value) => authorsKey(type, one) ?? v.member(one, "id");
    const addsExtra =
      type.identity?.extra === "ignore" &&
      old === undefined &&
      !v.elementsOf(sent).some((one) => (v.member(one, "name") ?? one) === EXTRA);
    const extra = isScalarType(type.element) ? EXTRA : { name: EXTRA };
    return [...v.elementsOf(sent), ...(addsExtra ? [extra] : [])].map((one) => {
      const same = v
        .elementsOf(old)
        .find((other) => key(one) !== undefined && key(other) === key(one));
      return this.#store(type.element, one, same);
    });
  }

  #storeObject(type: ObjectType, sent: Value, old: Value | undefined, isPatch: boolean) {
    return mapRecord(type.attributes, (field: Field, name): Value | undefined => {
      const [part, before] = [v.member(sent, name), v.member(old, name)];
      if (name === "id") return before ?? `id-${String(++this.#counter)}`;
      if (name === "edited") return Decimal.from(this.writes);
      if (field.mode === "computed") return undefined;
      if (part !== undefined && (part !== null || field.nullable))
        return this.#store(field.type, part, before, sent);
      if (old !== undefined && (isPatch || isSecret(field) || field.sentOn === "create"))
        return before;
      if (field.type === SCALARS.unset) return "";
      if (field.default !== undefined) return field.default as string;
      if (!field.filled || !isScalarType(field.type)) return undefined;
      // No client could keep a choice that it is never shown.
      const choice = this.#store(field.type, randomValue(this.dice, field.type), undefined);
      return ZEROS.includes(spelling(choice)) ? undefined : choice;
    });
  }

  #show(type: Type, stored: Value): Value {
    if (stored === null || (type === SCALARS.empty && stored === "")) return null;
    if (type.kind === "json") return parseJson(stored as string);
    if (isScalarType(type)) return stored;
    if (type.kind === "map")
      return mapRecord(stored as ObjectValue, (one) => this.#show(type.element, one));
    if (type.kind === "list") {
      const elements = v.elementsOf(stored).map((one) => this.#show(type.element, one));
      return type.identity ? this.dice.shuffle(elements) : elements;
    }
    const entries = Object.entries<Field>(type.attributes).flatMap(
      ([name, field]): [string, Value][] => {
        const part = name === "seen" ? Decimal.from(++this.#counter) : v.member(stored, name);
        if (part === undefined || field.returned === false || field.secret === "withheld")
          return [];
        const shown = field.secret && part ? "********" : this.#show(field.type, part);
        if (field.variant) return [["type", name], ...v.entriesOf(shown)];
        const isOmitted =
          this.omitsZeros && field.type.kind !== "object" && ZEROS.includes(spelling(shown));
        return isOmitted ? [] : [[(field.wire as string | undefined) ?? name, shown]];
      },
    );
    return Object.fromEntries(entries);
  }
}
