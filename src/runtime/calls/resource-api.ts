import { isDeepStrictEqual } from "node:util";
import { randomInt } from "node:crypto";
import { addressOf } from "../../definition/address.js";
import { attributeAt, hasInline, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Gone, Operation } from "../../definition/operation.js";
import { type Call, type ProviderDiagnostic, warning } from "../base/errors.js";
import type { PageSource } from "./paging/read-pages.js";
import { showPath } from "../values/display.js";
import { sameScalar } from "../values/equality.js";
import { type Json, tryParseJson } from "../values/json.js";
import {
  elementsOf,
  isList,
  isObject,
  isScalar,
  type ObjectValue,
  withValueAt,
} from "../values/value.js";
import { decodeObject, decodeValue } from "../wire/decode.js";
import { jsonAt } from "../wire/json-path.js";
import { secretsIn, valuesIn } from "../wire/secrets.js";
import { encodeBody } from "./body.js";
import type { ApiClient, ApiReply, ApiRequest } from "../http/types.js";
import { envelopeIn, isAt } from "./envelope.js";
import type { InterceptedOperation } from "./intercepted.js";
import { isAnother, theOneSent } from "./ownership.js";
import { bodyFields, fillParameters, parameterText } from "./parameters.js";
import { expectJson, expectSuccess } from "../http/reply.js";
import {
  isMarkedGone,
  isNothing,
  isTheObject,
  withRefusal,
  meansGone,
  notTheObject,
  saysAbsent,
  saysGone,
} from "./reply-meaning.js";

/** A snapshot is an object as one read gave it. */
export interface Snapshot {
  readonly object: ObjectValue;
  /** The raw JSON also holds the fields that the attributes lack. */
  readonly json: Json;
  readonly etag?: string | undefined;
}

/** A payload holds a request's object both as attribute values and as JSON. */
export interface Payload {
  readonly desired: ObjectValue;
  readonly json: Json | undefined;
  /** The request or its reply may hold these too, although the desired object does not. */
  readonly secrets?: readonly string[];
}

/** Each method makes one call for an object of this schema. `state` fills in the parameters. */
export class ResourceApi {
  constructor(
    readonly attributes: Attributes,
    readonly client: () => ApiClient,
    private readonly gone: Gone = {},
  ) {}

  async send(
    operation: Operation,
    state: ObjectValue,
    call: Call,
    payload?: Payload,
  ): Promise<ApiReply> {
    const request = this.request(operation, state, call, payload);
    return this.dispatch(operation, state, request, payload?.desired);
  }

  private request(
    operation: Operation,
    state: ObjectValue,
    call: Call,
    payload?: Payload,
  ): ApiRequest {
    const values = { state, globals: this.client().globals };
    const body = encodeBody(operation, payload?.json, bodyFields(operation, values));
    return {
      ...fillParameters(operation, this.attributes, values),
      ...(body && { body }),
      idempotent: operation.idempotent,
      idempotencyKey: operation.idempotencyKey,
      retry: operation.retry,
      signal: call.signal,
      secrets: [
        ...[state, payload?.desired].flatMap((object) => secretsIn(this.attributes, object)),
        ...(payload?.secrets ?? []),
      ],
    };
  }

  private async dispatch(
    operation: InterceptedOperation,
    state: ObjectValue,
    request: ApiRequest,
    desired?: ObjectValue,
  ): Promise<ApiReply> {
    const send = (each: ApiRequest): Promise<ApiReply> => this.client().send(each);
    const reply = await (operation.intercept?.(request, state, send) ?? send(request));
    const sent = (): Map<string, string> =>
      new Map([state, desired].flatMap((object) => [...valuesIn(this.attributes, object)]));
    return { ...withRefusal(reply, operation.failure), sent };
  }

  /** The result is null for an object that is gone. */
  async read(operation: Operation, state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    return (await this.snapshot(operation, state, call))?.object ?? null;
  }

