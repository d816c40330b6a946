import type { Path } from "../../../definition/json.js";
import { oncePerObject } from "../../../definition/records.js";
import { anyWord, PLAIN_ID, PLAIN_IDS, plainWord } from "../../../definition/words.js";
import { OperationIndex } from "../operations/operation-index.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { ResourceCandidate } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import { type FieldSchemas, fieldsOf } from "../resources/fields.js";
import type { OperationRole } from "../resources/options.js";
import type { SchemaReader, SchemaRef } from "../schema/index.js";
import {
  isTaskLink,
  leavesOf,
  type Poller,
  pollersOf,
  type ScalarField,
  statusOf,
  taskWordOf,
} from "./task-signs.js";

/** A task is started for this resource or action. */
export type TaskOwner = Pick<ResourceCandidate, "item" | "options" | "ref"> &
  Partial<Pick<ResourceCandidate, OperationRole>>;

export interface TaskWrite {
  readonly candidate: TaskOwner;
  readonly write: SpecOperation;
  readonly reply: SchemaRef | undefined;
  readonly object: FieldSchemas;
}

export interface TaskAddress {
  readonly poll?: SpecOperation | undefined;
  readonly id?: Path | undefined;
  readonly link?: Path | undefined;
}

export function isSameSchema(reader: SchemaReader, a?: SchemaRef, b?: SchemaRef): boolean {
  const identity = a && reader.flatten(a).identity;
  return Boolean(identity) && identity === (b && reader.flatten(b).identity);
}

/** A task has these fields as well as any object. */
const COMMON = new RegExp(
  `^(${anyWord(PLAIN_IDS)}|name|type|kind|status|state|errors?|message|href|url|links)$|(at|time)$`,
);

/** Fields that a task has too do not show the object. */
export function showsObject(fields: FieldSchemas, object: FieldSchemas): boolean {
  const shared = [...fields.keys()].filter((key) => object.has(key));
  const isWhole = object.size > 0 && shared.length === object.size;
  return isWhole || shared.some((key) => !COMMON.test(plainWord(key)));
}

const REQUEST_ID = new RegExp(`^(async)?(request|process)${anyWord(PLAIN_IDS)}$`);

const likelyPollers = oncePerObject((operations: OperationIndex): readonly Poller[] =>
  pollersOf(operations).filter(
    (one) => one.isOfTasks || REQUEST_ID.test(one.parameter) || namesakeOf(one).length > 0,
  ),
);

/** The body of a write's reply may lead to its task. `stated` is the only poll to consider. */
export function guessTask(
  { reader, globals, operations }: SpecContext,
  { candidate, write, reply, object }: TaskWrite,
  stated?: SpecOperation,
): TaskAddress {
  const isAccepted = write.statuses.includes("202");
  const given = pathParameters(write.template).map(({ name }) => name);
  const pollers = (stated ? pollersOf(operations) : likelyPollers(operations))
    .filter(({ operation }) => (stated ? operation === stated : operation !== candidate.read))
    .filter(({ isOfTasks }) => isOfTasks || isAccepted || stated)
    .filter(({ otherParameters }) =>
      otherParameters.every((p) => given.includes(p) || globals.has(p)),
    );

  if (pollers.length === 0 && !isAccepted) return {};

  const isUndescribed = isAccepted && fieldsOf(reader, reply).size === 0;
  // Outside a 202, a field of the object is a reference to something else.
  const described = leavesOf(reader, reply).filter(
    (leaf) => isAccepted || PLAIN_ID.test(leaf.name) || !object.has(String(leaf.path.at(-1))),
  );
  const ownKey = plainWord(pathParameters((candidate.read ?? write).template).at(-1)?.name);
  const leaves = (isUndescribed ? pollers.flatMap(namesakeOf) : described).filter(
    ({ name }) => PLAIN_ID.test(name) || name !== ownKey,
  );

  const fit = (leaf: ScalarField, poller: Poller): number => {
    const word = taskWordOf(leaf);
    const isPlain = PLAIN_ID.test(leaf.name);
    const isNamed =
      !isPlain && leaf.name === poller.parameter && !object.has(String(leaf.path.at(-1)));
    const isOfTasks = poller.isOfTasks || stated !== undefined;
    if (!isOfTasks && !(isNamed && REQUEST_ID.test(leaf.name))) return 0;
    if (word === undefined && !isNamed && !isPlain) return 0;
    const task = poller.operation.reply?.schema;
    const isDescribed = fieldsOf(reader, task).size > 0;
    if (!stated && (isDescribed ? !statusOf(reader, task) : !isAccepted)) return 0;
    if (word !== undefined && poller.noun.includes(word)) return 5;
    if (word !== undefined) return isAccepted && added(poller, write) <= 2 ? 2 : 0;
    if (isNamed) return 3;
    if (isSameSchema(reader, reply, task)) return 4;
    const fields = fieldsOf(reader, reply);
    const isForeign = !showsObject(fields, object) && showsObject(fields, fieldsOf(reader, task));
    return stated || (isAccepted && isForeign) ? 1 : 0;
  };
  const [best] = leaves
    .flatMap((leaf) => pollers.map((poller) => ({ leaf, poller, score: fit(leaf, poller) })))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || added(a.poller, write) - added(b.poller, write));
  if (best) return { poll: best.poller.operation, id: best.leaf.path };
  return { link: isAccepted ? leaves.find(isTaskLink)?.path : undefined };
}

/** A reply that the spec does not describe may name its task as the poll does: `{task_id}`. */
function namesakeOf({ operation, parameter }: Poller): ScalarField[] {
  const path = [pathParameters(operation.template).at(-1)?.name ?? ""];
  const leaf = { path, name: parameter, wrapper: "" };
  return taskWordOf(leaf) === undefined ? [] : [leaf];
}

/** The added segments are those of the task's path that are not the write's. */
function added({ operation }: Poller, write: SpecOperation): number {
  const { segments } = operation.template;
  const shared = segments.findIndex(({ text }, at) => text !== write.template.segments[at]?.text);
  return shared < 0 ? 0 : segments.length - shared;
}
