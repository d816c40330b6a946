import { DiagnosticError, type Diagnostic } from "../../diagnostics/diagnostic.js";
import { resourceLeftOut } from "../../diagnostics/resource-codes.js";
import { unmanagedChild } from "../../diagnostics/version-codes.js";
import { placeAt } from "../errors.js";
import { shapeOf, type Segment } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { candidateOf, type Candidate, type LeftOut } from "../resources/candidates.js";
import type { Context } from "../resources/context.js";
import { operationsOf } from "../resources/draft.js";
import { findFamilies, type Family } from "../resources/families.js";
import type { RootOptions } from "../resources/options.js";
import type { Plan } from "../resources/plan.js";
import { resourceName } from "../resources/resource-name.js";
import { selectResources, type Outcome } from "../resources/select.js";
import { unusedOperations } from "../resources/unused-operations.js";
import type { SchemaRef } from "../schema/index.js";
import { isBelow, pathOf, readAnnotations, refusal, startsWith } from "./annotation.js";
import { kindAt, type PlannedChild } from "./child.js";
import { compose } from "./compose.js";
import { activationName } from "./flat.js";
import { managesVersions, resolveParent, type VersionedParent } from "./parent.js";

type Entries = NonNullable<RootOptions["resources"]>;

/** Every resource that the spec could give, with each `x-versioned-parent` applied. */
export function findCandidates(context: Context, stated: Entries, ref: SchemaRef): Candidate[] {
  const parents = readAnnotations(context, stated)
    .map((annotation) => resolveParent(context, annotation))
    // The innermost takes its resources first.
    .sort((a, b) => b.item.length - a.item.length);
  let rest = selectResources(context, stated, ref, withKindNames(parents, findFamilies(context)));
  const candidates: Candidate[] = [];
  for (const parent of parents) {
    if (parents.some(({ version }) => startsWith(parent.item, version))) {
      const problem = "it lies in a version of another parent";
      throw refusal(context, parent, problem, "On a child's path, write the parent's name.");
    }
    const own = new Set(rest.filter((outcome) => belongsTo(parent, outcome)));
    rest = rest.filter((outcome) => !own.has(outcome));
    candidates.push(...resourcesOf(context, parent, [...own], stated[parent.name] === false));
    const rival = [...own, ...rest].find(({ name }) => name === activationName(parent.name));
    if (parent.layout === "flat" && rival?.kind === "planned") {
      const problem = `another resource is named "${rival.name}"`;
      const remedy = `Rename it in x-terraform: resources: { NAME: { read: ${rival.plan.draft.read.source} } }.`;
      throw refusal(context, parent, problem, remedy);
    }
  }
  return [...rest.map((outcome) => candidateOf(context, outcome)), ...candidates];
}

/** Names each child after its parent and kind, and drops the versions themselves. */
function withKindNames(parents: readonly VersionedParent[], all: readonly Family[]): Family[] {
  const families = all.filter(
    ({ read }) => !parents.some((parent) => managesVersions(parent, read)),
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

function operationsIn(outcome: Outcome): readonly SpecOperation[] {
  return outcome.kind === "planned" ? operationsOf(outcome.plan.draft) : outcome.operations;
}

function belongsTo({ item, name }: VersionedParent, outcome: Outcome): boolean {
  const isWithin = ({ template }: SpecOperation): boolean => startsWith(template.segments, item);
  return outcome.name === name || operationsIn(outcome).some(isWithin);
}

function resourcesOf(
  context: Context,
  parent: VersionedParent,
  outcomes: readonly Outcome[],
  isDeclined: boolean,
): Candidate[] {
  const inVersion = ({ template }: SpecOperation): boolean =>
    startsWith(template.segments, parent.version);
  const isAt = (path: readonly Segment[]): boolean => shapeOf(path) === shapeOf(parent.item);
  const plans = outcomes.flatMap((outcome) => (outcome.kind === "planned" ? [outcome.plan] : []));
  const itself =
    plans.find(({ draft }) => draft.name === parent.name) ??
    plans.find(({ draft }) => isAt(draft.item.segments));
  const others = plans.filter((plan) => plan !== itself);
  const unversioned = others.filter(({ draft }) => !operationsOf(draft).some(inVersion));
  const versioned = others.filter((plan) => !unversioned.includes(plan));
  const failed = outcomes.filter((outcome) => outcome.kind === "left-out");

  if (!itself && isDeclined) {
    const reason = `x-terraform leaves out "${parent.name}"`;
    return [
      ...failed,
      ...versioned.map((plan) => leftOut(plan.draft.name, operationsOf(plan.draft), reason, [])),
      ...unversioned.map((plan) =>
        candidateOf(context, { kind: "planned", name: plan.draft.name, plan }),
      ),
    ];
  }
  if (!itself) {
    const remedy = "Put it on the item path of a resource; inspect says why this is none.";
    const { diagnostics } = refusal(context, parent, "no resource is at that path", remedy);
    const causes = failed.filter(({ name }) => name === parent.name).flatMap((f) => f.diagnostics);
    throw new DiagnosticError([...causes, ...diagnostics]);
  }

  const isChild = ({ draft }: Plan): boolean =>
    isBelow(draft.item.segments, parent.version) && operationsOf(draft).every(inVersion);
  const children = versioned.filter(isChild).map((plan) => plannedChild(parent, plan));
  const strays = versioned.filter((plan) => !isChild(plan)).map((plan) => stray(context, plan));
  const absent = [...failed, ...strays].filter(({ operations }) => operations.some(inVersion));
  const absentKinds = absent.flatMap(({ operations }) =>
    operations.filter(inVersion).map(({ template }) => kindAt(parent, template)),
  );
  // What goes wrong with a nested kind is shown whenever its parent is.
  const shown = (outcome: LeftOut): LeftOut =>
    parent.layout === "nested" && absent.includes(outcome)
      ? { ...outcome, name: parent.name }
      : outcome;
  return [
    ...[...failed, ...strays].map(shown),
    ...leftovers(context, parent, outcomes),
    ...compose(context, parent, { parent: itself, children, absentKinds, unversioned }),
  ];
}

/** An entry in `x-terraform` that renames a child renames its kind. */
function plannedChild(parent: VersionedParent, plan: Plan): PlannedChild {
  const { name, item } = plan.draft;
  if (name === resourceName(item)) return { kind: kindAt(parent, item), plan };
  const prefix = `${parent.name}_`;
  return { kind: name.startsWith(prefix) ? name.slice(prefix.length) : name, plan };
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
function stray({ reader }: Context, { draft }: Plan): LeftOut {
  const { name, read } = draft;
  const reason = "not all of its operations lie below the path of a version";
  const remedy = "Give operations that do in x-terraform, or leave it out there.";
  const warning = resourceLeftOut({ name, reason, remedy }, placeAt(reader, read.pointer));
  return leftOut(name, operationsOf(draft), `"${name}" is left out: ${reason}`, [warning]);
}

/** The writes to versions, and to things in them, that make no resource. */
function leftovers(
  context: Context,
  parent: VersionedParent,
  outcomes: readonly Outcome[],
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
    return [leftOut(parent.name, [operation], reason, [note])];
  });
}