  /** A snapshot keeps the raw reply, which `read` drops. */
  async snapshot(operation: Operation, state: ObjectValue, call: Call): Promise<Snapshot | null> {
    if (operation.find) return this.find(operation, state, call);
    const reply = await this.send({ idempotent: true, ...operation }, state, call);
    if (this.saysGone(reply) || (await this.saysAbsent(operation, state, reply, call))) return null;
    const { etag } = reply.headers;
    const isBare = expectSuccess(reply).text.trim() === "";
    if (operation.bodiless && isBare) return { object: {}, json: {}, etag };
    const whole = isBare ? undefined : expectJson(reply);
    const json = this.unwrapped(operation, whole);
    if (isMarkedGone(this.gone, json)) return null;

    const [object] = this.objectIn(operation, json, state, reply, call);
    const isGuessed = !operation.envelope && json !== whole;
    const isOurs =
      object && (!isGuessed || isAt(addressOf(this.attributes, operation), state, object));
    if (isOurs && json !== undefined) return { object, json, etag };
    // An object that comes in a list of one is missing from that list.
    const { envelope = [] } = operation;
    const list = envelope.includes(0)
      ? jsonAt(whole, envelope.slice(0, envelope.indexOf(0)))
      : undefined;
    if (meansGone(this.gone, reply, json ?? list)) return null;
    throw notTheObject(operation, reply, json);
  }

  private unwrapped(operation: Operation, whole: Json | undefined): Json | undefined {
    return jsonAt(whole, envelopeIn(this.attributes, operation, whole));
  }

  /** The result is empty if the JSON is not the object. */
  private objectIn(
    operation: Operation,
    json: Json | undefined,
    state: ObjectValue,
    { label }: ApiReply,
    call: Call,
  ): ObjectValue[] {
    const { attributes } = this;
    const isInline = hasInline(attributes);
    if (json === undefined || json === null || (this.gone.empty && isNothing(json))) return [];
    if (!isObject(json) && !isInline) return [];
    const warnings: ProviderDiagnostic[] = [];
    const [decoded = {}] = this.decode([json], label, {
      ...call,
      report: (one) => warnings.push(one),
    });
    const address = addressOf(attributes, operation);
    const isAnything = isInline || operation.bodiless === true;
    if (!isAnything && !isTheObject(attributes, address, { json, decoded, state })) return [];
    warnings.forEach(call.report);
    return [decoded];
  }

  /**
   * Pages are read to the end, or up to the first with an element that `isWanted`. The result is
   * null if what holds the list is gone.
   */
  async elements(
    operation: Operation,
    state: ObjectValue,
    call: Call,
    isWanted?: (element: Json) => boolean,
  ): Promise<Json[] | null> {
    const request = this.request(operation, state, call);
    const source: PageSource = {
      send: ({ url, query }) =>
        this.dispatch(operation, state, {
          ...request,
          ...(url ? { url, query: {} } : { query: { ...request.query, ...query } }),
        }),
      saysGone: (reply) => this.saysGone(reply),
    };
    const { readPages } = await import("./paging/read-pages.js");
    const elements = await readPages(operation, source, call, isWanted);
    return elements && elements.filter((element) => !isMarkedGone(this.gone, element));
  }

  /** The result is empty if what holds the list is gone. */
  async list(operation: Operation, state: ObjectValue, call: Call): Promise<ObjectValue[]> {
    const elements = (await this.elements(operation, state, call)) ?? [];
    return this.decode(elements, `${operation.method} ${operation.path}`, call);
  }

  decode(objects: readonly Json[], label: string, call: Call): ObjectValue[] {
    const misfits = new Set<string>();
    const decoded = objects.map((json) =>
      decodeObject(this.attributes, json, (path) => {
        misfits.add(showPath(path.filter((step) => typeof step === "string")));
      }),
    );
    if (misfits.size > 0) {
      const detail = `In the reply to ${label}, these could not be read and count as absent: ${[...misfits].join(", ")}. The provider's spec needs the right type.`;
      call.report(warning("The API's reply has another type than its spec", detail));
    }
    return decoded;
  }

  /** An update's reply must be a success. An empty or unreadable body says nothing. */
  written(operation: Operation, reply: ApiReply): ObjectValue {
    const json = this.unwrapped(operation, tryParseJson(expectSuccess(reply).text));
    return json === undefined ? {} : decodeObject(this.attributes, json);
  }

