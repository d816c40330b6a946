import { mapRecord, own } from "../../definition/records.js";
import {
  cloneResult,
  type Environment,
  type VersionOperation,
  type Versions,
} from "../../definition/versioning.js";
import { ProviderError, type Call } from "../base/errors.js";
import { findTask } from "../calls/find-task.js";
import { followTask } from "../calls/follow-task.js";
import { withContext } from "../calls/parameters.js";
import { PollTimer } from "../calls/poll-timer.js";
import { type Payload, ResourceApi } from "../calls/resource-api.js";
import { expectJson, expectSuccess, quote } from "../http/reply.js";
import type { ApiClient, ApiReply } from "../http/types.js";
import { canonicalJson, fromLiteral, type Json, tryParseJson } from "../values/json.js";
import { jsonAt, withJsonAt } from "../wire/json-path.js";
import { type LiveVersion, VersionHistory } from "./history.js";
import { formatMarker, type Marker, uniqueName } from "./marker.js";
import { type DraftValues, withPlaceholdersFilled } from "./placeholders.js";
import { idIn, toVersion, unnamed } from "./version-reply.js";

/** An API that is only eventually consistent may deny a new draft, or an activation, this long. */
export const VISIBLE_WITHIN_MS = 30_000;

/** These calls manage one parent's versions. */
export class VersionApi {
  /** This version was active last, where only the state can tell that. */
  lastLive: string | undefined;

  constructor(
    readonly versions: Versions,
    private readonly client: () => ApiClient,
    private readonly parameters: Readonly<Record<string, string>>,
  ) {}

  /** The client's operations can name this parent and one of its versions. */
  clientAt(version: string | undefined): () => ApiClient {
    return () => this.clientFor({ version });
  }

  /** The result is null if the parent is gone. */
  async history(call: Call): Promise<VersionHistory | null> {
    const { list, live } = this.versions;
    const api = new ResourceApi({}, this.clientAt(undefined));
    const listed = list && (await api.elements(this.filled(list, {}), {}, call));
    if (listed === null && !live) return null;
    const versions = list ? (listed ?? []).map((one) => toVersion(this.versions, one, list)) : [];
    return new VersionHistory(versions, live && (await this.readLive(live, call)), this.lastLive);
  }

  async existingHistory(call: Call): Promise<VersionHistory> {
    const history = await this.history(call);
    if (history) return history;
    throw new ProviderError("The parent is gone", "Its versions cannot be listed. Plan again.");
  }

  /** The versions once none is on its way to being live. */
  async settledHistory(call: Call): Promise<VersionHistory> {
    for (const timer = new PollTimer(call.signal); ;) {
      const history = await this.existingHistory(call);
      if (history.pending === undefined) return history;
      await timer.pause(`The activation of version ${history.pending} was still pending.`);
    }
  }

  /** The result has the new draft's values, with its number as `version`. */
  async clone(
    source: string,
    { next }: VersionHistory,
    call: Call,
  ): Promise<DraftValues & { readonly version: string }> {
    const { clone, draftName } = this.versions;
    const names = { next, unique: uniqueName() };
    const marker = formatMarker({ draft: names[draftName ?? "unique"], source });
    const values = { ...names, source, marker };
    const operation = { ...clone, result: cloneResult(this.versions), idempotent: false };
    const made = await this.make(operation, { ...values, version: source }, call);
    return { ...values, version: draftName ? names[draftName] : made.id() };
  }

  /**
   * The claim waits until a new draft is listed, and writes its marker where a call of its own does
   * that.
   */
  async claim(marker: Marker, call: Call): Promise<void> {
    const isListed = async (): Promise<boolean> =>
      (await this.history(call))?.has(marker.draft) ?? false;
    if (!this.versions.live) await untilVisible(call, isListed);
    await this.mark(marker, call);
  }

  /** A draft that is apart is never itself a version, as a transaction or a branch is not. */
  get isApart(): boolean {
    const { live, carried, seal } = this.versions;
    return live !== undefined && (carried === true || seal !== undefined);
  }

  /** A postponed deletion needs a marker that can be written again. */
  get canMark(): boolean {
    return this.versions.update !== undefined && this.versions.fields.marker !== undefined;
  }

  async mark(marker: Marker, call: Call): Promise<void> {
    const { update, fields } = this.versions;
    if (!update) return;
    const values = { version: marker.draft, source: marker.source, marker: formatMarker(marker) };
    const isStated = JSON.stringify([update.fields, update.query]).includes("{$marker}");
    const json =
      isStated || fields.marker === undefined
        ? undefined
        : withJsonAt(undefined, fields.marker.split("."), values.marker);
    await untilVisible(call, async () => {
      const reply = await this.send(update, values, call, { desired: {}, json });
      if (reply.status !== 404) await this.finish(update, values, reply, call);
      return reply.status !== 404;
    });
  }

  async validate(values: DraftValues, call: Call): Promise<void> {
    const { validate } = this.versions;
    if (!validate) return;
    const { reply, json } = await this.make(validate, values, call);
    this.expectValid(reply, jsonAt(json, validate.envelope ?? []), values, true);
  }

  /** The result is what `{$sealed}` stands for, if anything. */
  async seal(values: DraftValues, call: Call): Promise<string | undefined> {
    const { seal, validate } = this.versions;
    if (!seal) return undefined;
    const { reply, json, id } = await this.make({ idempotent: false, ...seal }, values, call);
    this.expectValid(reply, jsonAt(json, seal.envelope ?? []), values, !validate);
    return seal.result && id();
  }

