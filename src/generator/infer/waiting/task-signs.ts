import type { Path } from "../../../definition/json.js";
import { oncePerObject } from "../../../definition/records.js";
import {
  anyWord,
  PLAIN_IDS,
  plainWord,
  STATUS_FIELDS,
  TASK_WORDS,
} from "../../../definition/words.js";
import { parsePointer } from "../../load/pointer.js";
import { replyMediaType } from "../operations/media-type.js";
import { OperationIndex } from "../operations/operation-index.js";
import { pathParameters } from "../operations/path-template.js";
import { contentOf } from "../operations/request-body.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { fieldsOf, isScalar, schemaAt } from "../resources/fields.js";
import { child, entries, rootRef, type SchemaReader, type SchemaRef } from "../schema/index.js";

const TASK = `(${TASK_WORDS.join("|")})`;
const WRAPPER = new RegExp(`^(${TASK}|data|result)$`);
const TASK_ID = new RegExp(`^(?:data|result|async)?${TASK}\\1?${anyWord(PLAIN_IDS)}$`);
const TASK_LINK = new RegExp(`(${TASK}|status|poll(ing)?|monitor)(url|uri|link|href)$`);
const TASK_NOUN = new RegExp(`^(async|background)?${TASK}s?(status|statuses|results?)?$`);

/** A scalar field lies at the top of a body, or inside a wrapper. */
export interface ScalarField {
  readonly path: Path;
  /** Its name and that of its wrapper are spelt by `plainWord`. */
  readonly name: string;
  readonly wrapper: string;
}

export function leavesOf(reader: SchemaReader, schema: SchemaRef | undefined): ScalarField[] {
  const leaves = (object: SchemaRef | undefined, outer: string[]): ScalarField[] =>
    [...fieldsOf(reader, object)]
      .filter(([, field]) => isScalar(reader, field))
      .map(([key]) => ({ path: [...outer, key], name: plainWord(key), wrapper: plainWord(outer) }));
  const wrappers = [...fieldsOf(reader, schema)].filter(([key]) => WRAPPER.test(plainWord(key)));
  return [...leaves(schema, []), ...wrappers.flatMap(([key, field]) => leaves(field, [key]))];
}

/** The result leads to the task's own status, though what wraps the task may have one too. */
export function statusOf(reader: SchemaReader, schema: SchemaRef | undefined): Path | undefined {
  const leaves = leavesOf(reader, schema).filter(({ name, path }) => {
    const field = schemaAt(reader, schema, path);
    const isCount = name === "done" && field && reader.flatten(field).type !== "boolean";
    return STATUS_FIELDS.includes(name) && !isCount;
  });
  const isTop = leaves.some(({ wrapper }) => wrapper === "") && hasTopLevelId(reader, schema);
  const own = leaves.filter(({ wrapper }) => (wrapper === "") === isTop);
  const candidates = own.length > 0 ? own : leaves;
  return STATUS_FIELDS.flatMap((word) => candidates.filter(({ name }) => name === word))[0]?.path;
}

function hasTopLevelId(reader: SchemaReader, schema: SchemaRef | undefined): boolean {
  return [...fieldsOf(reader, schema).keys()].some((key) =>
    [...PLAIN_IDS, "name"].includes(plainWord(key)),
  );
}

/** A field such as `task_id` or `job.id` holds a word for a task. */
export function taskWordOf({ name, wrapper }: ScalarField): string | undefined {
  return TASK_ID.exec(wrapper + name)?.[1];
}

export function isTaskLink({ name, wrapper }: ScalarField): boolean {
  return TASK_LINK.test(wrapper + name);
}

/** The 202 reply may lead to a task by its body, or by one of its headers. */
export function acceptance(
  reader: SchemaReader,
  write: SpecOperation,
): { readonly schema: SchemaRef | undefined; readonly hasLink: boolean } {
  const keys = parsePointer(write.pointer);
  const reply = reader.resolve(child(rootRef(reader.spec.document), ...keys, "responses", "202"));
  return {
    schema: contentOf(reader, reply, replyMediaType)?.schema,
    hasLink: entries(reply.field("headers")).some(([name]) => /location$|operation$/i.test(name)),
  };
}

/** A poller is a GET that may read a task by the id in its last parameter. */
export interface Poller {
  readonly operation: SpecOperation;
  /** The noun and the parameter are spelt by `plainWord`. */
  readonly noun: string;
  readonly parameter: string;
  readonly isOfTasks: boolean;
  readonly otherParameters: readonly string[];
}

export const pollersOf = oncePerObject((operations: OperationIndex): readonly Poller[] =>
  operations.all.flatMap((operation): Poller[] => {
    const parameters = pathParameters(operation.template);
    const last = parameters.at(-1);
    const end = operation.template.segments.at(-1);
    const endsWell = end?.text === "status" || Boolean(end?.parameters.length);
    if (operation.method !== "GET" || !last || !endsWell) return [];
    const noun = plainWord(last.noun);
    const otherParameters = parameters.slice(0, -1).map(({ name }) => name);
    const isOfTasks = TASK_NOUN.test(noun);
    return [{ operation, noun, parameter: plainWord(last.name), isOfTasks, otherParameters }];
  }),
);
