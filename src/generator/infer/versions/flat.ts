import { mapRecord } from "../../../definition/records.js";
import { liveRead } from "../../../definition/versioning.js";
import { attributeAt } from "../attribute-edits.js";
import { placeAt, invalidKey } from "../errors.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import type { BuiltResource } from "../resources/build-resource.js";
import type { SpecContext } from "../resources/context.js";
import { child, type SchemaRef } from "../schema/index.js";
import { added, joined, versionNumbers } from "./attributes.js";
import { buildChild, type MappedChild } from "./child.js";
import { kindSettings } from "./kind-attribute.js";
import type { ParentContext } from "./parent-context.js";

const TEXT: InferredType = { kind: "string" };

export function activationName(parent: string): string {
  return `${parent}_activation`;
}

/** Of what the parent's `attributes` can say of a whole kind, a resource takes only `ignore`. */
export function isIgnored(context: SpecContext, entry: SchemaRef | undefined): boolean {
  const { ignore, ref, "x-terraform": inner, ...rest } = kindSettings(context, entry);
  const [key] = Object.keys(rest);
  if (key === undefined || !ref) return ignore === true;
  const problem = "in the flat layout a kind is a resource, with an entry of its own in resources";
  throw invalidKey(key, problem, placeAt(context.reader, child(ref, key).pointer));
}

function parentIds({ parameters }: ParentContext, parent: InferredResource): InferredAttribute[] {
  return parameters.flatMap(({ name, attribute }) => {
    if (attribute === undefined) return [];
    const type = attributeAt(parent.attributes, attribute)?.type ?? TEXT;
    const description = `The \`${attribute}\` of its ${parent.name}.`;
    return [added(name, "required", type, description, { forceNew: true, wire: false })];
  });
}

export function flatChild(
  context: SpecContext,
  scope: ParentContext,
  parent: InferredResource,
  planned: MappedChild,
  { rank, kept }: { rank: number; kept: ReadonlySet<string> },
): Pick<BuiltResource, "resource" | "diagnostics"> {
  const parameters = scope.parameters.map((each) =>
    each.attribute === undefined ? each : { ...each, source: each.name },
  );
  const built = buildChild(context, scope, planned, parameters);
  const { resource, list, holder, summarised, diagnostics } = built;
  const resourceOf = (kind: string): string =>
    scope.children.find((one) => one.kind === kind)?.mapping.candidate.name ?? kind;
  const references = mapRecord(built.references, (kind) =>
    kept.has(resourceOf(kind)) ? resourceOf(kind) : undefined,
  );
  const ids = parentIds(scope, parent);
  const description = `Changes with each write. List it in the components of ${activationName(parent.name)}.`;
  const all = joined(resource.attributes, [
    ...ids,
    added("revision", "computed", TEXT, description),
  ]);
  const { versions } = scope;
  return {
    resource: {
      ...resource,
      attributes: [...ids, ...all.filter((attribute) => !ids.includes(attribute))],
      versioning: {
        role: "child",
        versions,
        parent: parent.name,
        ...(list && { list }),
        ...(holder !== undefined && { holder: resourceOf(holder) }),
        ...(summarised && { summarised }),
        ...(Object.keys(references).length > 0 && { references }),
        rank,
      },
    },
    diagnostics,
  };
}

export function activation(
  scope: ParentContext,
  parent: InferredResource,
  children: readonly string[],
): InferredResource {
  const { versions } = scope;
  const identity = { keys: [], as: "list", extra: "drift" } as const;
  return {
    name: activationName(parent.name),
    description: `Puts the changes to the children of a ${parent.name} live, as one version.`,
    attributes: [
      added("id", "computed", TEXT, "The import id.", { importId: true }),
      ...parentIds(scope, parent),
      added(
        "components",
        "optional",
        { kind: "list", element: TEXT, identity },
        "The revision of every child, so that the activation follows each change to one.",
      ),
      ...versionNumbers(
        scope,
        "The last draft that a run left unfinished, if any. It never goes live.",
      ),
    ],
    operations: { create: versions.activate, read: liveRead(versions), update: versions.activate },
    guesses: [],
    versioning: { role: "activation", versions, parent: parent.name, children },
  };
}
