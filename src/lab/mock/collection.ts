import { placeholdersIn } from "../../definition/address.js";
import { attributeAt, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, ScalarType } from "../../definition/attribute.js";
import { type Operation, type Operations, VALUE_PARAMETER } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import { canonicalText, isScalar, type Json } from "../../runtime/values/index.js";
import type { Parameters } from "./exchange.js";
import { writtenAt } from "./fields.js";

export interface StoredObject {
  readonly serial: number;
  readonly revision: number;
  /** Requests know the object by these. */
  readonly parameters: Parameters;
  /** This JSON has the form of a request's object. */
  readonly written: Json;
  /** This many more reads show it as not ready. */
  busyReads?: number;
  /** Replies still show it, with the mark of a deleted object. */
  readonly isDeleted?: boolean;
}

/** A collection holds the objects of one resource, or of one kind of versioned child. */
export class Collection {
  /** These parameters tell one object from another. */
  readonly keyNames: readonly string[];
  /** The values include the names by which other operations address an object. */
  readonly addressNames: readonly string[];
  readonly #objects = new Map<string, StoredObject>();

  constructor(
    readonly name: string,
    readonly attributes: Attributes,
    readonly operations: Operations,
  ) {
    const { read, update, delete: deletion, writes = {} } = operations;
    const alone = Object.values(writes).flatMap(({ operation, opposite }) => [operation, opposite]);
    const others = [update, deletion, ...alone];
    this.keyNames = this.#namesIn(read);
    const names = others.flatMap((operation) => (operation ? this.#namesIn(operation) : []));
    this.addressNames = [...new Set([...this.keyNames, ...names])];
  }

  /** The lookup uses the key where the parameters give all of it. */
  find(parameters: Parameters): StoredObject | undefined {
    const isKey = this.keyNames.every((name) => own(parameters, name) !== undefined);
    if (isKey) return this.#objects.get(this.#keyOf(parameters));
    return this.within(parameters).find(({ isDeleted }) => !isDeleted);
  }

  /** The objects agree with each parameter that is part of an address. The oldest is first. */
  within(parameters: Parameters): StoredObject[] {
    const names = this.addressNames.filter((name) => own(parameters, name) !== undefined);
    const wanted = this.#keyOf(parameters, names);
    return [...this.#objects.values()].filter(
      (stored) => this.#keyOf(stored.parameters, names) === wanted,
    );
  }

  put(stored: StoredObject): void {
    this.#objects.set(this.#keyOf(stored.parameters), stored);
  }

  remove(stored: StoredObject): void {
    this.#objects.delete(this.#keyOf(stored.parameters));
  }

  /** The result is the part of an address that a request's object holds. */
  addressIn(object: Json): Parameters {
    return Object.fromEntries(
      this.addressNames.flatMap((name) => {
        const value = writtenAt(this.attributes, object, name);
        return isScalar(value) && value !== "" ? [[name, String(value)]] : [];
      }),
    );
  }

  typeOf(name: string): ScalarType {
    const type = attributeAt(this.attributes, name)?.type;
    return type && isScalarType(type) ? type : { kind: "string" };
  }

  #keyOf(parameters: Parameters, names = this.keyNames): string {
    const text = (name: string): string =>
      canonicalText(this.typeOf(name), own(parameters, name) ?? "", undefined);
    return JSON.stringify(names.map(text));
  }

  #namesIn(operation: Operation): string[] {
    const { path, find, query, headers, cookies, fieldsFrom } = operation;
    const others = Object.values({ ...query, ...headers, ...cookies, ...fieldsFrom })
      .filter((source) => typeof source === "string")
      .filter((name) => {
        const mode = attributeAt(this.attributes, name)?.mode;
        return name === "$version" || (mode !== undefined && mode !== "optional");
      });
    const inPath = placeholdersIn(path).filter((name) => name !== VALUE_PARAMETER);
    return [...new Set([...inPath, ...Object.values(find ?? {}), ...others])];
  }
}
