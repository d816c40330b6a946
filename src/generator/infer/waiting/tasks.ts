import type { Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
import type { Task } from "../../../definition/waiting.js";
import { PLAIN_ID, plainWord } from "../../../definition/words.js";
import { unknownField } from "../../diagnostics/schema-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt, operationNamed, invalidKey } from "../errors.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { nounOf } from "../resources/resource-name.js";
import { type FieldSchemas, fieldsOf, parseWirePath, schemaAt } from "../resources/fields.js";
import { optionsFor } from "../resources/options.js";
import { fillPath } from "../resources/request.js";
import { child, rootRef, type SchemaRef } from "../schema/index.js";
import { defined } from "../schema/value-schemas.js";
import {
  guessTask,
  isSameSchema,
  showsObject,
  type TaskWrite,
  type TaskOwner,
} from "./guess-task.js";
import { taskOption, type TaskOptions } from "./options.js";
import { acceptance, leavesOf, statusOf, taskWordOf } from "./task-signs.js";
import { stylesOf } from "../operations/styles.js";

/** The poll of a found task still lacks its parameters. */
export type FoundTask = Omit<Task, "poll"> & { readonly poll?: SpecOperation };

interface Stated {
  readonly options: TaskOptions | false | undefined;
  readonly ref: SchemaRef;
  readonly isOfProvider?: boolean;
}

/** The nearest `task` key counts: the operation's, the resource's, or the provider's. */
function statedFor({ reader }: SpecContext, candidate: TaskOwner, write: SpecOperation): Stated {
  const role = (["create", "update", "delete"] as const).find((each) => candidate[each] === write);
  const own = role && optionsFor(candidate.options, role).task;
  if (role && own !== undefined) return { options: own, ref: child(candidate.ref, role, "task") };
  const { task } = candidate.options;
  if (task !== undefined) return { options: task, ref: child(candidate.ref, "task") };
  const ref = child(rootRef(reader.spec.document), "x-terraform", "task");
  return { options: taskOption.parse(ref.node), ref, isOfProvider: true };
}

/** The result is false where the author says that a write starts no task, and undefined where none shows. */
export function taskOf(
  context: SpecContext,
  candidate: TaskOwner,
  write: SpecOperation,
  object: FieldSchemas,
): FoundTask | false | undefined {
  const { reader } = context;
  const { options: given, ref, isOfProvider } = statedFor(context, candidate, write);
  if (given === false) return false;
  const options = given ?? {};
  const isAccepted = write.statuses.includes("202");
  const accepted = acceptance(reader, write);
  const reply = isAccepted ? accepted.schema : write.reply?.schema;
  const start = { candidate, write, reply, object };

  const stated =
    options.poll === undefined
      ? undefined
      : operationNamed(context, options.poll, child(ref, "poll"));
  const isRequired = given !== undefined && !isOfProvider;
  const guess = guessTask(context, start, isAccepted || isRequired ? stated : undefined);
  const guessedId = options.header === undefined ? guess.id : undefined;
  const id = options.id === undefined ? guessedId : parseWirePath(options.id);
  const link = options.link === undefined ? guess.link : parseWirePath(options.link);
  const poll = options.link === undefined ? (stated ?? guess.poll) : undefined;
  const showsId = id && !PLAIN_ID.test(plainWord(id)) && schemaAt(reader, reply, id) !== undefined;
  if (!isAccepted && !isRequired && !guess.poll && !(poll && showsId)) return undefined;

  const schema = poll?.reply?.schema;
  const inTask = (key: "status" | "message" | "result"): Path | undefined =>
    statedPath(context, options[key], schema, child(ref, key), key);
  const hasChoice = isAccepted && write.statuses.length > 1;
  const task: FoundTask = {
    poll: (id ?? options.header) === undefined ? undefined : poll,
    id: poll && id,
    header: options.header,
    link,
    only202: hasChoice && !showsId ? true : undefined,
    reply: replyKind(context, start, poll && id, schema),
    status: inTask("status") ?? statusOf(reader, schema),
    done: options.done,
    failed: options.failed,
    message: inTask("message"),
    result:
      write === candidate.create
        ? options.result === undefined
          ? resultOf(context, candidate, [reply, schema])
          : parseWirePath(options.result)
        : undefined,
  };
  if (stated && !task.poll && isAccepted && !accepted.hasLink && !link) {
    const problem = `give id, the field of the reply to ${write.source} that names the task`;
    throw invalidKey("task", problem, placeAt(reader, ref.pointer));
  }
  if (task.poll) checkParameters(context, task.poll, write, ref);
  const isTraceable = task.poll ?? task.link ?? (accepted.hasLink || isRequired);
  if (!isTraceable && task.reply !== "task") return undefined;
  return defined(task);
}

/** Below an undescribed object any path is taken. */
function statedPath(
  { reader }: SpecContext,
  text: string | undefined,
  schema: SchemaRef | undefined,
  ref: SchemaRef,
  key: string,
): Path | undefined {
  if (text === undefined) return undefined;
  const path = parseWirePath(text, fieldsOf(reader, schema));
  for (const [at, step] of path.entries()) {
    const fields = fieldsOf(reader, schemaAt(reader, schema, path.slice(0, at)));
    if (fields.size === 0 || fields.has(String(step))) continue;
    const nearest = nearestWord(String(step), fields.keys());
    const place = placeAt(reader, ref.pointer);
    throw unknownField.asError({ user: `task.${key}`, field: text, nearest }, place);
  }
  return path;
}

function checkParameters(
  context: SpecContext,
  poll: SpecOperation,
  write: SpecOperation,
  ref: SchemaRef,
): void {
  const given = pathParameters(write.template).map(({ name }) => name);
  const open = pathParameters(poll.template).filter(
    ({ name }, at, all) =>
      at === all.length - 1 || !(given.includes(name) || context.globals.has(name)),
  );
  if (open.length === 1) return;
  const problem = `the path of poll must end its parameters with the task's id, and share any others with ${write.source}`;
  throw invalidKey("task", problem, placeAt(context.reader, ref.pointer));
}

/** The kind is undefined where the spec does not show it. */
function replyKind(
  { reader }: SpecContext,
  { reply, object }: TaskWrite,
  id: Path | undefined,
  task: SchemaRef | undefined,
): Task["reply"] {
  const fields = fieldsOf(reader, reply);
  if (fields.size === 0) return undefined;
  if (isSameSchema(reader, reply, task)) return "task";
  const leaves = leavesOf(reader, reply);
  const ids = leaves.filter((leaf) => PLAIN_ID.test(leaf.name) && taskWordOf(leaf) === undefined);
  if (id && ids.some(({ path }) => String(path) === String(id))) return "task";
  const inside = [...fields]
    .filter(([key]) => key !== id?.[0])
    .map(([, field]) => fieldsOf(reader, field));
  if ([fields, ...inside].some((each) => showsObject(each, object))) return "object";
  if (ids.length === 0) return "task";
  // An id beside the task's own is the object's.
  return id || leaves.some((leaf) => taskWordOf(leaf)) ? "object" : undefined;
}

/** The task of a server's create may have its result in a field such as `server_id` or `server`. */
function resultOf(
  { reader }: SpecContext,
  candidate: TaskOwner,
  schemas: readonly (SchemaRef | undefined)[],
): Path | undefined {
  const noun = plainWord(nounOf(candidate.item));
  const isKey = (name: string): boolean =>
    name.startsWith(noun) && PLAIN_ID.test(name.slice(noun.length));
  const key = schemas.flatMap((each) => leavesOf(reader, each)).find(({ name }) => isKey(name));
  const whole = [...fieldsOf(reader, schemas.at(-1)).keys()].find(
    (name) => plainWord(name) === noun,
  );
  return key?.path ?? (whole === undefined ? undefined : [whole]);
}

/** `sources` say what fills each parameter of the write's path. */
export function finishTask(
  { globals }: SpecContext,
  { poll, ...task }: FoundTask,
  sources: ReadonlyMap<string, ParameterSource>,
): Task {
  if (!poll) return task;
  const names = pathParameters(poll.template).map(({ name }) => name);
  const sourceFor = (name: string): ParameterSource =>
    name === names.at(-1)
      ? "$task"
      : (sources.get(name) ?? `provider.${globals.get(name) ?? name}`);
  const inPath = new Map(names.map((name) => [name, sourceFor(name)]));
  const path = fillPath(poll, inPath);
  return {
    poll: { source: poll.source, method: poll.method, path, ...stylesOf(poll, inPath) },
    ...task,
  };
}