  /** A create's reply counts only where it holds the object that was sent. */
  created(operation: Operation, reply: ApiReply, sent: ObjectValue): ObjectValue {
    const whole = tryParseJson(expectSuccess(reply).text);
    const { isMany, candidates } = this.candidatesIn(operation, whole);
    const objects = candidates.map((json) =>
      this.withValuesAt(decodeObject(this.attributes, json), operation.returns, json),
    );
    const object = isMany
      ? theOneSent(this.attributes, sent, objects)
      : objects.find((one) => !isAnother(this.attributes, sent, one));
    // The new object's parts may each name it. No two objects of a collection share a key.
    const [key, ...others] = candidates.map((json) =>
      this.withValuesAt({}, operation.returns, json),
    );
    const isShared = others.length > 0 && others.every((one) => isDeepStrictEqual(one, key));
    return this.withValuesAt(object ?? (isShared ? key : undefined) ?? {}, operation.beside, whole);
  }

  /** The candidates lie at the envelope or, where that leads into a list, in each element. */
  private candidatesIn(
    operation: Operation,
    whole: Json | undefined,
  ): { isMany: boolean; candidates: Json[] } {
    const envelope = envelopeIn(this.attributes, operation, whole);
    const index = envelope.findIndex((step) => typeof step === "number");
    const found = jsonAt(whole, index < 0 ? envelope : envelope.slice(0, index));
    const isInline = Object.values(this.attributes).some((one) => one.inline);
    const isMany = isList(found) && (index >= 0 || !isInline);
    const rest = index < 0 ? [] : envelope.slice(index + 1);
    const all = isMany
      ? elementsOf(found).map((one) => jsonAt(one as Json, rest))
      : [jsonAt(whole, envelope)];
    return { isMany, candidates: all.filter((json) => json !== undefined) };
  }

  private withValuesAt(
    object: ObjectValue,
    paths: Readonly<Record<string, Path>> = {},
    json: Json | undefined,
  ): ObjectValue {
    return Object.entries(paths).reduce((filled, [name, path]) => {
      const [type, held] = [attributeAt(this.attributes, name)?.type, jsonAt(json, path)];
      const fits =
        held !== undefined && held !== null && (type?.kind !== "string" || isScalar(held));
      const value = type && fits ? decodeValue(type, held) : undefined;
      return value === undefined ? filled : withValueAt(filled, name, value);
    }, object);
  }

  saysGone(reply: ApiReply): boolean {
    return saysGone(this.gone, reply);
  }

  /**
   * Such words may be about something else that is spelt like the key. So they count only if a key
   * that cannot exist gets the same answer, with that key in the place of this one.
   */
  private async saysAbsent(
    read: Operation,
    state: ObjectValue,
    reply: ApiReply,
    call: Call,
  ): Promise<boolean> {
    const name = addressOf(this.attributes, read).at(-1);
    // An author who says how a deleted object shows has said all.
    if (name === undefined || Object.keys(this.gone).length > 0) return false;
    const key = parameterText(name, { state, globals: {} });
    if (key === undefined || !saysAbsent(reply, key)) return false;
    const unused = key + String(randomInt(1e8, 1e9));
    const control = await this.send(
      { idempotent: true, ...read },
      withValueAt(state, name, unused),
      call,
    );
    const isAlike =
      control.status === reply.status && control.text.replaceAll(unused, key) === reply.text;
    return isAlike && saysAbsent(control, unused);
  }

  private async find(
    operation: Operation,
    state: ObjectValue,
    call: Call,
  ): Promise<Snapshot | null> {
    const values = { state, globals: this.client().globals };
    const isWanted = (element: Json): boolean =>
      !isMarkedGone(this.gone, element) &&
      Object.entries(operation.find ?? {}).every(([wirePath, name]) => {
        const [held, wanted] = [jsonAt(element, wirePath.split(".")), parameterText(name, values)];
        const type = attributeAt(this.attributes, name)?.type ?? { kind: "string" };
        if (!isScalar(held) || wanted === undefined || !isScalarType(type)) return false;
        return sameScalar(type, held, wanted, undefined);
      });
    const found = (await this.elements(operation, state, call, isWanted))?.find(isWanted);
    const { narrowBy = {}, ...plain } = operation;
    if (found === undefined) {
      const canNarrow = Object.values(narrowBy).some((name) => parameterText(name, values));
      const narrowed = { ...plain, query: { ...narrowBy, ...plain.query } };
      return canNarrow ? this.find(narrowed, state, call) : null;
    }
    const [object = {}] = this.decode([found], `${operation.method} ${operation.path}`, call);
    // The tag of a list is not that of its element.
    return { object, json: found };
  }
}
