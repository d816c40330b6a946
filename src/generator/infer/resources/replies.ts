import type { Path } from "../../../definition/json.js";
import type { Failure, Gone, Operation } from "../../../definition/operation.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, child } from "../schema/index.js";
import type { Context } from "./context.js";
import { isDefaulted, invalidOption } from "./draft.js";
import { fieldsOf, parseWirePath } from "./fields.js";
import { statedField } from "./object-fields.js";
import { optionsFor, type ResourceOptions } from "./options.js";
import type { Plan } from "./plan.js";

// What a reply means beyond its status.

const SUCCESS_FLAG = /^(success|ok)$/;
const MESSAGES = ["errors", "error", "message", "msg", "messages"];
const SAYS_EXISTING = /exist|already|updated|duplicate|found|unchanged/i;

/** A flag for success at the top of an operation's reply, where that is not the object itself. */
export function guessFailure(
  { reader }: Context,
  { reply }: SpecOperation,
  isObjectsField: (wire: string) => boolean,
): Failure | undefined {
  const fields = fieldsOf(reader, reply?.schema);
  const [flag] =
    [...fields].find(
      ([wire, schema]) =>
        SUCCESS_FLAG.test(attributeName(wire)) && reader.flatten(schema).type === "boolean",
    ) ?? [];
  if (flag === undefined || isObjectsField(flag)) return undefined;
  const message = MESSAGES.flatMap((name) =>
    [...fields.keys()].filter((wire) => attributeName(wire) === name),
  );
  return { path: [flag], values: [false], ...(message[0] && { message: [message[0]] }) };
}

/** How a request's refusals show, and which are worth another try. */
export function refusalsOf(
  { failure: stated, retry }: Pick<ResourceOptions, "failure" | "retry">,
  guess?: Failure,
): Pick<Operation, "failure" | "retry"> {
  const failure =
    stated === undefined
      ? guess
      : stated && {
          path: parseWirePath(stated.field),
          ...(stated.values && { values: stated.values }),
          ...(stated.message !== undefined && { message: parseWirePath(stated.message) }),
        };
  return { ...(failure && { failure }), ...(retry && { retry: retry.statuses }) };
}

/** As `refusalsOf`, for an operation that belongs to no resource. */
export function defaultRefusals(
  context: Context,
  operation: SpecOperation,
  envelope: Path = [],
): Pick<Operation, "failure" | "retry"> {
  const guess = guessFailure(context, operation, () => envelope.length === 0);
  return refusalsOf(context.defaults.options, guess);
}

/** The status of a create that met an existing object. Some tools list 200 and 201 for every POST. */
export function existingStatus({ draft }: Plan): number | undefined {
  const stated = optionsFor(draft.options, "create").existing;
  if (stated !== undefined) return stated || undefined;
  const [ok, created] = ["200", "201"].map((status) => draft.create?.successes.get(status));
  if (!ok || !created) return undefined;
  return SAYS_EXISTING.test(ok.description) || created.hasBody ? 200 : undefined;
}

/** The ways to say "gone" that need no field of the object. */
export function plainGone({
  statuses,
  empty,
  message,
}: NonNullable<ResourceOptions["gone"]>): Gone {
  return {
    ...(statuses && { statuses }),
    ...(empty && { empty }),
    ...(message !== undefined && { message }),
  };
}

/** `guess` says which field was taken for the mark of a deleted object. */
export function goneOf(context: Context, plan: Plan): { gone?: Gone; guess?: string } {
  const { draft, object } = plan;
  const stated = draft.options.gone ?? {};
  if (stated.statuses?.includes(401)) {
    const problem = "401 means a wrong token, and would make every object look deleted";
    throw invalidOption(context, draft, problem, "gone", "statuses");
  }
  const { field, values } = stated.when ?? {};
  const isStated =
    field !== undefined &&
    (!isDefaulted(context, draft, "gone") || object.read.has(field.replace(/\..*/, "")));
  const path = isStated && statedField(context, draft, object, field, ["gone", "when", "field"]);
  const tombstone =
    child(draft.ref, "gone").node === undefined && !path ? tombstoneOf(context, plan) : undefined;
  const when = path
    ? { path, ...(values && { values }) }
    : tombstone && { path: [tombstone], values: [true] };
  const gone = { ...plainGone(stated), ...(when && { when }) };
  return {
    ...(Object.keys(gone).length > 0 && { gone }),
    ...(tombstone && { guess: `It is gone once "${tombstone}" is true.` }),
  };
}

/** A flag by which a read, which still answers, says that the object was deleted. */
function tombstoneOf({ reader }: Context, { object }: Plan): string | undefined {
  return [...object.read].find(
    ([wire, schema]) =>
      /^(is_)?deleted$/.test(attributeName(wire)) &&
      !object.written.has(wire) &&
      reader.flatten(schema).type === "boolean",
  )?.[0];
}
