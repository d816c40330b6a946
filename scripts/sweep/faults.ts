import { placeholdersIn } from "../../src/definition/address.js";
import { isWritable, nestedAttributes } from "../../src/definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../src/definition/attribute.js";
import type { Operation } from "../../src/definition/operation.js";
import type { ResourceDefinition } from "../../src/definition/provider.js";
import { operationsByRole } from "../../src/definition/visit.js";
import type { InspectResult } from "../../src/generator/inspect.js";

export const FAULT_KINDS = [
  "crash",
  "time-out",
  "input never sent",
  "secret not sensitive",
  "replacement beside an update",
  "numbered name",
] as const;

export interface Fault {
  readonly kind: (typeof FAULT_KINDS)[number];
  readonly where: string;
}

// This list is the sweep's own, so that it does not share the blind spots of inference.
const SECRET =
  /(^|_)(password|passphrase|secret|token|credentials?|(api|private|secret|access)_?key)$/;
const NO_SECRET = /(page|next|continuation|pagination|sync|idempotency)_token$/;

function allAttributes(attributes: Attributes, prefix = ""): [string, Attribute][] {
  return Object.entries(attributes).flatMap(([name, attribute]): [string, Attribute][] => [
    [prefix + name, attribute],
    // What lies in a sensitive attribute is hidden with it.
    ...(attribute.sensitive
      ? []
      : allAttributes(nestedAttributes(attribute.type), `${prefix}${name}.`)),
  ]);
}

function parametersOf({ path, query, headers, fieldsFrom, find }: Operation): unknown[] {
  return [
    ...placeholdersIn(path),
    ...Object.values({ ...query, ...headers, ...fieldsFrom, ...find }),
  ];
}

function isNeverSent(
  { operations }: ResourceDefinition,
  name: string,
  attribute: Attribute,
): boolean {
  const { create, update, writes = {} } = operations;
  if (!isWritable(attribute) || (attribute.insteadOf ?? attribute.versionOf)) return false;
  if (name in writes) return false;
  if (operationsByRole(operations).some(([, one]) => parametersOf(one).includes(name)))
    return false;
  if (attribute.wire === false || attribute.sentOn === "never") return true;
  const carriers = attribute.sentOn === "update" ? [update] : [create ?? update];
  return carriers.every((one) => one === undefined || one.mediaType === false);
}

/** This gives the faults that a script can see in what was inferred from one spec. */
export function faultsIn({ provider, explanations }: InspectResult): Fault[] {
  const ofAttributes = Object.entries(provider.resources).flatMap(([resource, definition]) => {
    const at = (kind: Fault["kind"], found: [string, Attribute][]): Fault[] =>
      found.map(([name]) => ({ kind, where: `${resource}.${name}` }));
    const all = allAttributes(definition.attributes).filter(([, { mode }]) => mode !== "carried");
    const isPlainText = ({ type, sensitive }: Attribute): boolean =>
      type.kind === "string" && !type.enum && !sensitive;
    const isNumbered = (name: string, { wire }: Attribute): boolean =>
      /_[2-9]$/.test(name) && typeof wire === "string" && !/\d\W*$/.test(wire);
    return [
      ...at(
        "input never sent",
        Object.entries(definition.attributes).filter(([name, one]) =>
          isNeverSent(definition, name, one),
        ),
      ),
      ...at(
        "secret not sensitive",
        all.filter(
          ([name, one]) =>
            isPlainText(one) && SECRET.test(name.replace(/.*\./, "")) && !NO_SECRET.test(name),
        ),
      ),
      ...at(
        "numbered name",
        all.filter(([name, one]) => isNumbered(name, one)),
      ),
    ];
  });
  const ofDecisions = explanations.decisions.flatMap(({ kind, resource, text }): Fault[] => {
    if (kind === "name" && /_\d+$/.test(resource))
      return [{ kind: "numbered name", where: resource }];
    return kind === "replacement" && text.includes(" though ")
      ? [{ kind: "replacement beside an update", where: `${resource}: ${text}` }]
      : [];
  });
  return [...ofAttributes, ...ofDecisions];
}
