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
import { child, type SchemaRef } from "../schema/index.js";
import { refusal } from "./annotation.js";
import { leftOutKind, type MappedChild } from "./child.js";
import { activation, activationName, flatChild, isIgnored } from "./flat.js";
import { whyIgnored } from "./kind-attribute.js";
import { implicitParent, nestedParent } from "./nested.js";
import { shareOverrides } from "./overrides.js";
import { globalSource, versionParameters } from "./parameters.js";
import { inferParentContext, type ParentContext } from "./parent-context.js";
import type { VersionedParent } from "./parent.js";
import { withSoftDelete } from "./soft-delete.js";

export interface Members {
  /** The mapping is missing where the API has no object for the parent. */
  readonly parent: ResourceMapping | undefined;
  readonly children: readonly MappedChild[];
  /** The spec has these kinds, but they are left out. */
  readonly absentKinds: readonly string[];
  readonly unversioned: readonly ResourceMapping[];
}

export function compose(context: SpecContext, parent: VersionedParent, members: Members): Ready[] {
  const ordered = inOrder(context, parent, members);
  const shared = members.parent
    ? shareOverrides(context, members.parent, ordered)
    : { parent: undefined, children: ordered, kinds: new Map<string, SchemaRef>() };
  const built = shared.parent && buildResource(context, shared.parent);
  const parameters = versionParameters(parent, ({ position, name: wire }, name) =>
    built
      ? [...built.sources].find(([use]) => use.position === position)?.[1]
      : (globalSource(context, wire) ?? name),
  );
  if ("kind" in parameters) throw refusal(context, parent, parameters.reason, parameters.remedy);
  const scope = inferParentContext(context, parent, parameters, shared.children);
  const { versions } = scope;
  const diagnostics = built?.diagnostics ?? [];
  const resource =
    shared.parent && built
      ? withSoftDelete(context, shared.parent, built.resource)
      : implicitParent(scope);
  const candidates = shared.parent ? [shared.parent.candidate] : [];
  const { name } = resource;
  const ofParent = (build: Ready["build"]): Ready =>
    shared.parent
      ? ready(shared.parent, build)
      : { kind: "ready", name, operations: [], isStated: true, build };
  const isUnwanted = ({ kind }: MappedChild): boolean =>
    parent.options.kinds?.includes(kind) === false;
  const unwanted = shared.children
    .filter(isUnwanted)
    .flatMap((one) => leftOutKind(one, "kinds does not name it"));
  const wanted = shared.children.filter((one) => !isUnwanted(one));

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
    const whole = ofParent(() => {
      const made = nestedParent(
        context,
        scope,
        { resource, implicit: !built },
        wanted,
        shared.kinds,
      );
      return {
        resource: made.resource,
        diagnostics: [...diagnostics, ...made.diagnostics],
        candidates: [...candidates, ...made.candidates],
        reasons: new Map([...unwanted, ...made.reasons]),
      };
    });
    const ofChildren = shared.children.flatMap(({ mapping }) => operationsOf(mapping.candidate));
    return [{ ...whole, operations: [...whole.operations, ...ofChildren] }, ...unversioned];
  }

  const ignored = wanted.filter(({ kind }) => isIgnored(context, shared.kinds.get(kind)));
  const children = wanted
    .filter((planned) => !ignored.includes(planned))
    .map((planned, rank) => ({
      ...ready(planned.mapping, (kept) => ({
        ...flatChild(context, scope, resource, planned, { rank, kept }),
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
  const itself = ofParent(() => ({
    resource: { ...resource, versioning: { role: "parent", versions } },
    diagnostics,
    candidates,
    reasons: new Map([
      ...unwanted,
      ...ignored.flatMap((one) =>
        leftOutKind(one, whyIgnored(context, shared.kinds.get(one.kind))),
      ),
    ]),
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

/** A resource can share the parent's lock only if it names the parent as the children do. */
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
  { name: parent, options, ref }: VersionedParent,
  { children, absentKinds }: Members,
): MappedChild[] {
  const kinds = children.map(({ kind }) => kind);
  const { order = [], kinds: wanted = [], references = {} } = options;
  const named = [
    ...order.map((kind, at) => [kind, "order", String(at)]),
    ...wanted.map((kind, at) => [kind, "kinds", String(at)]),
    ...Object.entries(references).flatMap(([path, target]) =>
      [path.replace(/\..*/s, ""), target].map((kind) => [kind, "references", path]),
    ),
  ];
  const problems = named.flatMap(([kind = "", ...keys]) => {
    if (kinds.includes(kind) || absentKinds.includes(kind)) return [];
    const place = placeAt(reader, child(ref, ...keys).pointer);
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
