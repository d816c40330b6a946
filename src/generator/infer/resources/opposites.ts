import type { Method } from "../../../definition/operation.js";
import { ONE_MORE } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, child, entries, rootRef, type SchemaRef } from "../schema/index.js";
import type { WriteCall } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { fieldsOf, itemsOf } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import { singular, snakeWords } from "./resource-name.js";
import { hasSameType, needsMore } from "./sub-operations.js";
import { needsNoBody } from "./value-in-url.js";

// Two operations below an item that undo each other: they turn a switch, or add and remove elements.

export interface Pair extends WriteCall {
  readonly opposite: WriteCall;
}

/** The first verb makes a field of the first name true, and a field of the second name false. */
const SWITCHES: readonly (readonly [on: string, off: string, RegExp, RegExp?])[] = [
  ["enable", "disable", /^enabled?$/, /^disabled?$/],
  ["activate", "deactivate", /^activ(e|ated)$/, /^(inactive|deactivated)$/],
  ["pause", "resume", /^paused$/],
  ["pause", "unpause", /^paused$/],
  ["suspend", "resume", /^suspended$/],
  ["suspend", "unsuspend", /^suspended$/],
  ["lock", "unlock", /^locked$/],
  ["archive", "unarchive", /^archived$/],
];
const SAYS_ADDS = /(^|_)(add|append|attach|assign|grant|associate|link)s?(_|$)/;
const SAYS_REPLACES = /(^|_)(sets?|(replac|overwrit|overrid)(e|es|ed|ing))(_|$)/;

export function findPair(
  context: SpecContext,
  mapping: ResourceMapping,
  wire: string,
  schema: SchemaRef,
): Pair | undefined {
  const { reader } = context;
  const shown = mapping.object.read.get(wire);
  if (!shown || !hasSameType(reader, schema, shown)) return undefined;
  if (reader.flatten(schema).type === "boolean") return switchPair(context, mapping, wire);
  const [element, shownElement] = [schema, shown].map((one) => itemsOf(reader, one));
  if (!element || !shownElement || !hasSameType(reader, element, shownElement)) return undefined;
  const isPlain = ["string", "integer"].includes(reader.flatten(element).type ?? "");
  return isPlain ? listPair(context, mapping, wire, element) : undefined;
}

function isUsable({ reader }: SpecContext, mapping: ResourceMapping, one: SpecOperation): boolean {
  const { create, update, delete: remove } = mapping.candidate;
  const isBroken = one.deprecated || one.dangling.length > 0 || one.unwritableBody !== undefined;
  return !isBroken && ![create, update, remove].includes(one) && !needsMore(reader, mapping, one);
}

function switchPair(
  context: SpecContext,
  mapping: ResourceMapping,
  wire: string,
): Pair | undefined {
  const name = attributeName(wire).replace(/^is_/, "");
  const below = context.operations
    .below(mapping.candidate.item)
    .filter(({ operation }) => needsNoBody(context.reader, operation))
    .filter(({ operation }) => isUsable(context, mapping, operation));
  const at = (paths: readonly string[], methods: readonly Method[]): SpecOperation | undefined =>
    below.find(
      ({ operation, words }) =>
        methods.includes(operation.method) &&
        paths.includes(snakeWords(words).replace(/^actions?_/, "")),
    )?.operation;
  const by = (...paths: string[]): SpecOperation | undefined => at(paths, ["POST", "PUT", "PATCH"]);
  const andDelete = (path: string): (SpecOperation | undefined)[] => [
    at([path], ["PUT", "POST"]),
    at([path], ["DELETE"]),
  ];
  // `backups/enable` turns `backups_enabled` on.
  const subject = name.replace(/^enabled?_|_enabled?$/, "");
  const pairs = [
    ...SWITCHES.flatMap(([on, off, same, inverse]) => {
      const found = [[by(on), by(off)], andDelete(on)];
      if (inverse?.test(name)) return found.map((pair) => pair.reverse());
      return same.test(name) ? found : [];
    }),
    ["enable", "disable"].map((verb) => by(`${verb}_${subject}`, `${subject}_${verb}`)),
    [at([name, `is_${name}`], ["PUT"]), at([name, `is_${name}`], ["DELETE"])],
  ];
  const [operation, opposite] = pairs.find((pair) => pair.every(Boolean)) ?? [];
  return operation && opposite && { operation, opposite: { operation: opposite } };
}

