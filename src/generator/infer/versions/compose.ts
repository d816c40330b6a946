import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unknownKind } from "../../diagnostics/version-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import type { InferredResource } from "../inferred-provider.js";
import { buildResource } from "../resources/build-resource.js";
import { operationsOf } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import type { ResourceMapping } from "../resources/mapping.js";
import type { Ready } from "../resources/selectable.js";
import { child } from "../schema/index.js";
import { refusal } from "./annotation.js";
import { leftOutKind, type MappedChild } from "./child.js";
import { activation, activationName, flatChild, isIgnored } from "./flat.js";
import { nestedParent } from "./nested.js";
import { shareOverrides } from "./overrides.js";
import { versionParameters } from "./parameters.js";
import { inferParentContext, type ParentContext } from "./parent-context.js";
import type { VersionedParent } from "./parent.js";
import { withSoftDelete } from "./soft-delete.js";

export interface Members {
  readonly parent: ResourceMapping;
  readonly children: readonly MappedChild[];
  /** These are kinds that the spec has, but that are left out. */
  readonly absentKinds: readonly string[];
  readonly unversioned: readonly ResourceMapping[];
}

export function compose(context: SpecContext, parent: VersionedParent, members: Members): Ready[] {
  const shared = shareOverrides(context, members.parent, inOrder(context, parent, members));
  const built = buildResource(context, shared.parent);
  const parameters = versionParameters(parent, built.sources);
  if ("kind" in parameters) throw refusal(context, parent, parameters.reason, parameters.remedy);
  const scope = inferParentContext(context, parent, parameters);
  const { versions } = scope;
  const { diagnostics } = built;
  const resource = withSoftDelete(context, shared.parent, built.resource);
  const { candidate } = shared.parent;
  const { name } = resource;

  const unversioned = members.unversioned.map((mapping) =>
    ready(mapping, () => {
      const own = buildResource(context, mapping);
      return {
        ...own,
        resource: asUnversioned(own.resource, scope, name),
        candidates: [mapping.candidate],
      };
    }),
  );
  if (parent.layout === "nested") {
    const whole = ready(shared.parent, () => {
      const made = nestedParent(context, scope, resource, shared.children, shared.kinds);
      const candidates = [candidate, ...made.candidates];
      return { ...made, diagnostics: [...diagnostics, ...made.diagnostics], candidates };
    });
    const ofChildren = shared.children.flatMap(({ mapping }) => operationsOf(mapping.candidate));
    return [{ ...whole, operations: [...whole.operations, ...ofChildren] }, ...unversioned];
  }

  const ignored = shared.children.filter(({ kind }) => isIgnored(context, shared.kinds.get(kind)));
  const children = shared.children
    .filter((planned) => !ignored.includes(planned))
    .map((planned, rank) => ({
      ...ready(planned.mapping, () => ({
        ...flatChild(context, scope, resource, planned, rank),
        candidates: [planned.mapping.candidate],
      })),
      needs: [name, activationName(name)],
      partOf: name,
    }));
  const activates: Ready = {
    kind: "ready",
    name: activationName(name),
    operations: [],
    needs: [name],
    partOf: name,
    build: (kept) => {
      const names = children.map((each) => each.name).filter((each) => kept.has(each));
      return { resource: activation(scope, resource, names), diagnostics: [], candidates: [] };
    },
  };
  const itself = ready(shared.parent, () => ({
    resource: { ...resource, versioning: { role: "parent", versions } },
    diagnostics,
    candidates: [candidate],
    reasons: new Map(ignored.flatMap((planned) => leftOutKind(planned, "x-terraform says so"))),
  }));
  return [itself, ...children, activates, ...unversioned];
}

function ready(mapping: ResourceMapping, build: Ready["build"]): Ready {
  const { candidate } = mapping;
  return {
    kind: "ready",
    name: candidate.name,
    mapping,
    operations: operationsOf(candidate),
    build,
  };
}

/** It can share the parent's lock only if it names the parent as the children do. */
function asUnversioned(
  resource: InferredResource,
  { versions }: ParentContext,
  parent: string,
): InferredResource {
  const namesParent = Object.keys(versions.parameters).every((parameter) =>
    resource.attributes.some(({ name, mode }) => name === parameter && mode === "required"),
  );
  if (!namesParent) return resource;
  return { ...resource, versioning: { role: "unversioned", versions, parent } };
}

/** The kinds in `order` come first, then the rest by name, each after those that hold it. */
function inOrder(
  { reader }: SpecContext,
  { name: parent, options: { order = [] }, ref }: VersionedParent,
  { children, absentKinds }: Members,
): MappedChild[] {
  const kinds = children.map(({ kind }) => kind);
  const problems = order.flatMap((kind, at) => {
    if (kinds.includes(kind) || absentKinds.includes(kind)) return [];
    const place = placeAt(reader, child(ref, "order", String(at)).pointer);
    return [unknownKind({ parent, kind, nearest: nearestWord(kind, kinds) }, place)];
  });
  if (problems.length > 0) throw new DiagnosticError(problems);
  const rank = ({ kind }: MappedChild): number =>
    order.includes(kind) ? order.indexOf(kind) : order.length;
  const depth = ({ mapping }: MappedChild): number =>
    mapping.candidate.item.segments.filter(
      ({ parameters }, at, all) => parameters.length > 0 && at < all.length - 1,
    ).length;
  return children.toSorted(
    (a, b) => rank(a) - rank(b) || depth(a) - depth(b) || (a.kind < b.kind ? -1 : 1),
  );
}