  /** Without an environment, the operations are those of the default. */
  in(environment: string | undefined): Pick<Environment, "activate" | "deactivate"> {
    return own(this.versions.environments, environment ?? "") ?? this.versions;
  }

  /** The parent goes offline wherever it is live and the API allows that. */
  async deactivate(call: Call): Promise<void> {
    const { environments } = this.versions;
    for (const environment of environments ? Object.keys(environments) : [undefined]) {
      const { deactivate } = this.in(environment);
      const version = deactivate && (await this.history(call))?.activeIn(environment);
      if (!deactivate || version === undefined) continue;
      const values = { version, source: version, unique: uniqueName() };
      const reply = await this.send(deactivate, values, call);
      // A repeated request is refused if the first one got through.
      const isDone =
        reply.status >= 300 && (await this.history(call))?.activeIn(environment) !== version;
      if (isDone) continue;
      await this.finish(deactivate, values, reply, call);
      if (this.versions.fields.pending) await this.settledHistory(call);
    }
  }

  async discard(version: string, call: Call): Promise<void> {
    const { discard } = this.versions;
    const reply = discard && (await this.send(discard, { version }, call));
    if (reply && reply.status !== 404) await this.finish(discard, { version }, reply, call);
  }

  send(
    operation: VersionOperation,
    values: DraftValues,
    call: Call,
    payload?: Payload,
  ): Promise<ApiReply> {
    return this.apiFor(values).send(this.filled(operation, values), {}, call, payload);
  }

  /** A reply is followed to the end of the task that it starts. The result is that task's last reply. */
  async finish(
    operation: VersionOperation,
    values: DraftValues,
    reply: ApiReply,
    call: Call,
  ): Promise<Json | undefined> {
    const operations = { read: operation };
    const write = { operation, at: {}, reply: expectSuccess(reply) };
    const started = findTask(this.apiFor(values), operations, write);
    if (!started) return undefined;
    let last: ApiReply | undefined;
    const poll = async (each: Call): Promise<ApiReply> => (last = await started.poll(each));
    if (await followTask({ ...started, poll }, operations, call))
      return tryParseJson(last?.text ?? "");
    // Only the task could show that what the API has stored also runs.
    if (!this.versions.live) return undefined;
    throw new ProviderError(
      "The API's task cannot be found",
      `The task of ${reply.label} could not be read, so nothing shows whether it worked.`,
      undefined,
      { effect: "unknown" },
    );
  }

  private async make(
    operation: VersionOperation,
    values: DraftValues,
    call: Call,
  ): Promise<{ reply: ApiReply; json: Json | undefined; id: () => string }> {
    const reply = await this.send(operation, values, call);
    const ofTask = await this.finish(operation, values, reply, call);
    const [own, { result = [] }] = [tryParseJson(reply.text), operation];
    const id = (): string => {
      const places = [jsonAt(own, result), jsonAt(ofTask, result), reply.headers.location];
      const found = places.map(idIn).find((one) => one !== undefined);
      if (found === undefined) throw unnamed(operation, result);
      return found;
    };
    return { reply, json: ofTask ?? own, id };
  }

  /** An absent field counts as false, unless `isWhole` is false: then another reply has it. */
  private expectValid(
    reply: ApiReply,
    json: Json | undefined,
    { version }: DraftValues,
    isWhole: boolean,
  ): void {
    const isValid = Object.entries(this.versions.valid ?? {}).every(([dotted, wanted]) => {
      const held = jsonAt(json ?? expectJson(reply), dotted.split("."));
      if (held === undefined && !isWhole) return true;
      return (
        canonicalJson(held === undefined ? false : held) === canonicalJson(fromLiteral(wanted))
      );
    });
    if (isValid) return;
    throw new ProviderError(
      "The draft is not valid",
      `Version ${version ?? ""} was not activated, and what is live has not changed. ${reply.label} says:\n\n${quote(reply)}`,
    );
  }

  private async readLive(live: VersionOperation, call: Call): Promise<LiveVersion> {
    const { isApart } = this;
    const answer = await this.send({ idempotent: true, ...live }, {}, call);
    if (this.apiFor({}).saysGone(answer)) return { number: undefined, reply: undefined, isApart };
    const reply = expectJson(answer);
    const number = idIn(jsonAt(reply, live.result ?? []));
    if (number === undefined) throw unnamed(live, live.result ?? []);
    return { number, reply, isApart };
  }

  private filled(operation: VersionOperation, values: DraftValues): VersionOperation {
    return withPlaceholdersFilled(operation, this.clientFor(values).globals);
  }

  private apiFor(values: DraftValues): ResourceApi {
    return new ResourceApi({}, () => this.clientFor(values));
  }

  private clientFor({ version, ...others }: DraftValues): ApiClient {
    const texts = { ...others, ...this.parameters, version };
    return withContext(
      this.client(),
      mapRecord<string | undefined, string>(texts, (text) => text),
    );
  }
}

async function untilVisible(call: Call, isVisible: () => Promise<boolean>): Promise<void> {
  for (const timer = new PollTimer(call.signal); timer.waitedMs < VISIBLE_WITHIN_MS;) {
    if (await isVisible()) return;
    await timer.pause("The new draft was not yet visible.");
  }
  throw new ProviderError(
    "The new draft cannot be read",
    "The API made a clone, but does not show it. What is live has not changed. Apply again.",
  );
}
