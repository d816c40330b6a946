import type { Guess } from "../../../definition/explanations.js";
import type { Kind } from "../../../definition/versioning.js";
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
import { kindAttribute, kindSettings } from "./kind-attribute.js";
import type { ParentContext } from "./parent-context.js";

export function nestedParent(
  context: SpecContext,
  scope: ParentContext,
  parent: InferredResource,
  planned: readonly MappedChild[],
  settings: ReadonlyMap<string, SchemaRef>,
): Required<GeneratedResource> {
  const status = [
    added("activate", "optional", { kind: "bool" }, "False leaves a validated draft for review."),
    ...versionNumbers(scope, "The draft that `activate = false` left, if any."),
  ];
  const address = keysOfRead(parent.operations.read, parent.attributes);
  const taken = new Set(["id", ...address, ...status.map(({ name }) => name)]);
  const children = planned.map((each) => buildChild(context, scope, each, scope.parameters));

  const kinds = new Map<string, Kind>();
  const attributes: InferredAttribute[] = [];
  const diagnostics: Diagnostic[] = [];
  const candidates: ResourceCandidate[] = [];
  const guesses = [...parent.guesses];
  const reasons: [SpecOperation, string][] = [];
  for (const child of children) {
    const { kind, mapping, resource, list, summarised, unlisted } = child;
    const stated = kindSettings(context, settings.get(kind));
    const name = stated.name ?? (RESERVED_NAMES.has(kind) ? `${kind}_value` : attributeName(kind));
    const place = placeAt(context.reader, mapping.candidate.read.pointer);
    const obstacle = obstacleOf(child, children, taken.has(name) || RESERVED_NAMES.has(name));
    if (stated.ignore) {
      reasons.push(...leftOutKind(child, "x-terraform says so"));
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
      ...(summarised && { summarised }),
      operations: resource.operations,
    });
    candidates.push(mapping.candidate);
    guesses.push(...resource.guesses.map((guess) => ofKind(name, guess)));
    diagnostics.push(...child.diagnostics);
    if (unlisted !== undefined) diagnostics.push(unlistedKind({ kind, reason: unlisted }, place));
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
  const follows = ["activate", ...sorted.map(({ name }) => name)];
  const ours = status.map((one) =>
    one.mode === "computed" ? withOptions(one, { stable: true, follows }) : one,
  );
  const dropped = parent.attributes.filter((one) => !fields.includes(one));
  const resource: InferredResource = {
    ...withOmitted(parent, dropped.map(specNameOf)),
    attributes: joined(fields, [...ours, ...sorted]),
    guesses,
    versioning: { role: "nested", versions: scope.versions, kinds: Object.fromEntries(kinds) },
  };
  return { resource, diagnostics, candidates, reasons: new Map(reasons) };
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

/** This moves a child's guess to where its parent holds the kind. */
function ofKind(name: string, { about, text }: Guess): Guess {
  const place =
    about[0] === "attributes" ? ["attributes", name] : ["versioning", "kinds", name, ...about];
  return { about: place, text: `${name}: ${text}` };
}
