import { holdsSecret, type NamedAttribute } from "../../definition/attribute-facts.js";
import type { Attributes, ObjectType } from "../../definition/attribute.js";
import { hasBrackets, type Operation, type Operations } from "../../definition/operation.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { type ProviderDiagnostic, RESET_CODE } from "../base/errors.js";
import { showPath } from "../values/display.js";
import { partOfDocument, sameDocument } from "../values/documents.js";
import type { Json } from "../values/json.js";
import { hasMaskForm } from "../values/secrecy.js";
import { entriesOf, isObject, member, type ObjectValue } from "../values/value.js";
import { encodeValue, isSent } from "../wire/encode.js";
import {
  anyRemains,
  jsonPatch,
  lost,
  merged,
  partOfObject,
  project,
  removals,
} from "../wire/json-edits.js";
import { type BodySources, overReply } from "../wire/over-reply.js";
import { edits, moved, removable, ignoredByServer, type UpdateValues } from "../wire/selection.js";
import type { Snapshot } from "../calls/resource-api.js";
import type { Write } from "./steps.js";

const LEFT_OVER: ProviderDiagnostic = {
  severity: "warning",
  summary: "The server ignored a removal",
  detail:
    "It still holds fields of a variant or an object that the configuration gave up. No attribute shows them, so no plan will. To be rid of them, replace the resource.",
};

const NEEDS_ALL: ProviderDiagnostic = {
  severity: "warning",
  summary: "The server ignored a partial update",
  detail:
    "It took the change only in a second request, which held all that is configured. With send: all in the provider's spec, one request would do.",
};

/** An update may take several requests, and this is one of them. */
export interface UpdateAttempt {
  readonly json: Json | undefined;
  /** The request is meant to change these top-level fields. */
  readonly fields: readonly string[];
  /** These dotted paths name the same, and go into the objects that change only in part. */
  readonly paths: readonly string[];
  /** The server may refuse it, and the update has not failed if it does. */
  readonly isOptional: boolean;
}

/**
 * An update starts with the smallest request that loses nothing, and sends any follow-ups that
 * the result calls for. No spec says whether a server merges, replaces or resets.
 */
export class UpdateRequest {
  readonly #type: ObjectType;
  readonly #versions: UpdateValues;
  readonly #changed: ReadonlySet<string>;
  readonly #isWhole: boolean;
  /** These two bodies hold the whole object as it should be, and as it was. */
  readonly #whole: Json | undefined;
  readonly #before: Json | undefined;
  /** One body holds the changes alone, and the other a null for each key that they remove. */
  readonly #edits: Json | undefined;
  readonly #nulls: Json | undefined;
  #sendsNulls: boolean;
  #hasTriedNulls: boolean;
  #restoration: { readonly fields: string[]; readonly before: Snapshot } | undefined;
  #hasReasserted = false;
  /** These changed attributes were sent again, with all that is configured beside them. */
  #resent: readonly string[] | undefined;
  /** No attribute holds these fields, and the server has said that it does not take them. */
  readonly #unwanted = new Set<string>();

