import { isDeepStrictEqual } from "node:util";
import { isReturned, isWritable } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { formatImportId } from "../lifecycle/import-id.js";
import type { Change } from "../lifecycle/remote.js";
import { type Call, codedError, ProviderError } from "../base/errors.js";
import { fingerprint } from "../values/fingerprint.js";
import { isScalar, member, type ObjectValue, valueAt } from "../values/value.js";
import type { ObjectWatch } from "./object-watch.js";
import { PollTimer } from "../calls/poll-timer.js";
import { isAnother } from "../calls/ownership.js";

/** Reads may lag behind a write for this long. */
export const LAG_MS = 4000;

/** One read-back makes all the reads that follow the writes of a create or an update. */
export class ReadBack {
  /** These values address the object, as far as they are known. */
  at: ObjectValue;
  /** The last read gave this. */
  object: ObjectValue = {};
  #places: readonly ObjectValue[] = [];
  #old: ObjectValue | undefined;
  /** Values that did not show in all the time that they had will not show later. */
  #hasWaited = false;

  constructor(
    private readonly resource: {
      readonly attributes: Attributes;
      readonly address: readonly string[];
      readonly read: Operation;
      readonly watch: ObjectWatch;
    },
    private readonly change: Change,
    private readonly call: Call,
  ) {
    this.at = change.planned;
  }

  /** The object may be where the plan puts it, where a reply does, or where it was. */
  expectAt(planned: ObjectValue, replied?: ObjectValue, old?: ObjectValue): void {
    const places = [planned, replied, old].filter((place) => place !== undefined);
    this.#old = old;
    const byId = new Map<string | undefined, ObjectValue>();
    for (const place of places) {
      const id = formatImportId(this.resource.address, place);
      if (id !== undefined && (!byId.has(id) || (place === old && byId.get(id) !== planned)))
        byId.set(id, place);
    }
    this.#places = [...byId.values()];
    this.at = this.#places[0] ?? this.at;
  }

  /** Reading goes on while `isStale` holds, but only for as long as reads may lag. */
  async until(isStale: (object: ObjectValue) => boolean = () => false): Promise<ObjectValue> {
    const { attributes, watch, read } = this.resource;
    const timer = new PollTimer(this.call.signal);
    for (;;) {
      const found = await watch.settled(this.at, this.call, undefined, () => this.#find());
      if (!found) throw unreadable(read);
      const object = withKnownAliases(attributes, found, this.change.planned);
      this.object = object;
      const isOver = !isStale(object);
      if (isOver || timer.waitedMs >= LAG_MS) {
        this.#hasWaited = !isOver;
        this.change.foundAt(this.at);
        this.#places = [this.at];
        return object;
      }
      await timer.pause("The API accepted the write, but its reads did not show it yet.");
    }
  }

  /** The last read counts first, and a wait that has failed is not repeated. */
  async stillUntil(isStale: (object: ObjectValue) => boolean): Promise<ObjectValue> {
    return this.#hasWaited || !isStale(this.object) ? this.object : this.until(isStale);
  }

  /** An object is untouched if nothing that can be written differs between two reads. */
  isUntouched(before: ObjectValue, now: ObjectValue): boolean {
    return this.#writable().every((name) => this.isSame(name, before, now));
  }

  /**
   * A read agrees if it shows what a write's reply does. After a partial write the reply must show
   * all of it, since the server may have reset anything.
   */
  agreesWith(reply: ObjectValue, read: ObjectValue, isPartial: boolean): boolean {
    return this.#writable()
      .filter((name) => !own(this.resource.attributes, name)?.sensitive)
      .filter((name) => isPartial || member(reply, name) !== undefined)
      .every((name) => this.isSame(name, reply, read));
  }

  #writable(): string[] {
    const { attributes } = this.resource;
    return Object.entries(attributes)
      .filter(([, one]) => isWritable(one) && !one.volatile && isReturned(one, attributes))
      .map(([name]) => name);
  }

  /** `name` is a top-level attribute. A digest is compared by its content. */
  isSame(name: string, one: ObjectValue | undefined, other: ObjectValue): boolean {
    const { attributes } = this.resource;
    const field = own(attributes, name)?.digestOf ?? name;
    const type = own(attributes, field)?.type;
    const [left, right] = [member(one, field), member(other, field)] as const;
    if (!type || isDeepStrictEqual(left, right)) return true;
    return fingerprint(type, left, undefined) === fingerprint(type, right, undefined);
  }

  /** The first address that shows the write wins, or else the first that has an object. */
  async #find(): Promise<ObjectValue | null> {
    const { attributes, watch } = this.resource;
    const [first = this.at, ...others] = this.#places;
    const found = await watch.read(first, this.call);
    let best = found && { at: first, object: found };
    let isLastRead = true;
    for (const at of others) {
      if (best && this.change.unmet(best.object).length === 0) break;
      // What a reply took for an id may be one that the API refuses.
      const object = await watch.read(at, this.call).catch((error: unknown) => {
        if (error instanceof ProviderError && ["refused", "bad-reply"].includes(error.code))
          return null;
        throw error;
      });
      const isBetter = object && (!best || this.change.unmet(object).length === 0);
      isLastRead = false;
      if (!isBetter || (at !== this.#old && isAnother(attributes, this.change.authored, object)))
        continue;
      [best, isLastRead] = [{ at, object }, true];
    }
    if (!best) return null;
    this.at = best.at;
    // The next request is built from the last read.
    return isLastRead ? best.object : watch.read(best.at, this.call);
  }
}

function unreadable({ method, path }: Operation): ProviderError {
  const detail = `The API accepted the write, but ${method} ${path} says that the object does not exist.`;
  return codedError("not-found", "The object cannot be read back", detail, "applied");
}

/** A reference keeps the form that `known` gives it, if the object shows that under an alias. */
export function withKnownAliases(
  attributes: Attributes,
  object: ObjectValue,
  known: ObjectValue,
): ObjectValue {
  const kept = mapRecord(attributes, ({ aliases = [] }, name) => {
    const wanted = aliases.length > 0 ? member(known, name) : undefined;
    const isShown = (alias: string): boolean => {
      const shown = valueAt(object, alias);
      return isScalar(shown) && String(shown) === wanted;
    };
    return aliases.some(isShown) ? own(known, name) : undefined;
  });
  return { ...object, ...kept };
}
