import type { ParameterSource } from "../../../definition/operation.js";
import { wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { ONE_MORE } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { moveTo, stemOf } from "./changers.js";
import type { SpecContext } from "./context.js";
import { inputsOf } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import { namesOf, type ParameterUse } from "./parameter-uses.js";
import { holdsData } from "./replacements.js";
import { snakeWords } from "./resource-name.js";
import { isStatedFor } from "./stated.js";

/** A new key or parent needs no new object where the API can rename or move the one that exists. */
export function withMoves(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
): readonly InferredAttribute[] {
  if (context.reader.edition < 2 || !mapping.candidate.delete) return attributes;
  return attributes.map((attribute) => {
    const uses = [...sources].flatMap(([one, source]) => (source === attribute.name ? [one] : []));
    const [use] = uses;
    if (use?.parameter.in !== "path" || !attribute.options.forceNew) return attribute;
    const isStated = [attribute.name, wireOf(attribute) || use.parameter.name].some((key) =>
      isStatedFor(context, mapping, key, "forceNew"),
    );
    const source = isStated
      ? undefined
      : (use.own ? renamer(context, mapping, use) : mover(context, mapping, uses))?.source;
    return source === undefined
      ? attribute
      : withOptions(
          attribute,
          { changedBy: source },
          `a plan refuses that, since ${source} changes it`,
        );
  });
}

/** Where only URLs carry the key, an update may take `new_KEY`, which moves the object away from its address. */
export function newKeyField(
  { reader }: SpecContext,
  { candidate: { create }, bodies, bindings, object }: ResourceMapping,
): string | undefined {
  const [use, binding] = [...bindings.byUse].findLast(([{ own }]) => own) ?? [];
  const { schema } = bodies.update.request;
  if (reader.edition < 2 || !create || !schema || !use?.nameIn.has(create)) return undefined;
  const names = [...namesOf(use), ...(binding?.kind === "field" ? binding.path : [])].map((name) =>
    snakeWords(String(name)),
  );
  if ([...object.created.request.keys()].some((wire) => names.includes(snakeWords(wire))))
    return undefined;
  return [...inputsOf(reader, schema).keys()].find(
    (wire) =>
      names.some((name) => snakeWords(wire) === `new_${name}`) &&
      !object.read.has(wire) &&
      !reader.flatten(schema).required.has(wire),
  );
}

/** A rename is at the item, below it, or has the new key as a further parameter. */
function renamer(
  context: SpecContext,
  mapping: ResourceMapping,
  use: ParameterUse,
): SpecOperation | undefined {
  const { operations } = context;
  const { item, update } = mapping.candidate;
  if (use !== [...mapping.bindings.byUse.keys()].findLast(({ own }) => own)) return undefined;
  if (newKeyField(context, mapping) !== undefined) return update;
  const binding = mapping.bindings.byUse.get(use);
  const field = binding?.kind === "field" ? snakeWords(binding.path.join(" ")) : undefined;
  const named = operations
    .below(item)
    .find(
      ({ words, operation }) =>
        snakeWords(words) === field && /^(PUT|PATCH)$/.test(operation.method),
    );
  if (named) return named.operation;
  const updated = inputsOf(context.reader, mapping.bodies.update.request.schema);
  const isName =
    binding?.kind === "input" && /^(the )?name of\b/i.test(use.parameter.description ?? "");
  if (isName && updated.has("name") && !mapping.object.created.request.has("name")) return update;
  const near = (["PUT", "PATCH", "POST"] as const).flatMap((method) =>
    [item.segments, [...item.segments, ...ONE_MORE]].flatMap(
      (path) => operations.at(method, path, item.variant) ?? [],
    ),
  );
  const below = [...operations.below(item), ...operations.belowWithValue(item)].filter(
    ({ words, operation }) => words === "rename" && operation.method !== "GET",
  );
  return [...below.map(({ operation }) => operation), ...near].find(
    ({ description = "", operationId = "", template }) =>
      [description, operationId, ...template.url.split("/").slice(-2)].some((text) =>
        /^renames?(_|$)/.test(snakeWords(text)),
      ),
  );
}

function mover(
  context: SpecContext,
  mapping: ResourceMapping,
  uses: readonly ParameterUse[],
): SpecOperation | undefined {
  const { read, update } = mapping.candidate;
  const stems = uses.flatMap(namesOf).map(stemOf);
  const takesIt = (wires: Iterable<string>): boolean =>
    [...wires].some((wire) => stems.includes(stemOf(wire)));
  // A parent that is part of the address is only repeated by the update's body.
  const updated = inputsOf(context.reader, mapping.bodies.update.request.schema).keys();
  const addresses = (one: SpecOperation): boolean => uses.some(({ nameIn }) => nameIn.has(one));
  if (update && !addresses(read) && !addresses(update) && takesIt(updated)) return update;
  return holdsData(mapping) ? moveTo(context, mapping, stems) : undefined;
}
