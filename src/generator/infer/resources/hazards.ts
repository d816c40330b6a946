import { overwriteCondition, returnsExisting, saysUpsert } from "../operations/intent.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SchemaRef } from "../schema/index.js";
import type { Binding } from "./bindings.js";
import { missedUpdate } from "./changers.js";
import { skip, type SkipReason, type SpecContext } from "./context.js";
import { fieldsOf, isScalar } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import { soundsLikeLock } from "./object-fields.js";
import { snakeWords } from "./resource-name.js";
import { searchableName } from "./told-key.js";

// A resource may fit its operations and still do harm. An author's entry overrules these guesses.

const SAYS_ELSE_UPDATES = /\botherwise\b[^.]{0,40}\bwill be (updated|overwritten|replaced)\b/i;
const SAYS_SAME_UPDATES = /\bsame name as an existing\b[^.]*\b(update|overwrit|replace)/i;

/** An update whose URL lacks the key gets it in the key's own field, and would miss another that it requires. */
function unaimedUpdate(
  { reader }: SpecContext,
  { candidate: { update }, bodies, bindings, object }: ResourceMapping,
): SpecOperation | undefined {
  const { schema } = bodies.update.request;
  const isMissed = [...bindings.byUse.keys()].some(
    ({ own, nameIn, parameter: { name } }) =>
      own &&
      update &&
      !nameIn.has(update) &&
      schema &&
      reader.flatten(schema).required.has(name) &&
      !object.read.has(name) &&
      !object.created.request.has(name),
  );
  return isMissed ? update : undefined;
}

/** The create says that it updates the object which has the same value in this field, and no URL has that. */
function matchedField(
  { reader }: SpecContext,
  { candidate: { create }, bindings, object }: ResourceMapping,
): string | undefined {
  const clause = create && overwriteCondition(create);
  if (clause === undefined) return undefined;
  const words = `_${snakeWords(clause)}_`;
  const named = [...object.created.request]
    .filter(([wire, one]) => isScalar(reader, one) && words.includes(`_${snakeWords(wire)}_`))
    .map(([wire]) => wire)
    .filter((wire) => wire !== "id");
  const keys = [...bindings.byUse.values()].flatMap((one) => "path" in one && one.path[0]);
  return named.length === 1 ? named.find((wire) => !keys.includes(wire)) : undefined;
}

/** An upsert that takes no key matches objects by something that no lookup checks. */
function isBlindUpsert(
  { reader }: SpecContext,
  { candidate: { create, delete: remove }, bindings, bodies }: ResourceMapping,
): boolean {
  const sent = fieldsOf(reader, bodies.create.request.schema);
  const keys = [...bindings.byUse].filter(([{ own }]) => own).map(([, binding]) => binding);
  const isSent = (key: Binding): boolean =>
    key.kind !== "field" || key.given || sent.has(String(key.path[0]));
  const saysSo = (schema: SchemaRef): boolean =>
    SAYS_SAME_UPDATES.test(String(reader.flatten(schema).keywords.get("description")));
  const fields = [...sent.values()].flatMap((one) => [one, ...fieldsOf(reader, one).values()]);
  if (!create || !remove || keys.length === 0 || keys.some(isSent)) return false;
  return (
    saysUpsert(create) ||
    SAYS_ELSE_UPDATES.test(create.details ?? create.description ?? "") ||
    fields.some(saysSo)
  );
}

export function whyHazardous(
  context: SpecContext,
  mapping: ResourceMapping,
): SkipReason | undefined {
  const { ref, create, read } = mapping.candidate;
  if (context.reader.edition < 2 || ref.node !== undefined || !create) return undefined;
  const [lock] =
    [...mapping.bindings.byUse].find(
      ([{ parameter, nameIn }, { kind }]) =>
        kind === "input" &&
        soundsLikeLock(parameter.name) &&
        !nameIn.has(create) &&
        !nameIn.has(read),
    ) ?? [];
  if (lock) {
    const { name } = lock.parameter;
    const reason = `a write needs its current ${name}, which no field holds`;
    return skip(reason, "Name that field in x-terraform.", { parameters: { [name]: "FIELD" } });
  }
  const { options, lookup } = mapping.candidate;
  if (
    !isParameter(create.template.segments.at(-1)) &&
    returnsExisting(create) &&
    !(options.unique ?? lookup)
  ) {
    const reason = `${create.source} may answer with an object that exists, which destroy would delete`;
    const name = searchableName(context, mapping.candidate, mapping.object);
    const remedy = "Name the fields that no two objects share in x-terraform.";
    return skip(reason, remedy, { unique: [name ?? "FIELD"] });
  }
  const isAddressed = isParameter(create.template.segments.at(-1)) || (options.unique ?? lookup);
  const matched = isAddressed ? undefined : matchedField(context, mapping);
  if (matched !== undefined) {
    const reason = `${create.source} overwrites an object that has the same ${matched}`;
    const name = searchableName(
      context,
      mapping.candidate,
      mapping.object,
      (one) => one === matched,
    );
    const remedy = "Name the fields that no two objects share in x-terraform.";
    return skip(reason, remedy, { unique: [name ?? "FIELD"] });
  }
  if (!isAddressed && isBlindUpsert(context, mapping)) {
    const reason = `${create.source} may write over an object that exists, and does not take its key`;
    const remedy = "Name the fields that no two objects share in x-terraform.";
    return skip(reason, remedy, { unique: ["FIELD"] });
  }
  const unaimed = unaimedUpdate(context, mapping);
  if (unaimed) {
    const reason = `${unaimed.source} takes the key in a field that the object lacks`;
    return skip(reason, "Give the update's schema the object's key with an overlay.");
  }
  const missed = missedUpdate(context, mapping);
  if (!missed) return undefined;
  const reason = `${missed.source} seems to update it, in a way that the provider cannot follow`;
  const remedy = "If it has no update, give its create operation in x-terraform.";
  return skip(reason, remedy, { create: create.source });
}
