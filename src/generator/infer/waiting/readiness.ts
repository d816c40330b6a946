import type { Path } from "../../../definition/json.js";
import { OBJECT_STATUS, meansDeleted, plainWord } from "../../../definition/words.js";
import type { SpecContext } from "../resources/context.js";
import { type FieldSchemas, fieldsOf } from "../resources/fields.js";
import type { ResourceMapping } from "../resources/mapping.js";
import type { SchemaRef } from "../schema/index.js";

const STATUS_NAME = /^(provisioning|lifecycle|deployment)?(status|state|phase)(name)?$/;
const HOLDER_NAME = /^(status|state|properties|attributes)$/;

/** These words stand in for a status whose values the spec does not list. */
const USUAL_PENDING = ["in_progress", "creating", "provisioning", "updating", "deleting"];

export interface GuessedReadiness {
  readonly path: Path;
  readonly pending: readonly string[];
  readonly briefly?: readonly string[];
  readonly failed?: readonly string[];
  readonly deleted: readonly string[];
}

/** A status field counts only if its values show work in progress. */
export function guessReadiness(
  context: SpecContext,
  mapping: ResourceMapping,
): GuessedReadiness | undefined {
  const { reader } = context;
  const { candidate, object } = mapping;
  // Some specs list 202 among all the statuses that a write could have.
  const isAccepted = [candidate.create, candidate.update].some(
    (write) => write?.statuses.includes("202") && write.statuses.length < 3,
  );
  const named = (fields: FieldSchemas, outer: string[]): [string[], SchemaRef][] =>
    [...fields]
      .filter(
        ([key, field]) =>
          STATUS_NAME.test(plainWord(key)) && reader.flatten(field).type === "string",
      )
      .map(([key, field]) => [[...outer, key], field]);
  const holders = [...object.read].filter(([key]) => HOLDER_NAME.test(plainWord(key)));
  const candidates = [
    ...named(object.read, []),
    ...holders.flatMap(([key, field]) => named(fieldsOf(reader, field), [key])),
  ];
  const guesses = candidates.flatMap(([path, field]): GuessedReadiness[] => {
    const isWritten = path.length === 1 && object.written.has(String(path[0]));
    const values = reader.flatten(field).enum?.map(String);
    if (!values)
      return isAccepted && !isWritten
        ? [{ path, pending: USUAL_PENDING, briefly: ["pending"], deleted: [] }]
        : [];
    const like = (pattern: RegExp): string[] =>
      values.filter((one) => pattern.test(plainWord(one)));
    const [making, failed] = [like(OBJECT_STATUS.making), like(OBJECT_STATUS.failed)];
    const isLifecycle =
      isAccepted || (like(OBJECT_STATUS.ready).length > 0 && like(/^(failed|error)$/).length > 0);
    const running =
      !isWritten && like(OBJECT_STATUS.finished).length > 0 ? like(OBJECT_STATUS.running) : [];
    const isWork = making.length > 0 || (running.length > 0 && failed.length > 0);
    const waiting = like(OBJECT_STATUS.waiting);
    const pending = [
      ...new Set([
        ...(isWork ? [...waiting, ...running] : []),
        ...making,
        ...like(OBJECT_STATUS.working),
      ]),
    ];
    const briefly = !isWork && isLifecycle && !isWritten ? waiting : [];
    const deleted = values.filter(meansDeleted);
    const more = { ...(briefly.length > 0 && { briefly }), ...(failed.length > 0 && { failed }) };
    return pending.length + briefly.length > 0 ? [{ path, pending, ...more, deleted }] : [];
  });
  return guesses.find(({ pending }) => pending !== USUAL_PENDING) ?? guesses[0];
}
