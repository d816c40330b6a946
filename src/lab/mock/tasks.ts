import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import type { Task } from "../../definition/waiting.js";
import { plainWord, usualPhase } from "../../definition/words.js";
import { RESULT_FIELDS, RESULT_ID_FIELDS, RESULT_LINK_FIELDS } from "../../runtime/api.js";
import { Decimal, fromLiteral, isObject, type Json } from "../../runtime/values/index.js";
import type { Contract } from "./contract.js";
import { type RoutedRequest, type MockReply, Refusal, type MockRoute } from "./exchange.js";
import { withAll } from "./fields.js";
import { inventId } from "./invent.js";
import type { Replies } from "./replies.js";

/** A task ends at its second poll, or after this long. */
const DURATION_MS = 1000;
const TASK_ID = "$task";
const OWN_POLL: Operation = {
  source: "",
  method: "GET",
  path: `/mock-tasks/{${TASK_ID}}`,
};

/** The effect of this write may have to wait for a task. */
export interface DeferredWrite {
  readonly effect: () => void;
  /** The client gets this reply if there is no task. */
  readonly reply: MockReply;
  /** The result is the new object, with its id and its URL. */
  readonly result?: { readonly id: Json; readonly url: string; readonly object: Json };
}

interface MockTask extends DeferredWrite {
  readonly model: Task;
  readonly id: Json;
  readonly endsAt: number;
  polls: number;
}

/** The mock holds back the effect of a write until its task has ended. */
export class Tasks {
  readonly #all = new Map<string, MockTask>();
  readonly #running = new Set<MockTask>();

  constructor(
    private readonly contract: Contract,
    private readonly replies: Replies,
  ) {}

  /** The result holds the routes that poll the tasks of these operations. */
  routes(operations: readonly Operation[]): MockRoute[] {
    const polls = operations.flatMap(({ task }) => (task ? (task.poll ?? OWN_POLL) : []));
    return polls.map((operation) => ({
      operation,
      fit: ({ parameters }) => (this.#all.has(parameters[TASK_ID] ?? "") ? 2 : -2),
      serve: (call) => this.#poll(operation, call),
    }));
  }

  /** This method does the work at once, or starts the operation's task. */
  run(operation: Operation, call: RoutedRequest, work: DeferredWrite): MockReply {
    const { task: model } = operation;
    if (!model) {
      work.effect();
      return work.reply;
    }
    const poll = model.poll ?? OWN_POLL;
    const isAllowed = (text: string): boolean => this.contract.takes(poll, TASK_ID, text);
    const pattern = this.contract.patternOf(poll, TASK_ID);
    const type = { kind: "string", ...(pattern !== undefined && { pattern }) } as const;
    const text = inventId(type, this.#all.size + 1, isAllowed);
    const id = /^\d+$/.test(text) ? Decimal.from(text) : text;
    const task = { ...work, model, id, endsAt: Date.now() + DURATION_MS, polls: 0 };
    this.#all.set(text, task);
    this.#running.add(task);

    const link = `${call.url.origin}/mock-tasks/${text}`;
    const isTask =
      model.reply === "task" || (!model.reply && /^u?u?id$/i.test(String(model.id?.at(-1))));
    const body = withAll(!isTask && isObject(work.reply.body) ? work.reply.body : {}, [
      [model.id, id],
      [model.link, link],
    ]);
    const statuses = this.contract.of(operation)?.statuses ?? [];
    const isAccepted = model.only202 ?? (statuses.includes("202") || work.reply.status === 204);
    return {
      status: isAccepted ? 202 : work.reply.status,
      headers: {
        ...(!model.poll && !model.link && { "operation-location": link }),
        ...(model.header && { [model.header]: text }),
      },
      body,
    };
  }

  /** This method ends the tasks whose time has come. */
  settle(): void {
    for (const task of this.#running) if (task.endsAt <= Date.now()) this.#end(task);
  }

  #end(task: MockTask): void {
    if (this.#running.delete(task)) task.effect();
  }

  #poll(operation: Operation, { parameters }: RoutedRequest): MockReply {
    const task = this.#all.get(parameters[TASK_ID] ?? "");
    if (!task) throw new Refusal(404, "There is no such task.");
    if (++task.polls > 1) this.#end(task);
    const { status = ["status"] } = task.model;
    const isDone = !this.#running.has(task);
    const body = withAll({}, [
      [status, this.#word(operation, task.model, isDone)],
      ...(isDone ? this.#results(operation, task) : []),
    ]);
    return { status: this.replies.status(operation), body };
  }

  /** A task names the new object only where its schema has a place for it, or it has no schema. */
  #results(poll: Operation, { model, result }: MockTask): [Path, Json][] {
    if (!result) return [];
    if (model.result) return [[model.result, result.id]];
    const { contract } = this;
    const holder = model.status?.slice(0, -1) ?? [];
    const schema = contract.below(contract.of(poll)?.reply?.schema, holder);
    const declared = contract.propertiesOf(schema);
    const names = declared.size > 0 ? [...declared.keys()] : ["resource_url"];
    return names.flatMap((name): [Path, Json][] => {
      const word = plainWord(name);
      if (RESULT_ID_FIELDS.includes(word)) return [[[...holder, name], result.id]];
      if (RESULT_FIELDS.includes(word)) return [[[...holder, name], result.object]];
      return RESULT_LINK_FIELDS.includes(word) ? [[[...holder, name], result.url]] : [];
    });
  }

  /** The word is one of the task's own where it has any. */
  #word(poll: Operation, model: Task, isDone: boolean): Json {
    const { status = ["status"], done, failed = [] } = model;
    const schema = this.contract.below(this.contract.of(poll)?.reply?.schema, status);
    const words = this.contract.words(schema).filter((word) => !failed.includes(word));
    if (isDone)
      return fromLiteral(done?.[0] ?? words.find((w) => usualPhase(w) === "done") ?? "done");
    const pending = words.find((word) => usualPhase(word) === "pending" && !done?.includes(word));
    return fromLiteral(pending ?? "running");
  }
}
