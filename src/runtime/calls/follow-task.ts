import type { Operations } from "../../definition/operation.js";
import { usualPhase, type Phase } from "../../definition/words.js";
import { ProviderError, type Call } from "../base/errors.js";
import { expectJson, expectSuccess, quoteText } from "../http/reply.js";
import { retryAfterMs } from "../http/retry.js";
import type { ApiReply } from "../http/types.js";
import { stringifyJson, tryParseJson, type Json } from "../values/json.js";
import { jsonAt } from "../wire/json-path.js";
import { leadsToObject, type StartedTask } from "./find-task.js";
import { PollTimer } from "./poll-timer.js";
import { isAmong } from "./status-words.js";
import { errorIn, isLink, messageIn, resultsIn, statusIn, unwrapTask } from "./usual-fields.js";

/** A new task may be missing for this long before it counts as lost. */
const VISIBLE_WITHIN_MS = 3000;
const CONFLICT = /already.?(exist|taken|in.?use)|duplicate|conflict/i;

export class TaskFailure extends ProviderError {
  constructor(
    detail: string,
    /** The task says that such an object was there before. */
    readonly isConflict: boolean,
  ) {
    super("The API's task failed", detail);
  }
}

/**
 * Polling goes on until the task ends. A failed task throws, and a lost one gives false.
 * @param onResult It gets each object, id or URL that may be the task's result, the surest last.
 */
export async function followTask(
  started: StartedTask,
  operations: Operations,
  call: Call,
  onResult: (result: Json) => void = () => undefined,
): Promise<boolean> {
  const { task, accepted } = started;
  const note = (json: Json | undefined): void => {
    const results = task.result ? [jsonAt(json, task.result)] : resultsIn(unwrapTask(json));
    for (const result of results) if (result !== undefined) onResult(result);
  };
  if (task.reply !== "object") note(tryParseJson(accepted.text));

  const timer = new PollTimer(call.signal);
  const waitingFor = `The task of ${accepted.label} had not finished, and may still do so.`;
  const askedMs = retryAfterMs(accepted.headers);
  if (askedMs) await timer.pause(waitingFor, askedMs);
  for (;;) {
    const reply = await started.poll(call);
    if (reply.status === 404 || reply.status === 410) {
      if (timer.waitedMs >= VISIBLE_WITHIN_MS) return false;
      await timer.pause(waitingFor);
      continue;
    }
    const { location } = reply.headers;
    // A finished task may send its reader on to the object.
    if (isLink(location)) onResult(location);
    if (reply.status === 303) return true;
    if (!task.poll && leadsToObject(operations, expectSuccess(reply).url)) {
      onResult(reply.url.pathname);
      return true;
    }
    const json =
      task.status && reply.status === 200
        ? expectJson(reply)
        : tryParseJson(expectSuccess(reply).text);
    note(json);
    const { phase, status, holder } = progressOf(started, reply, json);
    if (phase === "done") return true;
    const says = `${reply.label} gives the status ${quoteText(stringifyJson(status ?? null), reply.secrets)}.`;
    if (phase === "failed") {
      const message = messageIn(holder, task.message && jsonAt(json, task.message));
      const detail = `${accepted.label} was accepted, but ${says}\n\n${quoteText(message, reply.secrets)}`;
      const isConflict = CONFLICT.test(message + stringifyJson(errorIn(holder) ?? null));
      throw new TaskFailure(detail.trim(), isConflict);
    }
    await timer.pause(`${waitingFor} ${says}`, retryAfterMs(reply.headers));
  }
}

function progressOf(
  { task, isGuess }: StartedTask,
  reply: ApiReply,
  json: Json | undefined,
): { phase: Phase; status: Json | undefined; holder: Json | undefined } {
  const holder = task.status ? jsonAt(json, task.status.slice(0, -1)) : unwrapTask(json);
  const status = task.status ? jsonAt(json, task.status) : statusIn(holder);
  const phase = (): Phase => {
    if (isAmong(task.failed, status)) return "failed";
    const usual = usualPhase(status);
    const isDone = task.done ? isAmong(task.done, status) : usual === "done";
    // `done: true` says only that it has ended.
    if (isDone) return status === true && errorIn(holder) !== undefined ? "failed" : "done";
    if (usual === "failed" && !task.failed) return "failed";
    if (task.done ?? (usual === "pending" || reply.status === 202)) return "pending";
    return isGuess || (status === undefined && !task.status) ? "done" : "pending";
  };
  return { phase: phase(), status, holder };
}
