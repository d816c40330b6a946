import { groupBy } from "../../util/group-by.js";
import { oncePerObject } from "../../../definition/records.js";
import type { OperationIndex } from "../operations/operation-index.js";
import { saysCreate, saysOtherThanCreate, saysUpdate } from "../operations/intent.js";
import {
  collectionOf,
  isParameter,
  ONE_MORE,
  parsePath,
  type PathTemplate,
  shapeOf,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, type SchemaRef } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import { isUpsert } from "./families.js";
import { fieldsOf, inputsOf, itemsOf } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import { fieldsInBody } from "./operation-fields.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";
import { findFieldOperations } from "./sub-operations.js";
import { takingInUrl } from "./value-in-url.js";

// An operation that the provider cannot call may still show that a field needs no new object.

const EDITS = /^(update|edit|modify|change|set|rename|move|transfer|patch|save)$/;
const EDITS_FIELD = /^(actions?|reset|rotate|assign|add|to)$/;
const FILLER = /^(async|bulk|batch|many|multiple|all|by|id|name|v\d+)$/;
const SETTINGS = /^(options|settings|config|configuration|properties|attributes|params|spec)$/;
/** An update's `added_tags` changes `tags`. */
const EDITED = /^(add(ed)?|removed?|deleted?|updated?)_(?=.*s$)/;
const REORDERS = parsePath("order/reorder/sort").segments;
/** The verb on the left changes the fields on the right. */
const VERBS: readonly (readonly [RegExp, RegExp])[] = [
  [/^rename$/, /^(name|title)$/],
  [/^(move|transfer)$/, /^(parent|folder|owner)(_|$)/],
  [/^(en|dis)able$/, /^(is_)?(en|dis)abled$/],
  [/^(de)?activate$/, /^(is_)?active$/],
  [/^(pause|resume)$/, /^(is_)?paused$/],
];

/** The result finds an operation that changes a field which the create takes and the update does not. */
export function findChangers(
  context: SpecContext,
  mapping: ResourceMapping,
): (wire: string, isList: boolean) => SpecOperation | undefined {
  const taking = findFieldOperations(context, mapping);
  const edits = editsOf(context, mapping).map(
    (one) => [one, takenBy(context, mapping, one)] as const,
  );
  return (wire, isList) =>
    namedAfter(context, mapping, wire, isList) ??
    takingInUrl(context, mapping, wire)[0]?.operation ??
    taking.find((each) => each.wire === wire)?.operation ??
    edits.find(([, taken]) => taken.has(stemOf(wire)))?.[0] ??
    updateOfPart(context, mapping, wire) ??
    (isUpdatedElsewhere(context, mapping, wire) ? mapping.candidate.update : undefined) ??
    moveTo(context, mapping, [stemOf(wire)]) ??
    reorderOf(context, mapping, wire) ??
    upsertOf(context, mapping, wire);
}

/** An `order` beside the items changes the rank of each. */
function reorderOf(
  { operations }: SpecContext,
  { candidate: { item } }: ResourceMapping,
  wire: string,
): SpecOperation | undefined {
  if (!/^(rank|position|priority|(sort_)?order)$/.test(attributeName(wire))) return undefined;
  return REORDERS.flatMap((verb) =>
    (["PUT", "PATCH", "POST"] as const).flatMap(
      (method) => operations.at(method, [...collectionOf(item), verb], item.variant) ?? [],
    ),
  )[0];
}

/** A `move` or a `transfer` below the item may call the new `project` its `destination_project`. */
export function moveTo(
  context: SpecContext,
  { candidate }: ResourceMapping,
  stems: readonly string[],
): SpecOperation | undefined {
  const isTarget = (wire: string): boolean =>
    [stemOf(wire), stemOf(wire).replace(/^(destination|dest|target|to)_/, "")].some((stem) =>
      stems.includes(stem),
    );
  return context.operations
    .below(candidate.item)
    .find(
      ({ operation, words }) =>
        /^(move|transfer)$/.test(words) &&
        [...fieldsInBody(context, operation, "body").keys()].some(isTarget),
    )?.operation;
}

/** A create that updates the object whose key it is sent changes each field but that key. */
function upsertOf(
  context: SpecContext,
  { candidate: { item, create }, bindings }: ResourceMapping,
  wire: string,
): SpecOperation | undefined {
  const isKey = [...bindings.byUse.values()].some((one) => "path" in one && one.path[0] === wire);
  return create && !isKey && isUpsert(context, item, create) ? create : undefined;
}

/** The update may take at its top what the create takes in an object, or the other way round. */
function isUpdatedElsewhere(
  { reader }: SpecContext,
  { candidate, bodies, object }: ResourceMapping,
  wire: string,
): boolean {
  const { request } = object.created;
  // The `page_content` of a page's create is the `content_update` of its update.
  const subjectOf = (name: string): string =>
    wordsOf(name)
      .filter((word) => !isVerb(word) && word !== nounOf(candidate.item))
      .join("_");
  const subject = subjectOf(wire);
  const membersOf = (schema: SchemaRef | undefined): string[] =>
    [...inputsOf(reader, schema).keys()].filter((name) => !/^(id|type)$/i.test(name)).map(stemOf);
  const members = membersOf(request.get(wire));
  return [...inputsOf(reader, bodies.update.request.schema)].some(([name, schema]) => {
    // In any other object that the create has too, a field of the same name is that object's own.
    if (request.has(name))
      return SETTINGS.test(attributeName(name)) && membersOf(schema).includes(stemOf(wire));
    if (subject !== "" && subjectOf(name) === subject) return true;
    const inner = membersOf(schema);
    const isLike = 2 * inner.filter((one) => members.includes(one)).length > inner.length;
    return members.includes(stemOf(name)) || inner.includes(stemOf(wire)) || isLike;
  });
}

