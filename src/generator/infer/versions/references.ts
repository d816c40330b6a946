import { isWritable } from "../../../definition/attribute-facts.js";
import type { References } from "../../../definition/versioning.js";
import { specNameOf } from "../attribute-edits.js";
import { noSuchField, placeAt } from "../errors.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecContext } from "../resources/context.js";
import { singular } from "../resources/resource-name.js";
import { child } from "../schema/index.js";
import { isBelow } from "./annotation.js";
import type { MappedChild } from "./child.js";
import type { ParentContext } from "./parent-context.js";

/**
 * A reference is an attribute that holds the keys of other children: one named after a kind, a
 * key that lies in another child's path, and those that the annotation states.
 */
export function referencesOf(
  { reader }: SpecContext,
  { parent, children }: ParentContext,
  { kind, mapping }: MappedChild,
  attributes: readonly InferredAttribute[],
  keys: readonly string[],
): References {
  const keyed = children.filter(
    (one) => one.mapping.candidate.item.segments.at(-1)?.parameters.length,
  );
  const kinds = keyed.map((one) => one.kind).sort((a, b) => b.length - a.length);
  const byName = attributes.flatMap((attribute) => {
    const { name, type } = attribute;
    const isText = (type.kind === "list" ? type.element : type).kind === "string";
    const stem = `_${singular(name.replace(/_(name|id)s?$/, ""))}`;
    const target = kinds.find((one) => stem.endsWith(`_${one}`));
    const isOwnKey = target === kind && keys.includes(name);
    return target && isText && isWritable(attribute) && !isOwnKey ? [[name, target] as const] : [];
  });
  const above = pathParameters({ segments: parent.version }).length;
  const byPath = keyed.flatMap(({ kind: holder, mapping: { candidate } }) => {
    const key = keys[pathParameters(candidate.item).length - above - 1];
    const isHolder = isBelow(mapping.candidate.item.segments, candidate.item.segments);
    return isHolder && key !== undefined ? [[key, holder] as const] : [];
  });
  const stated = Object.entries(parent.options.references ?? {}).flatMap(([path, target]) => {
    if (!path.startsWith(`${kind}.`) && path !== kind) return [];
    const field = path.slice(kind.length + 1);
    const attribute = attributes.find((one) => [specNameOf(one), one.name].includes(field));
    if (attribute) return [[attribute.name, target] as const];
    const place = placeAt(reader, child(parent.ref, "references", path).pointer);
    throw noSuchField("references", field, attributes.map(specNameOf), place);
  });
  return Object.fromEntries([...byName, ...byPath, ...stated]);
}
