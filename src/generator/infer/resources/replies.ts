import type { Path } from "../../../definition/json.js";
import type { Failure, Gone, Operation } from "../../../definition/operation.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, child } from "../schema/index.js";
import { isDefaulted, invalidOption } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { fieldsOf, parseWirePath } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import { statedField } from "./object-fields.js";
import { optionsFor, type ResourceOptions } from "./options.js";

// What a reply means beyond its status.

const SUCCESS_FLAG = /^(success|ok)$/;
const MESSAGES = ["errors", "error", "message", "msg", "messages"];
const SAYS_EMPTY =
  /\b(nothing|null|an empty (object|response|body)) (is returned )?(if|when) (there (is|are) )?no(ne|t)?\b/i;
const SAYS_EXISTING = /exist|already|updated|duplicate|found|unchanged/i;

/** A flag for success counts only at the top of a reply, where it is no field of the object. */
export function guessFailure(
  { reader }: SpecContext,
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

/** `guess` counts only where the author states no `failure`. */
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

/** An operation that belongs to no resource takes `x-terraform.defaults`. */
export function defaultRefusals(
  context: SpecContext,
  operation: SpecOperation,
  envelope: Path = [],
): Pick<Operation, "failure" | "retry"> {
  const guess = guessFailure(context, operation, () => envelope.length === 0);
  return refusalsOf(context.defaults.options, guess);
}

/**
 * The status says that a create met an existing object. Some specs list 200 and 201 for every POST,
 * or describe both in one sentence.
 */
export function existingStatus({ candidate }: ResourceMapping): number | undefined {
  const stated = optionsFor(candidate.options, "create").existing;
  if (stated !== undefined) return stated || undefined;
  const [ok, created] = ["200", "201"].map((status) => candidate.create?.successes.get(status));
  if (!ok || !created) return undefined;
  const [first, second] = [ok, created].map(({ description }) =>
    description.replace(/20[01] \w+/, ""),
  );
  if (first === second && String(first).split(/\s+/).length > 4) return undefined;
  if (SAYS_EXISTING.test(ok.description)) return 200;
  // Beside a 409, a 200 and a 201 that have no description are only two successes.
  const isAlike = first === "" && second === "" && candidate.create?.refusals.has("409");
  return created.hasBody && !isAlike ? 200 : undefined;
}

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
export function goneOf(
  context: SpecContext,
  mapping: ResourceMapping,
): { gone?: Gone; guess?: string } {
  const { candidate, object } = mapping;
  const stated = candidate.options.gone ?? {};
  if (stated.statuses?.includes(401)) {
    const problem = "401 means a wrong token, and would make every object look deleted";
    throw invalidOption(context, candidate, problem, "gone", "statuses");
  }
  const { field, values } = stated.when ?? {};
  const isStated =
    field !== undefined &&
    (!isDefaulted(context, candidate, "gone") || object.read.has(field.replace(/\..*/, "")));
  const path =
    isStated && statedField(context, candidate, object, field, ["gone", "when", "field"]);
  const tombstone =
    child(candidate.ref, "gone").node === undefined && !path
      ? tombstoneOf(context, mapping)
      : undefined;
  const when = path
    ? { path, ...(values && { values }) }
    : tombstone && { path: [tombstone], values: [true] };
  const empty = candidate.options.gone === undefined && mayBeEmpty(mapping);
  const gone = { ...plainGone({ empty, ...stated }), ...(when && { when }) };
  return {
    ...(Object.keys(gone).length > 0 && { gone }),
    ...(empty && { guess: "It is gone once the read answers with nothing." }),
    ...(tombstone && { guess: `It is gone once "${tombstone}" is true.` }),
  };
}

/** A read says so, or gives the object in a list and knows no 404. */
function mayBeEmpty({ candidate: { read, listed }, bodies }: ResourceMapping): boolean {
  const isInList = bodies.read.path.includes(0) && !read.refusals.has("404");
  const mayBeNull = /\bor \W*null\b/i.test(read.successes.get("200")?.description ?? "");
  return !listed && (isInList || mayBeNull || SAYS_EMPTY.test(read.description ?? ""));
}

/** A tombstone is a flag by which a read, which still answers, says that the object was deleted. */
function tombstoneOf({ reader }: SpecContext, { object }: ResourceMapping): string | undefined {
  return [...object.read].find(
    ([wire, schema]) =>
      /^(is_)?deleted$/.test(attributeName(wire)) &&
      !object.written.has(wire) &&
      reader.flatten(schema).type === "boolean",
  )?.[0];
}
