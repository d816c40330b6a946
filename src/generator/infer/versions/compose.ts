import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unknownKind } from "../../diagnostics/version-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import type { InferredResource } from "../inferred-provider.js";
import { buildResource } from "../resources/build-resource.js";
import type { Ready } from "../resources/candidates.js";
import type { Context } from "../resources/context.js";
import { operationsOf } from "../resources/draft.js";
import type { Plan } from "../resources/plan.js";
import { child } from "../schema/index.js";
import { refusal } from "./annotation.js";
import { leftOutKind, type PlannedChild } from "./child.js";
import { activation, activationName, flatChild, isIgnored } from "./flat.js";
import { nestedParent } from "./nested.js";
import { shareOverrides } from "./overrides.js";
import { scopeParameters } from "./parameters.js";
import type { VersionedParent } from "./parent.js";
import { withSoftDelete } from "./soft-delete.js";
import { inferScope, type Scope } from "./versions-model.js";

/** The planned resources at and below a parent's path. */
export interface Members {
  readonly parent: Plan;
  readonly children: readonly PlannedChild[];
  /** Kinds that the spec has, but that are left out. */
  readonly absentKinds: readonly string[];
  readonly unversioned: readonly Plan[];
}

/** The resources that a parent and all below it become. */
export function compose(context: Context, parent: VersionedParent, members: Members): Ready[] {
  const shared = shareOverrides(context, members.parent, inOrder(context, parent, members));
  const built = buildResource(context, shared.parent);
  const parameters = scopeParameters(parent, built.sources);
  if ("kind" in parameters) throw refusal(context, parent, parameters.reason, parameters.remedy);
  const scope = inferScope(context, parent, parameters);
  const { versions } = scope;
  const { diagnostics } = built;
  const resource = withSoftDelete(context, shared.parent, built.resource);
  const { draft } = shared.parent;
  const { name } = resource;

  const unversioned = members.unversioned.map((plan) =>
    ready(plan, () => {
      const own = buildResource(context, plan);
      return { ...own, resource: asUnversioned(own.resource, scope, name), drafts: [plan.draft] };
    }),
  );
  if (parent.layout === "nested") {
    const whole = ready(shared.parent, () => {
      const made = nestedParent(context, scope, resource, shared.children, shared.kinds);
      const drafts = [draft, ...made.drafts];
      return { ...made, diagnostics: [...diagnostics, ...made.diagnostics], drafts };
    });
    const ofChildren = shared.children.flatMap(({ plan }) => operationsOf(plan.draft));
    return [{ ...whole, operations: [...whole.operations, ...ofChildren] }, ...unversioned];
  }

  const ignored = shared.children.filter(({ kind }) => isIgnored(context, shared.kinds.get(kind)));
  const children = shared.children
    .filter((planned) => !ignored.includes(planned))
    .map((planned, rank) => ({
      ...ready(planned.plan, () => ({
        ...flatChild(context, scope, resource, planned, rank),
        drafts: [planned.plan.draft],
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
      return { resource: activation(scope, resource, names), diagnostics: [], drafts: [] };
    },
  };
  const itself = ready(shared.parent, () => ({
    resource: { ...resource, versioning: { role: "parent", versions } },
    diagnostics,
    drafts: [draft],
    reasons: new Map(ignored.flatMap((planned) => leftOutKind(planned, "x-terraform says so"))),
  }));
  return [itself, ...children, activates, ...unversioned];
}

function ready(plan: Plan, build: Ready["build"]): Ready {
  const { draft } = plan;
  return { kind: "ready", name: draft.name, plan, operations: operationsOf(draft), build };
}

/** It can share the parent's lock only if it names the parent as the children do. */
function asUnversioned(
  resource: InferredResource,
  { versions }: Scope,
  parent: string,
): InferredResource {
  const namesParent = Object.keys(versions.parameters).every((parameter) =>
    resource.attributes.some(({ name, mode }) => name === parameter && mode === "required"),
  );
  if (!namesParent) return resource;
  return { ...resource, versioning: { role: "unversioned", versions, parent } };
}

/** First the kinds in `order`, then the rest by name, each after those that hold it. */
function inOrder(
  { reader }: Context,
  { name: parent, options: { order = [] }, ref }: VersionedParent,
  { children, absentKinds }: Members,
): PlannedChild[] {
  const kinds = children.map(({ kind }) => kind);
  const problems = order.flatMap((kind, at) => {
    if (kinds.includes(kind) || absentKinds.includes(kind)) return [];
    const place = placeAt(reader, child(ref, "order", String(at)).pointer);
    return [unknownKind({ parent, kind, nearest: nearestWord(kind, kinds) }, place)];
  });
  if (problems.length > 0) throw new DiagnosticError(problems);
  const rank = ({ kind }: PlannedChild): number =>
    order.includes(kind) ? order.indexOf(kind) : order.length;
  const depth = ({ plan }: PlannedChild): number =>
    plan.draft.item.segments.filter(
      ({ parameters }, at, all) => parameters.length > 0 && at < all.length - 1,
    ).length;
  return children.toSorted(
    (a, b) => rank(a) - rank(b) || depth(a) - depth(b) || (a.kind < b.kind ? -1 : 1),
  );
}
