import { DiagnosticError, isError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { resourceLeftOut } from "../../diagnostics/resource-codes.js";
import { unmanagedChild } from "../../diagnostics/version-codes.js";
import { EDITION } from "../edition.js";
import { attempt, placeAt } from "../errors.js";
import { shapeOf, type Segment } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { operationsOf } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import { findFamilies, type PathFamily } from "../resources/families.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { pathName, resourceName } from "../resources/resource-name.js";
import { selectResources, type MappingOutcome } from "../resources/select.js";
import { selectableOf, type Selectable, type LeftOut } from "../resources/selectable.js";
import { unusedOperations } from "../resources/unused-operations.js";
import type { SchemaRef } from "../schema/index.js";
import {
  isBelow,
  pathOf,
  readAnnotations,
  refusal,
  startsWith,
  type ResourceEntries,
} from "./annotation.js";
import { kindAt, type MappedChild } from "./child.js";
import { compose } from "./compose.js";
import { activationName } from "./flat.js";
import { isInVersion, managesVersions, resolveParent, type VersionedParent } from "./parent.js";

/** Every resource that the spec could give is found, with each `x-versioned-parent` applied. */
export function findSelectables(
  context: SpecContext,
  stated: ResourceEntries,
  ref: SchemaRef,
): Selectable[] {
  const parents = readAnnotations(context, stated)
    .map((annotation) => resolveParent(context, annotation))
    // The innermost takes its resources first.
    .sort((a, b) => b.item.length - a.item.length);
  let rest = selectResources(context, stated, ref, withKindNames(parents, findFamilies(context)));
  const selectables: Selectable[] = [];
  for (const parent of parents) {
    if (
      parents.some(
        (other) => !(other === parent && other.carriers) && startsWith(parent.item, other.version),
      )
    ) {
      const problem = "it lies in a version of another parent";
      throw refusal(context, parent, problem, "On a child's path, write the parent's name.");
    }
    const own = new Set(rest.filter((outcome) => belongsTo(parent, outcome)));
    rest = rest.filter((outcome) => !own.has(outcome));
    // A faulty entry in `x-terraform` may be why the parent or its children are missing.
    const causes = rest.flatMap((one) => (one.kind === "left-out" ? one.diagnostics : []));
    const resources = attempt(
      () => resourcesOf(context, parent, [...own], stated[parent.name] === false),
      (problems) => {
        throw new DiagnosticError([...causes.filter(isError), ...problems]);
      },
    );
    selectables.push(...resources);
    const rival = [...own, ...rest].find(({ name }) => name === activationName(parent.name));
    if (parent.layout === "flat" && rival?.kind === "mapped") {
      const problem = `another resource is named "${rival.name}"`;
      const remedy = `Rename it in x-terraform: resources: { NAME: { read: ${rival.mapping.candidate.read.source} } }.`;
      throw refusal(context, parent, problem, remedy);
    }
  }
  return [...rest.map((outcome) => selectableOf(context, outcome)), ...selectables];
}

/** Each child is named after its parent and kind, and the versions themselves are dropped. */
function withKindNames(
  parents: readonly VersionedParent[],
  all: readonly PathFamily[],
): PathFamily[] {
  const shapes = new Set(all.map(({ read }) => shapeOf(read.template.segments)));
  // Without the suffix, a child's path leads to the live version.
  const hasTwin = (
    { item, version, hasSuffix }: VersionedParent,
    { template }: SpecOperation,
  ): boolean =>
    hasSuffix &&
    isBelow(template.segments, item) &&
    shapes.has(shapeOf([...version, ...template.segments.slice(item.length)]));
  const isVersions = (parent: VersionedParent, { read, creators }: PathFamily): boolean =>
    [read, creators[0]?.operation].some((one) => one && managesVersions(parent, one));
  const families = all.filter(
    (family) => !parents.some((one) => isVersions(one, family) || hasTwin(one, family.read)),
  );
  const names = new Set(families.filter(({ creators }) => creators.length > 0).map((f) => f.name));
  return families.map((family) => {
    const parent = parents.find(({ version }) => isBelow(family.item.segments, version));
    if (!parent) return family;
    const name = `${parent.name}_${kindAt(parent, family.item)}`;
    // A nested kind is no resource, so it leaves the name to one that is.
    return parent.layout === "nested" && names.has(name) ? family : { ...family, name };
  });
}

function isWanted(parent: VersionedParent, { template }: SpecOperation): boolean {
  return parent.options.kinds?.includes(kindAt(parent, template)) ?? true;
}

function operationsIn(outcome: MappingOutcome): readonly SpecOperation[] {
  return outcome.kind === "mapped" ? operationsOf(outcome.mapping.candidate) : outcome.operations;
}

function belongsTo({ item, version, name }: VersionedParent, outcome: MappingOutcome): boolean {
  const isWithin = ({ template }: SpecOperation): boolean =>
    [item, version].some((path) => startsWith(template.segments, path));
  return outcome.name === name || operationsIn(outcome).some(isWithin);
}

function resourcesOf(
  context: SpecContext,
  parent: VersionedParent,
  outcomes: readonly MappingOutcome[],
  isDeclined: boolean,
): Selectable[] {
  const inVersion = (operation: SpecOperation): boolean => isInVersion(context, parent, operation);
  const isAt = (path: readonly Segment[]): boolean => shapeOf(path) === shapeOf(parent.item);
  const mappings = outcomes.flatMap((outcome) =>
    outcome.kind === "mapped" ? [outcome.mapping] : [],
  );
  const outside = mappings.filter(
    ({ candidate }) => !parent.carriers || !inVersion(candidate.read),
  );
  const itself =
    outside.find(({ candidate }) => candidate.name === parent.name) ??
    outside.find(({ candidate }) => isAt(candidate.item.segments));
  const others = mappings.filter((mapping) => mapping !== itself);
  const unversioned = others.filter(({ candidate }) => !operationsOf(candidate).some(inVersion));
  const versioned = others.filter((mapping) => !unversioned.includes(mapping));
  const failed = outcomes.filter((outcome) => outcome.kind === "left-out");

  if (!itself && isDeclined) {
    const reason = `x-terraform leaves out "${parent.name}"`;
    return [
      ...failed,
      ...versioned.map((mapping) =>
        leftOut(mapping.candidate.name, operationsOf(mapping.candidate), reason, []),
      ),
      ...unversioned.map((mapping) =>
        selectableOf(context, { kind: "mapped", name: mapping.candidate.name, mapping }),
      ),
    ];
  }
  if (!itself && !parent.carriers) {
    const remedy = "Put it on the item path of a resource; inspect says why this is none.";
    const { diagnostics } = refusal(context, parent, "no resource is at that path", remedy);
    const causes = failed.filter(({ name }) => name === parent.name).flatMap((f) => f.diagnostics);
    throw new DiagnosticError([...causes, ...diagnostics]);
  }

  const isChild = ({ candidate }: ResourceMapping): boolean =>
    isBelow(candidate.item.segments, parent.version) && operationsOf(candidate).every(inVersion);
  const children = versioned.filter(isChild).map((mapping) => plannedChild(parent, mapping));
  if (parent.carriers && children.length === 0) {
    const problem = `no resource below it takes ${parent.carriers.join(" or ")} in all of its requests`;
    const remedy =
      "Under in, name each parameter and field by which a request says which draft it means.";
    const { diagnostics } = refusal(context, parent, problem, remedy, "version", "in");
    const causes = failed.filter(({ operations }) => operations.some(inVersion));
    throw new DiagnosticError([...causes.flatMap((one) => one.diagnostics), ...diagnostics]);
  }
  const strays = versioned
    .filter((mapping) => !isChild(mapping))
    .map((mapping) => stray(context, mapping));
  const absent = [...failed, ...strays].filter(({ operations }) => operations.some(inVersion));
  const absentKinds = absent.flatMap(({ operations }) =>
    operations.filter(inVersion).map(({ template }) => kindAt(parent, template)),
  );
  // What goes wrong with a nested kind is shown whenever its parent is, unless `kinds` omits it.
  const shown = (outcome: LeftOut): LeftOut =>
    parent.layout === "nested" &&
    absent.includes(outcome) &&
    outcome.operations.some((one) => isWanted(parent, one))
      ? { ...outcome, name: parent.name }
      : outcome;
  return [
    ...[...failed, ...strays].map(shown),
    ...leftovers(context, parent, outcomes),
    ...compose(context, parent, { parent: itself, children, absentKinds, unversioned }),
  ];
}

/** An entry in `x-terraform` that renames a child renames its kind. */
function plannedChild(parent: VersionedParent, mapping: ResourceMapping): MappedChild {
  const { name, item } = mapping.candidate;
  if ([pathName(item), resourceName(item, EDITION)].includes(name))
    return { kind: kindAt(parent, item), mapping };
  const prefix = `${parent.name}_`;
  return { kind: name.startsWith(prefix) ? name.slice(prefix.length) : name, mapping };
}

function leftOut(
  name: string,
  operations: readonly SpecOperation[],
  reason: string,
  diagnostics: readonly Diagnostic[],
): LeftOut {
  return { kind: "left-out", name, operations, reason, diagnostics };
}

/** A draft cannot hold what is written in a version and read outside it, or the other way round. */
function stray({ reader }: SpecContext, { candidate }: ResourceMapping): LeftOut {
  const { name, read } = candidate;
  const reason = "not all of its operations lie below the path of a version";
  const remedy = "Give operations that do in x-terraform, or leave it out there.";
  const warning = resourceLeftOut({ name, reason, remedy }, placeAt(reader, read.pointer));
  return leftOut(name, operationsOf(candidate), `"${name}" is left out: ${reason}`, [warning]);
}

/** A leftover is a write to versions, or to things in them, that makes no resource. */
function leftovers(
  context: SpecContext,
  parent: VersionedParent,
  outcomes: readonly MappingOutcome[],
): LeftOut[] {
  const { operations, reader } = context;
  const claimed = outcomes.flatMap(operationsIn);
  const claimedPaths = new Set(claimed.map(({ template }) => shapeOf(template.segments)));
  const known = new Map(
    unusedOperations(context, [], new Map()).map((u) => [u.operation, u.reason]),
  );
  return operations.all.flatMap((operation) => {
    const { template, source, method, pointer } = operation;
    if (method === "GET" || claimedPaths.has(shapeOf(template.segments))) return [];
    if (managesVersions(parent, operation)) {
      return [leftOut(parent.name, [operation], "x-versioned-parent manages the versions", [])];
    }
    const isRead = operations.at("GET", template.segments, template.variant) !== undefined;
    if (!isRead || !isBelow(template.segments, parent.version)) return [];
    const reason = known.get(source) ?? "";
    const note = unmanagedChild({ path: pathOf(operation), reason }, placeAt(reader, pointer));
    return [leftOut(parent.name, [operation], reason, isWanted(parent, operation) ? [note] : [])];
  });
}
