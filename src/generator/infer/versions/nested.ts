import type { Guess } from "../../../definition/explanations.js";
import { mapRecord } from "../../../definition/records.js";
import { type Kind, liveRead } from "../../../definition/versioning.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { resourceLeftOut } from "../../diagnostics/resource-codes.js";
import { unlistedKind } from "../../diagnostics/version-codes.js";
import { attributeAt, specNameOf, withOptions } from "../attribute-edits.js";
import { placeAt } from "../errors.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { ResourceCandidate } from "../resources/candidate.js";
import { type SpecContext, skip, type SkipReason } from "../resources/context.js";
import type { GeneratedResource } from "../resources/selectable.js";
import { withOmitted } from "../resources/update-body.js";
import { attributeName, RESERVED_NAMES, type SchemaRef } from "../schema/index.js";
import { isBelow } from "./annotation.js";
import { added, keysOfRead, joined, versionNumbers } from "./attributes.js";
import { buildChild, type Child, leftOutKind, type MappedChild } from "./child.js";
import { kindAttribute, kindSettings, whyIgnored } from "./kind-attribute.js";
import type { ParentContext } from "./parent-context.js";

export function nestedParent(
  context: SpecContext,
  scope: ParentContext,
  { resource: parent, implicit }: { resource: InferredResource; implicit: boolean },
  planned: readonly MappedChild[],
  settings: ReadonlyMap<string, SchemaRef>,
): Required<GeneratedResource> {
  const status = [
    added("activate", "optional", { kind: "bool" }, "False leaves a validated draft for review."),
    ...versionNumbers(scope, "The draft that `activate = false` left, if any."),
    ...environmentAttributes(scope),
  ];
  const address = implicit
    ? Object.values(scope.versions.parameters)
    : keysOfRead(parent.operations.read, parent.attributes);
  const taken = new Set(["id", ...address, ...status.map(({ name }) => name)]);
  const children = planned.map((each) => buildChild(context, scope, each, scope.parameters));

  const kinds = new Map<string, Kind>();
  const names = new Map<string, string>();
  const attributes: InferredAttribute[] = [];
  const diagnostics: Diagnostic[] = [];
  const candidates: ResourceCandidate[] = [];
  const guesses = [...parent.guesses];
  const reasons: [SpecOperation, string][] = [];
  for (const child of children) {
    const { kind, mapping, resource, list, holder, summarised } = child;
    const stated = kindSettings(context, settings.get(kind));
    const name = stated.name ?? (RESERVED_NAMES.has(kind) ? `${kind}_value` : attributeName(kind));
    const place = placeAt(context.reader, mapping.candidate.read.pointer);
    const inLive = scope.placeInLive?.(child);
    const obstacle =
      obstacleOf(child, children, taken.has(name) || RESERVED_NAMES.has(name)) ??
      (scope.placeInLive && !inLive ? notInLive(kind) : undefined);
    if (stated.ignore) {
      reasons.push(...leftOutKind(child, whyIgnored(context, stated.ref)));
      continue;
    }
    if (obstacle) {
      reasons.push(...leftOutKind(child, obstacle.reason));
      diagnostics.push(resourceLeftOut({ name: `${parent.name}.${kind}`, ...obstacle }, place));
      continue;
    }
    taken.add(name);
    attributes.push(kindAttribute(context, child, name, stated));
    kinds.set(name, {
      ...(list && { list }),
      ...(holder !== undefined && { holder }),
      ...(summarised && { summarised }),
      ...(inLive && { inLive }),
      references: child.references,
      operations: resource.operations,
    });
    names.set(kind, name);
    candidates.push(mapping.candidate);
    guesses.push(...resource.guesses.map((guess) => ofKind(name, guess)));
    diagnostics.push(...child.diagnostics);
  }

  const kept = children.filter(({ kind }) => names.has(kind));
  for (const child of kept) {
    const [{ kind, mapping }, reason] = [child, whyUnlisted(child, kept)];
    const name = names.get(kind) ?? "";
    const { holder, ...rest } = kinds.get(name) as Kind;
    if (reason === undefined) {
      if (holder !== undefined) kinds.set(name, { holder: names.get(holder), ...rest });
      continue;
    }
    const { list, summarised, ...unlisted } = rest;
    kinds.set(name, unlisted);
    const place = placeAt(context.reader, mapping.candidate.read.pointer);
    diagnostics.push(unlistedKind({ kind, reason }, place));
  }

  // The parent's own word on a version's number says what ours does.
  const fields = parent.attributes.filter(
    ({ name, mode, type }) =>
      !(
        mode === "computed" &&
        status.some((ours) => ours.name === name && ours.type.kind === type.kind)
      ),
  );
  const sorted = attributes.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const follows = [...status.filter(({ mode }) => mode !== "computed"), ...sorted].map(
    ({ name }) => name,
  );
  const named = mapRecord(
    Object.fromEntries(kinds),
    ({ references: byKind = {}, operations, ...kind }) => {
      const references = mapRecord(byKind, (target) => names.get(target));
      return { ...kind, ...(Object.keys(references).length > 0 && { references }), operations };
    },
  );
  const ours = status.map((one) =>
    one.mode === "computed" ? withOptions(one, { stable: true, follows }) : one,
  );
  const dropped = parent.attributes.filter((one) => !fields.includes(one));
  const resource: InferredResource = {
    ...withOmitted(parent, dropped.map(specNameOf)),
    attributes: joined(fields, [...ours, ...sorted]),
    guesses,
    versioning: {
      role: "nested",
      versions: scope.versions,
      ...(implicit && { implicit }),
      kinds: named,
    },
  };
  return { resource, diagnostics, candidates, reasons: new Map(reasons) };
}

