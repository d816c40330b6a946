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
import type { Generated } from "../resources/candidates.js";
import { type Context, gap, type Gap } from "../resources/context.js";
import type { Draft } from "../resources/draft.js";
import { withOmitted } from "../resources/update-body.js";
import { attributeName, RESERVED_NAMES, type SchemaRef } from "../schema/index.js";
import { isBelow } from "./annotation.js";
import { added, addressOf, joined, versionNumbers } from "./attributes.js";
import { buildChild, type Child, leftOutKind, type PlannedChild } from "./child.js";
import { kindAttribute, kindSettings } from "./kind-attribute.js";
import type { Scope } from "./versions-model.js";

/** A parent with an attribute for each kind. `planned` is in the order of writing. */
export function nestedParent(
  context: Context,
  scope: Scope,
  parent: InferredResource,
  planned: readonly PlannedChild[],
  settings: ReadonlyMap<string, SchemaRef>,
): Required<Generated> {
  const status = [
    added("activate", "optional", { kind: "bool" }, "False leaves a validated draft for review."),
    ...versionNumbers(scope, "The draft that `activate = false` left, if any."),
  ];
  const address = addressOf(parent.operations.read, parent.attributes);
  const taken = new Set(["id", ...address, ...status.map(({ name }) => name)]);
  const children = planned.map((each) => buildChild(context, scope, each, scope.parameters));

  const kinds = new Map<string, Kind>();
  const attributes: InferredAttribute[] = [];
  const diagnostics: Diagnostic[] = [];
  const drafts: Draft[] = [];
  const guesses = [...parent.guesses];
  const reasons: [SpecOperation, string][] = [];
  for (const child of children) {
    const { kind, plan, resource, list, summarised, unlisted } = child;
    const stated = kindSettings(context, settings.get(kind));
    const name = stated.name ?? (RESERVED_NAMES.has(kind) ? `${kind}_value` : attributeName(kind));
    const place = placeAt(context.reader, plan.draft.read.pointer);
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
    drafts.push(plan.draft);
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
  return { resource, diagnostics, drafts, reasons: new Map(reasons) };
}

function obstacleOf(child: Child, all: readonly Child[], isTaken: boolean): Gap | undefined {
  if (isTaken) {
    const remedy = `Rename the kind in the parent's attributes: ${child.kind}: { name: NAME }.`;
    return gap("the parent needs that name for another attribute", remedy);
  }
  const { segments } = child.plan.draft.item;
  const holder = all.find(
    ({ plan, keys, resource }) =>
      isBelow(segments, plan.draft.item.segments) &&
      keys.some((key) => attributeAt(resource.attributes, key)?.mode === "computed"),
  );
  if (!holder) return undefined;
  return gap(
    `it needs the id that the server gives a ${holder.kind}, and a resource cannot refer to itself`,
    `Use layout: flat, or leave it out in the parent's attributes: ${child.kind}: { ignore: true }.`,
  );
}

/** Moves a child's guess to where its parent holds the kind. */
function ofKind(name: string, { about, text }: Guess): Guess {
  const place =
    about[0] === "attributes" ? ["attributes", name] : ["versioning", "kinds", name, ...about];
  return { about: place, text: `${name}: ${text}` };
}