  constructor(
    private readonly attributes: Attributes,
    private readonly operation: Operation,
    { send = "all", writes }: Operations,
    { desired: all, edit }: Write,
    private readonly fresh: Snapshot | undefined,
  ) {
    const inBody = (object: ObjectValue = {}): ObjectValue =>
      pick(object, (name) => !own(writes, name));
    const desired = inBody(all);
    this.#type = { kind: "object", attributes };
    this.#versions = { desired, authored: edit?.authored ?? desired, fresh: inBody(fresh?.object) };
    this.#changed = edit?.changed ?? new Set(Object.keys(desired));
    this.#isWhole = edit !== undefined && send === "all" && !operation.jsonPatch;
    const laid = this.#laid(desired, this.#versions.authored, fresh);
    this.#whole = this.#isWhole ? merged(this.#unexpected(), laid) : laid;
    const held = removable(attributes, this.#versions);
    this.#before = this.#laid(held, held, fresh);
    this.#edits = this.#select(this.#isChanged, false);
    const touched = pick(held, this.#isChanged);
    const hasVariant = [...this.#changed].some((name) => own(attributes, name)?.variant);
    const outline = hasVariant ? this.#before : this.#encode(touched);
    this.#nulls = removals(pickFields(this.#before, outline), this.#whole);
    this.#sendsNulls = this.#hasTriedNulls = mergesIntoObject(operation);
  }

  first(): UpdateAttempt {
    const constants = this.#encode({});
    const isEmpty =
      !this.#isWhole && sameDocument(this.#edits, constants) && !this.operation.updateMask;
    if (!isEmpty || this.#hasTriedNulls || this.#nulls === undefined)
      return this.#attempt(this.fresh);
    this.#sendsNulls = this.#hasTriedNulls = true;
    return { ...this.#attempt(this.fresh), isOptional: true };
  }

  /** The next request depends on the object as it is now. There is none if nothing can help. */
  next(now: Snapshot): UpdateAttempt | undefined {
    const shown = this.#laid(now.object, now.object, now);
    if (!this.#hasTriedNulls && anyRemains(this.#nulls, this.#before, shown)) {
      this.#sendsNulls = this.#hasTriedNulls = true;
      return { ...this.#attempt(now), isOptional: true };
    }
    if (this.#isWhole || this.#hasReasserted) return undefined;
    const ignored = this.#resent || this.#restoration ? [] : this.#ignored(now);
    if (ignored.length > 0) {
      this.#resent = ignored;
      // Some servers heed a field only beside another.
      return { ...this.#attempt(now), isOptional: true };
    }
    if (!this.#restoration) {
      const reset = withoutMaskForms(this.#reset(now), this.#encode(this.#versions.authored));
      const fields = entriesOf(reset).map(([field]) => field);
      if (fields.length === 0) return undefined;
      this.#restoration = { fields, before: now };
      // A server that resets what it shows also resets what it does not.
      const secrets = this.#select((name) => own(this.attributes, name)?.returned === false, false);
      return { ...this.#attempt(now, merged(secrets, reset)), isOptional: true };
    }
    const { before } = this.#restoration;
    const asRestored = { desired: before.object, authored: undefined, fresh: before.object };
    const undone = moved(this.attributes, asRestored, now.object, () => false);
    const isUndone = Object.keys(undone).some(
      (name) => this.#isChanged(name) && !this.#restoration?.fields.includes(this.#wireOf(name)),
    );
    this.#hasReasserted = true;
    return isUndone ? this.#attempt(now) : undefined;
  }

  differ(fields: readonly string[], earlier: Snapshot, later: Snapshot): boolean {
    const [one, other] = [earlier, later].map((read) => this.#laid(read.object, read.object, read));
    return fields.some(
      (field) => !sameDocument(partOfDocument(one, field), partOfDocument(other, field)),
    );
  }

  /** If a refusal names fields that the spec lacks, the attempt is made again without them. */
  withoutNamedIn(refusal: string, attempt: UpdateAttempt): UpdateAttempt | undefined {
    const words = new Set(refusal.split(/[^\w@$-]+/));
    const unlisted = entriesOf(withoutFields(attempt.json, this.#encode(this.#versions.desired)));
    const named = unlisted.filter(([field, value]) => value !== null && words.has(field));
    if (!this.#isWhole || named.length === 0) return undefined;
    for (const [field] of named) this.#unwanted.add(field);
    return { ...attempt, json: this.#withoutUnwanted(attempt.json) };
  }

  #withoutUnwanted(json: Json | undefined): Json | undefined {
    return isObject(json) ? pick<Json>(json, (field) => !this.#unwanted.has(field)) : json;
  }

  /** The last attempt was refused. */
  refused(): void {
    if (this.#restoration) return;
    if (this.#resent?.length) this.#resent = [];
    else this.#sendsNulls = false;
  }

  /** The warnings say what the server did beyond the plan. */
  warnings(now: Snapshot): ProviderDiagnostic[] {
    const still = this.#isWhole ? [] : entriesOf(this.#reset(now)).map(([field]) => field);
    const restored = (this.#restoration?.fields ?? []).filter((field) => !still.includes(field));
    const about = (fields: string[], summary: string, rest: string): ProviderDiagnostic[] => {
      const detail = `The update also changed ${fields.map((one) => showPath([one])).join(", ")}${rest}`;
      return fields.length > 0 ? [{ severity: "warning", summary, detail }] : [];
    };
    const remains = (json: Json | undefined): boolean =>
      anyRemains(this.#nulls, this.#before, json);
    // What an attribute holds has a warning of its own.
    const isLeft =
      remains(this.#laid(now.object, now.object, now)) && !remains(this.#encode(now.object));
    return [
      ...(isLeft ? [LEFT_OVER] : []),
      ...(this.#resent?.length && this.#ignored(now).length === 0 ? [NEEDS_ALL] : []),
      ...about(
        restored,
        "The server resets what an update leaves out",
        `, which a second request put back. With send: all in the provider's spec, one request would do.\n\n${RESET_CODE}`,
      ),
      ...about(
        still,
        "The server changed more than was planned",
        ", which could not be put back. If the server makes it from another field, the provider's spec needs follows.",
      ),
    ];
  }

  readonly #isChanged = (name: string): boolean => this.#changed.has(name);

  readonly #isConfigured = (name: string): boolean =>
    this.#isChanged(name) ||
    (member(this.#versions.authored, name) !== undefined &&
      !own(this.attributes, name)?.follows?.some(this.#isChanged));

  /** An edit was ignored if it reads as before. That counts only if more can be sent. */
  #ignored(now: Snapshot): string[] {
    const [edited, configured] = [this.#isChanged, this.#isConfigured].map((isSent) =>
      this.#select(isSent, true),
    );
    if (!this.fresh || sameDocument(edited, configured)) return [];
    return ignoredByServer(this.attributes, this.#versions, now.object).filter(this.#isChanged);
  }

  /** A reply may show a value that the spec calls never returned. A whole update must not drop it. */
  #unexpected(): Json | undefined {
    const all = Object.entries(this.attributes);
    const isIdle = ([name, one]: NamedAttribute): boolean =>
      one.returned === false &&
      isSent(one, "update") &&
      !holdsSecret(one) &&
      !one.updatePath &&
      !this.#isConfigured(name);
    const shown = pick(isObject(this.fresh?.json) ? this.fresh.json : {}, (field) => {
      const holders = all.filter(([name]) => this.#wireOf(name) === field);
      return holders.length > 0 && holders.every(isIdle);
    });
    return entriesOf(shown).length > 0 ? withoutMaskForms(shown, undefined) : undefined;
  }

  #wireOf(name: string): string {
    const { wire, wirePath } = own(this.attributes, name) ?? {};
    return String(wirePath?.[0] ?? (wire || name));
  }

  #encode(object: UpdateValues["desired"]): Json | undefined {
    return encodeValue(this.#type, object ?? {}, { purpose: "update" });
  }

  #laid(
    desired: ObjectValue,
    authored: UpdateValues["authored"],
    over: Snapshot | undefined,
  ): Json | undefined {
    const encoded = encodeValue(this.#type, desired, { purpose: "update", isWhole: this.#isWhole });
    if (encoded === undefined) return undefined;
    const layers: BodySources = { desired, authored, fresh: over?.object, raw: over?.json };
    return overReply(this.attributes, encoded, layers, this.operation.omit);
  }

  #select(isChanged: (name: string) => boolean, needed: boolean): Json | undefined {
    const selected = edits(this.attributes, this.#versions, isChanged, needed);
    return project(this.#whole, this.#encode(selected));
  }

  /** A value was reset if the server held it, was not to change it, and has it no more. */
  #reset(now: Snapshot): Json | undefined {
    const values = moved(this.attributes, this.#versions, now.object, this.#isChanged);
    const outline = withoutFields(this.#encode(values), this.#encode({}));
    // What no attribute holds, and the server's keys in what was sent, count only if they are gone.
    const listed = this.#encode(this.#versions.desired);
    const shown = merged(this.#encode(now.object), now.json);
    const unlisted = lost(project(this.#whole, this.#before), listed, shown);
    const keys = lost(this.#serversKeys(), this.#edits, shown);
    return [unlisted, keys].reduce(merged, project(this.#whole, outline));
  }

  /** Changed maps and documents are given in full, with the keys that the edits leave out. */
  #serversKeys(): Json | undefined {
    const asAuthored: UpdateValues = { ...this.#versions, authored: this.#versions.desired };
    const all = edits(this.attributes, asAuthored, this.#isChanged, false);
    return project(project(this.#whole, this.#encode(all)), this.fresh?.json);
  }

  #attempt(now: Snapshot | undefined, more?: Json): UpdateAttempt {
    const nulls = this.#sendsNulls ? this.#nulls : undefined;
    const locks = this.#encode(lockValues(this.attributes, now?.object));
    const isSent = this.#resent?.length ? this.#isConfigured : this.#isChanged;
    const body = this.#isWhole ? this.#whole : this.#select(isSent, true);
    // What an update mask names is replaced whole.
    const kept = this.operation.updateMask && this.#serversKeys();
    const json = this.#withoutUnwanted([body, more, nulls, locks].reduce(merged, kept));
    const meant = withoutFields([more, this.#nulls].reduce(merged, this.#edits), this.#encode({}));
    const fields = entriesOf(meant).map(([field]) => field);
    const paths = fieldPaths(this.attributes, meant);
    if (!this.operation.jsonPatch) return { json, fields, paths, isOptional: false };
    const held = now && this.#laid(now.object, now.object, now);
    return { json: jsonPatch(held, json), fields, paths, isOptional: false };
  }
}

/** A server that merges keeps the keys that a body does not name, and drops a null one. */
function mergesIntoObject(operation: Operation): boolean {
  const { mediaType, jsonPatch: isPatch } = operation;
  const isNestedForm =
    String(mediaType).includes("x-www-form-urlencoded") && hasBrackets(operation);
  return isPatch === true || isNestedForm || String(mediaType).includes("merge-patch");
}

function lockValues(attributes: Attributes, object: UpdateValues["fresh"]): ObjectValue {
  return mapRecord(isObject(object) ? object : {}, (value, name) => {
    const { lock, type } = own(attributes, name) ?? {};
    const inner = type?.kind === "object" ? lockValues(type.attributes, value) : {};
    return lock ? value : Object.keys(inner).length > 0 ? inner : undefined;
  });
}

function fieldPaths(attributes: Attributes, json: Json | undefined): string[] {
  const types = new Map(
    Object.entries(attributes).map(([name, { wire, type }]) => [wire ?? name, type]),
  );
  return entriesOf(json).flatMap(([field, part]) => {
    const type = types.get(field);
    const inner = type?.kind === "object" ? fieldPaths(type.attributes, part as Json) : [];
    return inner.length > 0 ? inner.map((path) => `${field}.${path}`) : field;
  });
}

/** The copy lacks the top-level fields that `like` has. */
function withoutFields(json: Json | undefined, like: Json | undefined): Json | undefined {
  if (!isObject(json) || !isObject(like)) return json;
  return pick(json, (key) => !Object.hasOwn(like, key));
}

function pickFields(json: Json | undefined, like: Json | undefined): Json | undefined {
  if (!isObject(json) || !isObject(like)) return json;
  return pick(json, (key) => Object.hasOwn(like, key));
}

/** A reset can be left, but a mask that is written over a secret cannot be told from one. */
function withoutMaskForms(json: Json | undefined, authored: Json | undefined): Json | undefined {
  if (!isObject(json)) return hasMaskForm(json) && authored === undefined ? undefined : json;
  const kept = mapRecord(json, (part, key) => withoutMaskForms(part, partOfObject(authored, key)));
  return Object.keys(kept).length > 0 || Object.keys(json).length === 0 ? kept : undefined;
}