/** A missed update lies at the object's own level and takes most of its fields, though none is used. */
export function missedUpdate(
  context: SpecContext,
  mapping: ResourceMapping,
): SpecOperation | undefined {
  const { item, create, update } = mapping.candidate;
  if (!create || update) return undefined;
  const sent = [...mapping.object.created.request.keys()].map(stemOf);
  const depth = ({ segments }: PathTemplate): number =>
    segments.slice(0, -1).filter(isParameter).length;
  return editsOf(context, mapping).find((one) => {
    const taken = takenBy(context, mapping, one);
    const share = sent.filter((stem) => taken.has(stem)).length / sent.length;
    return share > 0.5 && depth(one.template) >= depth(item);
  });
}

/** `owner`, `owner_id` and `new_owner` are one thing. */
export function stemOf(wire: string): string {
  return singular(attributeName(wire).replace(/^new_|(?<=.)_(uu)?ids?$/g, ""));
}

/** These write the same kind of object: their paths end in its noun, and at most in verbs after it. */
function editsOf({ operations }: SpecContext, { candidate }: ResourceMapping): SpecOperation[] {
  const { item, create, update, delete: remove } = candidate;
  const parents = collectionOf(item).filter(isParameter).length;
  const others = (writesByNoun(operations).get(nounOf(item)) ?? []).filter((operation) => {
    const { method, template } = operation;
    if ([create, update, remove].includes(operation)) return false;
    const at = nounIndex(template);
    // The same noun below another parent is another kind of object.
    const scope = template.segments.slice(0, at);
    const isHere = shapeOf(item.segments).startsWith(shapeOf(scope));
    if (!isHere && (parents > 0 || scope.some(isParameter))) return false;
    const words = template.segments.slice(at).flatMap(({ text }) => wordsOf(text));
    if (words.some((word) => EDITS.test(word)) || method === "PATCH") return true;
    return saysUpdate(operation) && !saysCreate(operation) && !saysOtherThanCreate(operation);
  });
  return update ? [update, ...others] : others;
}

function nounIndex({ segments }: PathTemplate): number {
  return segments.findLastIndex((one) => !isParameter(one) && !wordsOf(one.text).every(isVerb));
}

const writesByNoun = oncePerObject(({ all }: OperationIndex) =>
  groupBy(all, ({ method, template, deprecated }) => {
    if (method === "GET" || method === "DELETE" || deprecated) return [];
    const words = wordsOf(template.segments[nounIndex(template)]?.text ?? "");
    return [singular(words.filter((word) => !isVerb(word)).join("_"))];
  }),
);

function wordsOf(text: string): string[] {
  return snakeWords(text).split("_");
}

function isVerb(word: string): boolean {
  return EDITS.test(word) || FILLER.test(word);
}

/** A field that only says which object is meant does not count. */
function takenBy(
  context: SpecContext,
  { candidate, bodies, bindings }: ResourceMapping,
  operation: SpecOperation,
): Set<string> {
  const { reader } = context;
  const fields =
    operation === candidate.update
      ? fieldsOf(reader, bodies.update.request.schema)
      : new Map([
          ...fieldsInBody(context, operation, "body"),
          ...fieldsOf(reader, itemsOf(reader, operation.body?.schema)),
          // A batch may have its changes beside the keys that it applies them to.
          ...fieldsOf(reader, fieldsOf(reader, operation.body?.schema).get("data")),
        ]);
  const taken = new Set(
    [
      ...[...fields].filter(([, one]) => !reader.flatten(one).readOnly).map(([wire]) => wire),
      ...operation.parameters.filter((one) => one.in === "query").map(({ name }) => name),
    ].flatMap((wire) => [wire, attributeName(wire).replace(EDITED, "")].map(stemOf)),
  );
  for (const binding of bindings.byUse.values())
    if (binding.kind === "field") taken.delete(stemOf(String(binding.path[0])));
  return taken;
}

/** Below the item, a path with the field's name or its verb changes it, or adds and removes its elements. */
function namedAfter(
  { operations }: SpecContext,
  { candidate }: ResourceMapping,
  wire: string,
  isList: boolean,
): SpecOperation | undefined {
  const { item, update, delete: remove } = candidate;
  const name = snakeWords(wire);
  const items = new Set([item, update?.template, remove?.template].filter((one) => !!one));
  const below = [...items].flatMap((one) => operations.below(one));
  return below.find(({ words, operation }) => {
    const { method, template } = operation;
    if (method === "GET" || method === "DELETE" || operation === remove) return false;
    const all = wordsOf(words);
    if (VERBS.some(([verb, field]) => verb.test(all.at(-1) ?? "") && field.test(name))) return true;
    const named = all.filter((word) => !EDITS.test(word) && !EDITS_FIELD.test(word));
    // In `relationships/owner`, the field is the first of two segments.
    const stems = [named.join("_"), words.replace(/\/.*|^[^/]*$/, "")].filter(Boolean).map(stemOf);
    if (!stems.includes(stemOf(wire))) return false;
    const addsOne =
      method === "POST" && named.length === all.length && singular(words) !== all.join("_");
    if (!addsOne) return true;
    const removes = [template.segments, [...template.segments, ...ONE_MORE]].some((path) =>
      operations.at("DELETE", path, template.variant),
    );
    return removes && remove && (isList || words.includes("/"));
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
