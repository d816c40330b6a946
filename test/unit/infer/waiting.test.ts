import { smallSpec } from "../../support/small-spec.js";
import { describe, expect, test } from "vitest";
import { crud, infer, input, object, string, thing, things } from "./resources/support.js";

const task = object({ id: string, status: string, progress: string });
const accepted = (reply: unknown, more = {}) => ({
  ...things,
  "POST /things": { send: input, reply, status: 202, ...more },
  "GET /tasks/{task_id}": { reply: task },
});
const stating = (entry: object) => ({ "x-terraform": { resources: { thing: entry } } });

function taskOf(...args: Parameters<typeof infer>) {
  const found = infer(...args).requests.create.task;
  return found && { ...found, poll: found.poll?.path };
}

describe("tasks", () => {
  const polled = { poll: "/tasks/{$task}", status: ["status"] };

  test.each([
    [object({ taskId: string }), { ...polled, id: ["taskId"], reply: "task" }],
    [task, { ...polled, id: ["id"], reply: "task" }],
    [object({ id: string, task_id: string }), { ...polled, id: ["task_id"], reply: "object" }],
    [object({ thing, task }), { ...polled, id: ["task", "id"], reply: "object" }],
    [
      object({ job_id: string, thing_id: string }),
      { ...polled, id: ["job_id"], reply: "task", result: ["thing_id"] },
    ],
    [object({ status_url: string }), { link: ["status_url"], reply: "task" }],
    [undefined, { ...polled, id: ["task_id"] }],
    [thing, undefined],
  ])("in the 202 %j", (reply, expected) => {
    expect(taskOf(accepted(reply))).toEqual(expected);
  });

  test("a task's fields are no attributes", () => {
    expect(Object.keys(infer(accepted(task)).attributes)).toEqual(["name", "color", "id"]);
  });

  test("an object that refers to a task starts none", () => {
    const made = object({ ...thing.properties, task_id: string });
    expect(taskOf({ ...accepted(made), ...crud("/things/{id}", input, made) })).toBeUndefined();
  });

  test("a task below the same parent takes the parent's parameter", () => {
    const operations = {
      ...crud("/zones/{zone}/things/{id}", input, thing),
      "POST /zones/{zone}/things": { send: input, reply: task, status: 202 },
      "GET /zones/{zone}/operations/{id}": { reply: task },
    };
    expect(taskOf(operations).poll).toBe("/zones/{zone}/operations/{$task}");
  });

  test("x-terraform states a task, or that there is none", () => {
    const ticket = object({ stage: string, why: string });
    const operations = { ...accepted(object({ ref: string })), "GET /q/{n}": { reply: ticket } };
    const stated = { poll: "GET /q/{n}", id: "ref", status: "stage", done: [3], message: "why" };
    expect(taskOf(operations, stating({ task: stated }))).toEqual({
      ...{ poll: "/q/{$task}", id: ["ref"], reply: "task" },
      ...{ status: ["stage"], done: [3], message: ["why"] },
    });
    expect(taskOf(operations, { "x-terraform": { task: stated } }).poll).toBe("/q/{$task}");
    expect(taskOf(accepted(task), stating({ create: { task: false } }))).toBe(false);
  });
});

describe("status fields", () => {
  const withStatus = (values: string[], more?: object) => {
    const reply = object({ ...thing.properties, state: { ...string, enum: values } });
    return infer(crud("/things/{id}", input, reply), more).operations.ready;
  };

  test.each([
    [["CREATING", "ACTIVE", "CREATE_FAILED"], { pending: ["CREATING"], failed: ["CREATE_FAILED"] }],
    [["pending", "ready", "failed"], { pending: [], briefly: ["pending"], failed: ["failed"] }],
    [
      ["QUEUED", "RUNNING", "FAILED", "COMPLETED"],
      { pending: ["QUEUED", "RUNNING"], failed: ["FAILED"] },
    ],
    [["pending", "completed", "failed"], undefined],
    [["initializing", "pending", "active"], { pending: ["initializing"] }],
    [["pending", "accepted", "declined"], undefined],
    [["open", "closed"], undefined],
  ])("%j", (values, expected) => {
    expect(withStatus(values)).toEqual(expected && { status: "state", ...expected });
  });

  test("a status of no listed values is not awaited because 202 is one of many statuses", () => {
    const reply = object({ ...thing.properties, phase: string });
    const document = smallSpec(crud("/things/{id}", input, reply));
    const { responses } = document.paths["/things"].post;
    Object.assign(responses, { 200: responses[201], 202: responses[201] });
    expect(infer({}, document).operations.ready).toBeUndefined();
  });

  test("x-terraform states one, or that there is none", () => {
    const ready = { status: "state", done: ["green"] };
    expect(withStatus(["amber", "green"], stating({ ready }))).toEqual(ready);
    expect(withStatus(["creating"], stating({ ready: false }))).toBeUndefined();
  });
});

test.each([
  [{ task: { poll: "GET /task/{task_id}" } }, "GET /tasks/{task_id}"],
  [{ task: { status: "stauts" } }, '"status"'],
  [{ task: { pol: "x" } }, '"poll"'],
  [{ ready: { status: "colour", done: ["red"] } }, '"color"'],
  [{ ready: { status: "color" } }, "mean done"],
  [{ timeouts: { create: "30" } }, "such as 30s"],
])("%j is an error with a remedy", (entry, hint) => {
  const { diagnostics } = infer(accepted(task), stating(entry));
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ message, remedy }) => `${message} ${remedy}`)).toEqual([
    expect.stringContaining(hint),
  ]);
});
