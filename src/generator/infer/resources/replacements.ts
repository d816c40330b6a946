import type { Guess } from "../../../definition/explanations.js";
import { wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { ONE_MORE } from "../operations/path-template.js";
import { child } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import type { ResourceMapping } from "./mapping.js";
import { findFieldOperations } from "./sub-operations.js";

const HOLDS_DATA =
  /(^|_)(volume|disk|drive|database|db|bucket|cluster|instance|server|vm|machine|droplet|mount|repo|repository|registry|index|table|dataset|store|storage|share|file_?system|queue|topic|stream|vault|mailbox|project|workspace|account|organization|tenant|site|zone|group|namespace|folder|collection)$/;

/** A list whose elements are added and removed below the item never needs a new object. */
export function withChangedBy(
  { reader, operations }: SpecContext,
  { candidate }: ResourceMapping,
  attributes: readonly InferredAttribute[],
): InferredAttribute[] {
  const { item, ref, options } = candidate;
  const adding = operations.below(item).filter(({ operation: { method, template } }) => {
    const element = [...template.segments, ...ONE_MORE];
    return method === "POST" && operations.at("DELETE", element, template.variant);
  });
  return attributes.map((attribute) => {
    const wire = wireOf(attribute);
    const isGuess = attribute.options.forceNew && attribute.options.sentOn === "create";
    if (reader.edition < 2 || !candidate.delete || !wire || !isGuess) return attribute;
    const isStated =
      child(ref, "attributes", wire, "forceNew").node !== undefined ||
      options.forceNew?.includes(wire);
    if (isStated || attribute.type.kind !== "list") return attribute;
    const noun = singular(snakeWords(wire));
    const changedBy = adding.find(({ words }) => singular(snakeWords(words)) === noun)?.operation
      .source;
    const reason = "a plan refuses that, since its elements have operations of their own";
    return changedBy === undefined ? attribute : withOptions(attribute, { changedBy }, reason);
  });
}

/** This gives the replacements that an author should confirm, since they may destroy data. */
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
  const avoidable = findFieldOperations(context, mapping).flatMap(({ wire, operation, field }) => {
    const name = replacing.get(wire);
    if (name === undefined) return [];
    replacing.delete(wire);
    const write = { operation: operation.source, field, afterCreate: false };
    const text = `A change of ${name} replaces the object, though ${operation.source} may make it in place.`;
    return [doubt(text, [[wire, { write }]])];
  });
  if (replacing.size === 0 || !HOLDS_DATA.test(nounOf(item))) return avoidable;
  const text = `A change of ${[...replacing.values()].join(", ")} replaces the object, and what it holds is lost.`;
  const confirmed = [...replacing.keys()].map((wire): [string, object] => [
    wire,
    { forceNew: true },
  ]);
  return [...avoidable, doubt(text, confirmed)];
}
