import type { Guess } from "../../../definition/explanations.js";
import { wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { ONE_MORE } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { child } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import type { ResourceMapping } from "./mapping.js";
import { fieldsInBody } from "./operation-fields.js";
import { findFieldOperations } from "./sub-operations.js";

const HOLDS_DATA =
  /(^|_)(volume|disk|drive|database|db|bucket|cluster|instance|server|vm|machine|droplet|mount|repo|repository|registry|index|table|dataset|store|storage|share|file_?system|queue|topic|stream|vault|mailbox|project|workspace|account|organization|tenant|site|zone|group|namespace|folder|collection)$/;

/** A field that another operation changes never needs a new object. */
export function withChangedBy(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
): InferredAttribute[] {
  if (context.reader.edition < 2) return [...attributes];
  const { ref, options } = mapping.candidate;
  const taking = findFieldOperations(context, mapping);
  return attributes.map((attribute) => {
    const wire = wireOf(attribute);
    const isGuess = attribute.options.forceNew && attribute.options.sentOn === "create";
    if (!wire || !isGuess) return attribute;
    const isStated =
      [ref, context.defaults.ref].some(
        (one) => child(one, "attributes", wire, "forceNew").node !== undefined,
      ) || options.forceNew?.includes(wire);
    if (isStated) return attribute;
    const operation =
      namedAfter(context, mapping, wire, attribute.type.kind === "list") ??
      taking.find((each) => each.wire === wire)?.operation ??
      updateOfPart(context, mapping, wire);
    if (!operation) return attribute;
    const reason = `a plan refuses that, since ${operation.source} changes it`;
    return withOptions(attribute, { changedBy: operation.source }, reason);
  });
}

/** Below the item, a path with the field's name updates it, or adds and removes its elements. */
function namedAfter(
  { operations }: SpecContext,
  { candidate }: ResourceMapping,
  wire: string,
  isList: boolean,
): SpecOperation | undefined {
  const noun = singular(snakeWords(wire));
  return operations.below(candidate.item).find(({ words, operation: { method, template } }) => {
    if (singular(snakeWords(words)) !== noun) return false;
    if (method === "PUT" || method === "PATCH") return true;
    const element = [...template.segments, ...ONE_MORE];
    const adds = method === "POST" && operations.at("DELETE", element, template.variant);
    return adds && isList && candidate.delete;
  })?.operation;
}

/** An `account` that shows its `bank_accounts` may have a reference changed by their update. */
function updateOfPart(
  context: SpecContext,
  { candidate, object }: ResourceMapping,
  wire: string,
): SpecOperation | undefined {
  if (!snakeWords(wire).endsWith("_id")) return undefined;
  const ending = `_${nounOf(candidate.item)}`;
  const parts = [...object.read.keys()]
    .map((name) => singular(snakeWords(name)))
    .filter((name) => name.endsWith(ending));
  if (parts.length === 0) return undefined;
  return context.operations.all.find(
    (one) =>
      (one.method === "PUT" || one.method === "PATCH") &&
      parts.includes(nounOf(one.template)) &&
      fieldsInBody(context, one, "body").has(wire),
  );
}

/** An author should confirm these replacements, since they may destroy data. */
export function doubtfulReplacements(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
): Guess[] {
  const { name: resource, item, ref, delete: remove } = mapping.candidate;
  if (!remove) return [];
  const replacing = new Map(
    attributes.flatMap((attribute) => {
      const wire = wireOf(attribute);
      const isStated = wire && child(ref, "attributes", wire, "forceNew").node !== undefined;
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
    attributes.filter((one) => one.options.changedBy).map(({ name }) => name),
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
  for (const [wire, name] of replacing) if (refused.has(name)) replacing.delete(wire);
  if (replacing.size === 0 || !HOLDS_DATA.test(nounOf(item))) return avoidable;
  const text = `A change of ${[...replacing.values()].join(", ")} replaces the object, and what it holds is lost.`;
  const confirmed = [...replacing.keys()].map((wire): [string, object] => [
    wire,
    { forceNew: true },
  ]);
  return [...avoidable, doubt(text, confirmed)];
}