function listPair(
  context: SpecContext,
  mapping: ResourceMapping,
  wire: string,
  element: SchemaRef,
): Pair | undefined {
  const { reader, operations } = context;
  const { item } = mapping.candidate;
  const one = singular(attributeName(wire));
  const stem = singular(attributeName(wire).replace(/_(ids|names)$/, ""));
  const isNamed = ({ words }: { words: string }): boolean => singular(snakeWords(words)) === stem;
  const whole = operations.below(item).filter(isNamed);
  const single = operations.belowWithValue(item).filter(isNamed);
  if ([...whole, ...single].some(({ operation }) => servesResource(context, operation)))
    return undefined;

  // A list of names cannot be edited by ids, nor a list of ids by names.
  const holdsIds = one.endsWith("_id") || reader.flatten(element).type === "integer";
  const isElement = (name: string): boolean => {
    const given = singular(attributeName(name).replace(/s$/, (s) => (/ids$/i.test(name) ? "" : s)));
    const kind = holdsIds ? "id" : "name";
    const isAlike = [one, stem, "value", kind, `${stem}_${kind}`, stem + kind].includes(given);
    return isAlike && (holdsIds || !soundsLikeId(name));
  };
  const inBody = whole.flatMap(({ operation }): WriteCall[] => {
    const body = operation.body?.schema;
    if (!body) return [];
    const fields = [...fieldsOf(reader, body)];
    const [field, schema] = fields.find(([name]) => isElement(name)) ?? ([false, body] as const);
    if ([...reader.flatten(body).required].some((name) => name !== field)) return [];
    const items = itemsOf(reader, schema);
    if (!hasSameType(reader, items ?? schema, element)) return [];
    return [{ operation, field, ...(!items && { each: true }) }];
  });
  const inUrl = single
    .filter(({ operation, parameter }) => isElement(parameter) && needsNoBody(reader, operation))
    .map(({ operation, parameter }): WriteCall => ({ operation, parameter }));
  const calls = [...inBody, ...inUrl].filter((call) => isUsable(context, mapping, call.operation));
  const add = calls.find(adds);
  const opposite = calls.findLast(({ operation }) => operation.method === "DELETE");
  return add && opposite && { ...add, opposite };
}

/** A POST of a list may replace the whole, and would then drop the elements that it is not sent. */
function adds({ operation, parameter, each }: WriteCall): boolean {
  const { method, description = "", details = "", operationId = "" } = operation;
  if (parameter !== undefined) return method === "POST" || method === "PUT";
  const said = snakeWords(`${description} ${details} ${operationId}`);
  return method === "POST" && !SAYS_REPLACES.test(said) && (each ?? SAYS_ADDS.test(said));
}

/** The elements are objects if each has a path and a GET shows it, or if an author says so. */
function servesResource({ operations, reader }: SpecContext, operation: SpecOperation): boolean {
  const { method, template } = operation;
  const isSingle = template.segments.at(-1)?.parameters.length === 1;
  const hasItems = (["DELETE", "PUT", "PATCH"] as const).some((each) =>
    operations.at(each, [...template.segments, ...ONE_MORE]),
  );
  if (method === "GET") return isSingle || hasItems;
  return entries(child(rootRef(reader.spec.document), "x-terraform", "resources"))
    .flatMap(([, entry]) => [child(entry, "create"), child(entry, "create", "operation")])
    .some(({ node }) => typeof node === "string" && operations.named(node) === operation);
}
