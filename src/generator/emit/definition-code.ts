import { sourceOf, type Operation } from "../../definition/operation.js";
import { mapRecord } from "../../definition/records.js";
import { Code, Multiline, print } from "./code.js";
import type { ModuleScope } from "./module-scope.js";

/** A note tells the reader of generated code what the value at its key does not. */
const NOTES = new Map([
  ["kinds", "The kinds are written in this order."],
  ["rank", "Of children that wait together, lower ranks are written first and deleted last."],
]);

/**
 * Fields are copied whatever they are called, so a new one needs no change here. `operations` are
 * all that `fields` hold, at any depth.
 */
export function definitionCode(
  fields: object,
  operations: readonly Operation[],
  scope: ModuleScope,
): Multiline {
  const known = new Map<unknown, Operation>(operations.map((one) => [one, one]));
  const tasks = operations.flatMap(({ task }) => (task ? [JSON.stringify(task)] : []));

  function operationCode({ source, ...operation }: Operation): unknown {
    const { task } = operation;
    const text = JSON.stringify(task);
    if (tasks.indexOf(text) === tasks.lastIndexOf(text)) return valueCode(operation);
    const named = scope.constant(["write"], "Task", new Code(`${print(valueCode(task))} as const`));
    return valueCode({ ...operation, task: named });
  }

  function objectCode(object: object): Multiline {
    const comments = Object.entries(object).flatMap(([key, value]): [string, string[]][] => {
      const operation = known.get(value);
      const note = operation ? sourceNote(operation) : NOTES.get(key);
      return note === undefined ? [] : [[key, [note]]];
    });
    return new Multiline(mapRecord<unknown, unknown>({ ...object }, valueCode), new Map(comments));
  }

  function valueCode(value: unknown): unknown {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    if (value instanceof Code || value instanceof Multiline) return value;
    const operation = known.get(value);
    if (operation) return operationCode(operation);
    const code = objectCode(value);
    return code.comments.size > 0 || Object.values(value).some((one) => known.has(one))
      ? code
      : code.properties;
  }

  return objectCode(fields);
}

function sourceNote(operation: Operation): string | undefined {
  const source = sourceOf(operation);
  const isAsWritten = source === `${operation.method} ${operation.path.replaceAll("{$", "{")}`;
  return isAsWritten ? undefined : `In the spec: ${source}`;
}
