import { isDeepStrictEqual } from "node:util";
import type { Attributes } from "../../definition/attribute.js";
import type { Readiness } from "../../definition/waiting.js";
import { meansDeleted, usualPhase, type Phase } from "../../definition/words.js";
import { codedError, ProviderError, type Call } from "../base/errors.js";
import { PollTimer } from "../calls/poll-timer.js";
import { NOT_ABOUT_THE_OBJECT } from "../calls/reply-meaning.js";
import { isAmong } from "../calls/status-words.js";
import { messageIn, statusIn } from "../calls/usual-fields.js";
import { ApiError, quoteText } from "../http/reply.js";
import type { ApiReply } from "../http/types.js";
import { refreshState } from "../lifecycle/refresh.js";
import { isList, isScalar, member, type ObjectValue, type Value } from "../values/value.js";
import { secretsIn } from "../wire/secrets.js";

/** A read may miss an object for this long after a write that the API called complete. */
const VISIBLE_WITHIN_MS = 30_000;

/** A watch waits by reading the object itself. */
export class ObjectWatch {
  /** These calls have already waited for a status that may not end. */
  private readonly outwaited = new WeakSet<Call>();

  constructor(
    private readonly attributes: Attributes,
    private readonly readiness: Readiness | undefined,
    readonly read: (state: ObjectValue, call: Call) => Promise<ObjectValue | null>,
  ) {}

  /** The wait ends when the object has settled, or with null if none shows within `patienceMs`. */
  async settled(
    state: ObjectValue,
    call: Call,
    patienceMs = VISIBLE_WITHIN_MS,
    read = this.read,
  ): Promise<ObjectValue | null> {
    for (const timer = new PollTimer(call.signal); ;) {
      const object = await read(state, call);
      if (!object && timer.waitedMs >= patienceMs) return null;
      const phase = object ? this.phase(object) : "pending";
      if (object && phase === "failed") throw this.failure(object, state);
      if (phase === "done") return object;
      if (object && this.mayNotEnd(object) && this.hasWaitedEnough(object, timer, call))
        return object;
      await timer.pause(object ? `${this.describe(object)}.` : "The object was not yet visible.");
    }
  }

  /** A deletion that the object shows is always waited out. Beyond that, `waits` says how long to wait. */
  async deleted(
    state: ObjectValue,
    waits: "always" | "briefly" | "never",
    reply: ApiReply,
    call: Call,
  ): Promise<void> {
    if (waits === "never" && !this.readiness) return;
    // A failure from before the delete says nothing of the delete.
    let isOldStatus = true;
    for (const timer = new PollTimer(call.signal); ;) {
      const object = await this.read(state, call).catch((error: unknown) => {
        if (confirmsDeletion(error, reply)) return null;
        throw error;
      });
      if (!object || meansDeleted(this.status(object))) return;
      isOldStatus &&= this.status(object) === this.status(state);
      const phase = this.phase(object);
      if (phase === "failed" && !isOldStatus) throw this.failure(object, state);
      const isAtWork = phase === "pending" && !this.mayNotEnd(object);
      if (!isAtWork && waits === "never") return;
      if (!isAtWork && waits === "briefly" && timer.waitedMs >= VISIBLE_WITHIN_MS) {
        this.checkUndeleted(state, object, reply, call);
        return;
      }
      await timer.pause("The API accepted the delete, but the object was still there.");
    }
  }

  /** An object that a delete has changed is retired in some way. Any other was not deleted. */
  private checkUndeleted(
    state: ObjectValue,
    object: ObjectValue,
    { label }: ApiReply,
    call: Call,
  ): void {
    const { value } = refreshState(this.attributes, state, object);
    const isChanged = Object.entries(this.attributes).some(
      ([name, { sensitive }]) =>
        !sensitive &&
        member(object, name) !== undefined &&
        !isDeepStrictEqual(member(value, name), member(state, name)),
    );
    const detail = `${label} succeeded, but the object can still be read ${String(VISIBLE_WITHIN_MS / 1000)} s later. If the API keeps deleted objects, the provider's spec needs gone: { when }. If it needs more time, the spec needs delete: { wait: true }.`;
    const summary = "The object is still there";
    if (!isChanged) throw codedError("failed", summary, detail, "unknown");
    call.report({ severity: "warning", summary, detail });
  }

  private mayNotEnd(object: ObjectValue): boolean {
    return isAmong(this.readiness?.briefly, this.status(object));
  }

  private hasWaitedEnough(object: ObjectValue, timer: PollTimer, call: Call): boolean {
    if (this.outwaited.has(call)) return true;
    if (timer.waitedMs < VISIBLE_WITHIN_MS) return false;
    this.outwaited.add(call);
    const detail = `${this.describe(object)} after ${String(VISIBLE_WITHIN_MS / 1000)} s. That may last, so the apply goes on. To wait for it, the provider's spec needs ready: { status, done }, and not to wait at all, ready: false.`;
    call.report({ severity: "warning", summary: "The object may not be ready", detail });
    return true;
  }

  /** The path may lead through a list, of which `where` picks one element. */
  private valueIn(object: ObjectValue, path: readonly string[]): Value | undefined {
    const wanted = Object.entries(this.readiness?.where ?? {});
    const isWanted = (element: Value): boolean =>
      wanted.every(([name, text]) => {
        const held = member(element, name);
        return isScalar(held) && String(held) === text;
      });
    return path.reduce<Value | undefined>((outer, step) => {
      const value = member(outer, step);
      return wanted.length > 0 && isList(value) ? value.find(isWanted) : value;
    }, object);
  }

  private status(object: ObjectValue): string | undefined {
    const { readiness } = this;
    const status = readiness ? this.valueIn(object, readiness.status.split(".")) : statusIn(object);
    return isScalar(status) ? String(status) : undefined;
  }

  private phase(object: ObjectValue): Phase {
    if (!this.readiness) return "done";
    const { done, pending, failed } = this.readiness;
    const status = this.status(object);
    if (isAmong(done, status)) return "done";
    if (isAmong(pending, status) || this.mayNotEnd(object)) return "pending";
    if (failed ? isAmong(failed, status) : usualPhase(status) === "failed") return "failed";
    return done ? "pending" : "done";
  }

  private describe(object: ObjectValue): string {
    const status = JSON.stringify(this.status(object) ?? null);
    return `The object's ${this.readiness?.status ?? "status"} is ${status}`;
  }

  private failure(object: ObjectValue, state: ObjectValue): ProviderError {
    const { status = "", message } = this.readiness ?? {};
    const beside = this.valueIn(object, status.split(".").slice(0, -1));
    const words = messageIn(
      beside,
      message === undefined ? undefined : this.valueIn(object, message.split(".")),
    );
    const secrets = [state, object].flatMap((each) => secretsIn(this.attributes, each));
    const detail = `${this.describe(object)}.\n\n${quoteText(words, secrets)}`;
    return new ProviderError("The API reports a failure", detail.trim());
  }
}

/**
 * After a delete that the API confirmed, a read that finds no object needs no `gone` to be believed.
 * A redirect confirms nothing, since it may lead to a sign-in page.
 */
function confirmsDeletion(error: unknown, deletion: ApiReply): boolean {
  if (deletion.isIndirect) return false;
  if (!(error instanceof ApiError))
    return error instanceof ProviderError && error.code === "bad-reply";
  return !NOT_ABOUT_THE_OBJECT.includes(error.reply.status);
}
