import { refusesReplacement } from "../../../definition/attribute-facts.js";
import type { AttributeOptions } from "../../../definition/attribute.js";
import type { Guess } from "../../../definition/explanations.js";
import { nestedAttributes, wireOf, withNested, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { isParameter, ONE_MORE } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { saysCreateOnly } from "../schema/described-behaviour.js";
import { findChangers } from "./changers.js";
import type { SpecContext } from "./context.js";
import { fieldsOf } from "./fields.js";
import { nounOf } from "./resource-name.js";
import type { ResourceMapping } from "./mapping.js";
import { isStatedFor } from "./stated.js";
import { findFieldOperations } from "./sub-operations.js";

const HOLDS_DATA =
  /(^|_)(volume|disk|drive|database|db|bucket|cluster|instance|server|vm|machine|droplet|mount|repo|repository|registry|index|table|dataset|store|storage|share|file_?system|queue|topic|stream|vault|mailbox|project|workspace|account|user|customer|organization|tenant|site|zone|group|namespace|folder|collection|post|thread|conversation|issue|ticket|board|postgres(ql)?|mysql|redis|ca|authority)$/;
/** A create gives only the first value of these, and the object then goes on by itself. */
const STATE =
  /^((is_)?(active|(en|dis)abled|locked|suspended|archived|paused|verified|confirmed)|status|(created|published)_at|created)$/;
const SAYS_CASCADE = /\b(and|with|including) (all|its|their|everything)\b/i;
const SAYS_ALSO_DELETES = /\balso (removes?|deletes?) all\b/i;
const HISTORY = /^(versions|revisions)$/;

/** A field that another operation changes never needs a new object, nor does an option of the create. */
export function withChangedBy(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
): InferredAttribute[] {
  if (context.reader.edition < 2) return [...attributes];
  const { item, update, delete: remove } = mapping.candidate;
  const scopes =
    remove && holdsData(mapping)
      ? [...mapping.bindings.byUse.keys()]
          .flatMap((use) => use.scopeField ?? [])
          .filter((wire) => !mapping.object.read.has(wire))
      : [];
  const hasCreateOnly = ({ type, options }: InferredAttribute): boolean =>
    options.sentOn === "create" ||
    (!!options.variant && nestedAttributes(type).some(hasCreateOnly));
  if (scopes.length === 0 && !attributes.some(hasCreateOnly)) return [...attributes];
  const changerOf = findChangers(context, mapping);
  const keys = [...mapping.bindings.byUse.values()].flatMap((one) => "path" in one && one.path[0]);
  const isGuarded = !update && !!remove && (holdsData(mapping) || isContainer(context, mapping));
  const judge = (attribute: InferredAttribute, isInVariant = false): InferredAttribute => {
    // The fields of a variant lie at the top of the body too.
    if (attribute.options.variant) {
      const type = withNested(attribute.type, (inner) => inner.map((one) => judge(one, true)));
      return { ...attribute, type };
    }
    const wire = wireOf(attribute);
    const isGuess = attribute.options.forceNew && attribute.options.sentOn === "create";
    if (!wire || !(isGuess || scopes.includes(wire))) return attribute;
    if (isStatedFor(context, mapping, wire, "forceNew")) return attribute;
    const refused = (flag: AttributeOptions, why: string): InferredAttribute =>
      withOptions(attribute, flag, `a plan refuses that, since ${why}`);
    const guarded = refused({ guardsData: true }, "what the object holds would be lost");
    // An optional parameter that no read shows may say only how to reach the object.
    if (scopes.includes(wire)) return guarded;
    const operation = changerOf(wire, attribute.type.kind === "list");
    // The update takes such a field only for another variant.
    const updated = fieldsOf(context.reader, mapping.bodies.update.request.schema);
    if (isInVariant && operation === update && updated.has(wire)) return attribute;
    const isCreateOnly = [mapping.object.written, mapping.object.read]
      .flatMap((fields) => fields.get(wire) ?? [])
      .some((one) => saysCreateOnly(context.reader.flatten(one)));
    if (operation === update && isCreateOnly)
      return refused({ directsCreate: true }, "it is only an option of the create");
    if (operation)
      return refused({ changedBy: operation.source }, `${operation.source} changes it`);
    if (isInVariant) return attribute;
    // Another key means another object, and so does the other end of a link.
    if (isGuarded && !keys.includes(wire) && attribute.name !== `${nounOf(item)}_id`)
      return guarded;
    const isCredential = attribute.options.sensitive && attribute.options.returned !== false;
    if (update && isCredential && !keys.includes(wire) && isContainer(context, mapping))
      return guarded;
    const isOption =
      attribute.options.returned === false &&
      (attribute.type.kind === "bool" || isContainer(context, mapping));
    return update && (isOption || STATE.test(attribute.name))
      ? refused({ directsCreate: true }, "it is only an option of the create")
      : attribute;
  };
  return attributes.map((attribute) => judge(attribute));
}

/** Its noun says so, or its delete does. */
export function holdsData({ candidate: { item, delete: remove } }: ResourceMapping): boolean {
  const summary = remove?.description?.split(/\.\s|\n/)[0] ?? "";
  const [, deleted = ""] = /^deletes? (?:an? |the |this )?(\w+)\W*$/i.exec(summary) ?? [];
  return (
    [nounOf(item), deleted.toLowerCase()].some((noun) => HOLDS_DATA.test(noun)) ||
    SAYS_CASCADE.test(summary) ||
    SAYS_ALSO_DELETES.test(remove?.details ?? "")
  );
}

/** Such an object holds data by its noun, or has collections or versions of its own. */
function isContainer({ operations }: SpecContext, mapping: ResourceMapping): boolean {
  const isCollection = ({ method, template }: SpecOperation): boolean =>
    method === "POST"
      ? !!operations.at("DELETE", [...template.segments, ...ONE_MORE])
      : method === "PUT" &&
        isParameter(template.segments.at(-1)) &&
        !!operations.at("DELETE", template.segments);
  return (
    HOLDS_DATA.test(nounOf(mapping.candidate.item)) ||
    operations
      .below(mapping.candidate.item)
      .some(({ operation, words }) => HISTORY.test(words) || isCollection(operation))
  );
}

/** An author should confirm these replacements, since they may destroy data. */
export function doubtfulReplacements(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
): Guess[] {
  const { name: resource, delete: remove } = mapping.candidate;
  if (!remove) return [];
  const replacing = new Map(
    attributes.flatMap((attribute) => {
      const wire = wireOf(attribute);
      const isStated = wire && isStatedFor(context, mapping, wire, "forceNew");
      const isGuess = attribute.options.forceNew && attribute.options.sentOn === "create";
      return wire && isGuess && !isStated ? [[wire, attribute.name]] : [];
    }),
  );
  const doubt = (text: string, entries: [string, object][]): Guess => ({
    about: ["operations", "delete"],
    text,
    doubt: { kind: "replacement", resource, entry: { attributes: Object.fromEntries(entries) } },
  });
  const refused = new Set(
    attributes.filter((one) => refusesReplacement(one.options)).map(({ name }) => name),
  );
  const avoidable = findFieldOperations(context, mapping).flatMap(({ wire, operation, field }) => {
    const name = replacing.get(wire);
    if (name === undefined) return [];
    replacing.delete(wire);
    const write = { operation: operation.source, field, afterCreate: false };
    const effect = refused.has(name) ? "is refused, since" : "replaces the object, though";
    const text = `A change of ${name} ${effect} ${operation.source} may make it in place.`;
    return [doubt(text, [[wire, { write }]])];
  });
  const guarded = attributes.filter((one) => one.options.guardsData).map(({ name }) => name);
  for (const [wire, name] of replacing)
    if (guarded.length > 0 ? !guarded.includes(name) : refused.has(name)) replacing.delete(wire);
  if (replacing.size === 0 || !(guarded.length > 0 || holdsData(mapping))) return avoidable;
  const effect =
    guarded.length > 0
      ? "is refused, since a replacement would lose what the object holds"
      : "replaces the object, and what it holds is lost";
  const text = `A change of ${[...replacing.values()].join(", ")} ${effect}.`;
  const confirmed = [...replacing.keys()].map((wire): [string, object] => [
    wire,
    { forceNew: true },
  ]);
  return [...avoidable, doubt(text, confirmed)];
}
