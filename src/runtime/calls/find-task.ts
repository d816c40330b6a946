import { PLAIN_ID, PLAIN_IDS } from "../../definition/words.js";
import type { ApiReply } from "../http/types.js";
import type { Operation, Operations } from "../../definition/operation.js";
import { parametersInUrl, withContext } from "./parameters.js";
import { ResourceApi } from "./resource-api.js";
import type { Call } from "../base/errors.js";
import { tryParseJson, type Json } from "../values/json.js";
import { isScalar, type ObjectValue } from "../values/value.js";
import { jsonAt } from "../wire/json-path.js";
import type { Task } from "../../definition/waiting.js";
import { fieldsNamed, unwrapTask } from "./usual-fields.js";

/** One write has started this task. */
export interface StartedTask {
  readonly task: Task;
  readonly accepted: ApiReply;
  /** The write's reply describes the task, and not the object. */
  readonly isReply: boolean;
  /** The only sign is a `Location` that the spec does not explain, which may lead to anything. */
  readonly isGuess: boolean;
  poll(call: Call): Promise<ApiReply>;
}

export function leadsToObject({ read, update, delete: deletion }: Operations, url: URL): boolean {
  return [read, update, deletion].some(
    (operation) =>
      operation !== undefined &&
      (url.pathname.endsWith(operation.path) ||
        Object.keys(parametersInUrl(operation, url.pathname)).length > 0),
  );
}

/** The result is undefined where the reply names no task. */
export function findTask(
  api: ResourceApi,
  operations: Operations,
  write: { readonly operation: Operation; readonly at: ObjectValue; readonly reply: ApiReply },
): StartedTask | undefined {
  const { operation, at, reply: accepted } = write;
  const { task = {} } = operation;
  if (task === false) return undefined;
  const json = task.only202 && accepted.status !== 202 ? undefined : tryParseJson(accepted.text);

  const id = task.header
    ? accepted.headers[task.header.toLowerCase()]
    : task.id && jsonAt(json, task.id);
  if (task.poll && isScalar(id)) {
    const { poll } = task;
    const client = withContext(api.client(), { task: String(id) });
    const tasks = new ResourceApi(api.attributes, () => client);
    const isReply = task.reply
      ? task.reply === "task"
      : PLAIN_ID.test(String(task.id?.at(-1)).toLowerCase());
    return { task, accepted, isReply, isGuess: false, poll: (call) => tasks.send(poll, at, call) };
  }

  const { headers, status, secrets } = accepted;
  const named = [
    task.link && jsonAt(json, task.link),
    headers["operation-location"],
    headers["azure-asyncoperation"],
  ].find((each) => typeof each === "string");
  const link = named ?? (status === 202 ? headers.location : undefined);
  const url = link === undefined ? null : URL.parse(link, accepted.url.href);
  if (!url || (named === undefined && leadsToObject(operations, url))) return undefined;
  const request = { method: "GET", path: "", url, query: {}, headers: {}, secrets } as const;
  const hasBody = accepted.status === 202 || !task.only202;
  return {
    task,
    accepted,
    isReply: task.reply ? task.reply === "task" && hasBody : isNamedIn(url, json),
    isGuess: named === undefined && !task.status,
    poll: ({ signal }) => api.client().send({ ...request, signal }),
  };
}

/** A body whose id ends the task's URL is the task. */
function isNamedIn(url: URL, json: Json | undefined): boolean {
  return fieldsNamed(unwrapTask(json), [...PLAIN_IDS, "name"]).some(
    (id) => isScalar(id) && url.pathname.endsWith(`/${encodeURIComponent(String(id))}`),
  );
}