/** The API has no object for an implicit parent, which has only what finds its children. */
export function implicitParent({ parent, versions }: ParentContext): InferredResource {
  const text = { kind: "string" } as const;
  const parameters = Object.values(versions.parameters).map((name) =>
    added(name, "required", text, "A parameter in the children's paths.", {
      forceNew: true,
      wire: false,
    }),
  );
  return {
    name: parent.name,
    description: `What lies below ${parent.version.map(({ text }) => `/${text}`).join("")}, changed as one version.`,
    attributes: [
      added("id", "computed", text, "The import id.", { importId: true, stable: true }),
      ...parameters,
    ],
    operations: { read: liveRead(versions), singleton: true },
    guesses: [],
  };
}

function environmentAttributes({ versions, numberType }: ParentContext): InferredAttribute[] {
  if (!versions.environments) return [];
  const names = Object.keys(versions.environments);
  const description = `Where the version goes live, by default \`${names.at(-1) ?? ""}\`. A change promotes the same version.`;
  return [
    added("environment", "optional", { kind: "string", enum: names }, description),
    added(
      "active_versions",
      "computed",
      { kind: "map", element: numberType },
      "The version that is live in each environment.",
    ),
  ];
}

function whyUnlisted({ unlisted, holder }: Child, kept: readonly Child[]): string | undefined {
  if (holder === undefined) return unlisted;
  const above = kept.find(({ kind }) => kind === holder);
  if (!above) return `they lie below the kind "${holder}", which is left out`;
  const isListed = (above.list ?? above.holder) && whyUnlisted(above, kept) === undefined;
  return isListed ? undefined : `they lie below the kind "${holder}", which is not listed`;
}

function notInLive(kind: string): SkipReason {
  const remedy = `Add a field named after ${kind} to that reply with an overlay, or leave the kind out.`;
  return skip("the reply to live does not hold its children", remedy);
}

function obstacleOf(child: Child, all: readonly Child[], isTaken: boolean): SkipReason | undefined {
  if (isTaken) {
    const remedy = `Rename the kind in the parent's attributes: ${child.kind}: { name: NAME }.`;
    return skip("the parent needs that name for another attribute", remedy);
  }
  const { segments } = child.mapping.candidate.item;
  const holder = all.find(
    ({ mapping, keys, resource }) =>
      isBelow(segments, mapping.candidate.item.segments) &&
      keys.some((key) => attributeAt(resource.attributes, key)?.mode === "computed"),
  );
  if (!holder) return undefined;
  return skip(
    `it needs the id that the server gives a ${holder.kind}, and a resource cannot refer to itself`,
    `Use layout: flat, or leave it out in the parent's attributes: ${child.kind}: { ignore: true }.`,
  );
}

/** A child's guess moves to where its parent holds the kind. */
function ofKind(name: string, { about, text }: Guess): Guess {
  const place =
    about[0] === "attributes" ? ["attributes", name] : ["versioning", "kinds", name, ...about];
  return { about: place, text: `${name}: ${text}` };
}
