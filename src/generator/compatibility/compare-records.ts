import type { ProviderDefinition } from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { timeoutsBlock, timeoutsName } from "../../runtime/schemas.js";
import { type AttributeChange, compareAttributes, successorOf } from "./compare-attributes.js";
import { recordProvider } from "./record-provider.js";
import type { BlockRecord, ChangeKind, SchemaChange, SchemaRecord } from "./record.js";

/** The test holds if the author's hooks read that version of that resource type. */
export type HasUpgrade = (resource: string, version: number) => boolean;

const labelOf = ({ kind, name }: BlockRecord): string => `${kind} ${name}`;

/** An engine's schema does not say what replaces, which values are valid, or how to import. */
const UNTOLD: readonly ChangeKind[] = ["replaces", "stricter", "import-id"];

/** Additions that ask nothing of the users of `before` are left out. */
export function compareRecords(
  before: SchemaRecord,
  after: SchemaRecord,
  hasUpgrade: HasUpgrade,
): SchemaChange[] {
  const today = new Map(after.blocks.map((block) => [labelOf(block), block]));
  const byBlock = new Map<string, SchemaChange[]>();
  for (const old of before.blocks) {
    const block = labelOf(old);
    const now = today.get(block) ?? renamedBlock(old, after);
    if (!now) {
      const gone = { kind: "block-gone", block, what: "is gone", upgraded: false } as const;
      // A provider of another name has none of the old types.
      if (old.kind === "provider") return [{ ...gone, what: "is renamed, with all its types" }];
      byBlock.set(block, [gone]);
    } else if (old.kind === "resource") {
      byBlock.set(block, compareResource(old, now, hasUpgrade));
    } else {
      const ofResource = byBlock.get(`resource ${old.facts.of ?? ""}`) ?? [];
      const own = compareAttributes(old.attributes, now.attributes)
        .filter((change) => !ofResource.some((cause) => echoes(change, cause)))
        .map((change) => ({ ...change, block, upgraded: false }));
      byBlock.set(block, own);
    }
    if (now && now.name !== old.name) {
      const what = `is now ${now.name}${old.kind === "resource" ? ", with a moved block" : ""}`;
      byBlock.get(block)?.unshift({ kind: "renamed", block, what, upgraded: true });
    }
  }
  return [...byBlock.values()].flat();
}

/** A resource's `renamedFrom` also covers the blocks that have its name, such as its data source. */
function renamedBlock(
  { kind, name, facts }: BlockRecord,
  { blocks }: SchemaRecord,
): BlockRecord | undefined {
  const formerNames = [name, name.slice(name.indexOf("_") + 1)];
  const resource = blocks.find((each) =>
    each.facts.renamedFrom?.some((one) => formerNames.includes(one)),
  );
  if (kind === "resource") return resource;
  if (facts.of !== name) return undefined;
  return blocks.find((each) => each.kind === kind && each.name === resource?.name);
}

/** A data source shows its resource's attributes, at the top or in `items`, and their changes. */
function echoes({ kind, attribute }: AttributeChange, cause: SchemaChange): boolean {
  if (cause.kind === "renamed" && kind === "required" && cause.what === `is now ${attribute}`) {
    return true;
  }
  const isSame = [attribute, attribute.replace(/^items\./, "")].includes(cause.attribute ?? "");
  return isSame && (kind === cause.kind || (kind === "gone" && cause.kind !== "stricter"));
}

function compareResource(
  old: BlockRecord,
  now: BlockRecord,
  hasUpgrade: HasUpgrade,
): SchemaChange[] {
  const block = labelOf(old);
  const [from, to] = [old.facts.version ?? 0, now.facts.version ?? 0];
  const changes = compareAttributes(old.attributes, now.attributes).map((change) => {
    const { kind } = change;
    const isOfState = kind === "gone" || kind === "type";
    // Without a new version, the engines drop a former name before the provider sees it.
    const upgraded = to > from && (kind === "renamed" || (isOfState && hasUpgrade(now.name, from)));
    return { ...change, block, upgraded };
  });
  const whole = (kind: SchemaChange["kind"], what: string): SchemaChange[] => [
    { kind, block, what, upgraded: false },
  ];
  const [oldId = "any text", newId = "any text"] = [old.facts.import, now.facts.import];
  const renamedId = oldId.split("/").map((part) => successorOf(part, now.attributes) ?? part);
  return [
    ...(to < from ? whole("version-fell", `falls from version ${from} to ${to}`) : []),
    ...(renamedId.join("/") === newId
      ? []
      : whole("import-id", `was imported by ${oldId}, and is now by ${newId}`)),
    ...(old.facts.ids ?? [])
      .filter((format) => !now.facts.ids?.includes(format))
      .flatMap((format) => whole("import-id", `is no longer imported by ${format}`)),
    ...(old.facts.id === now.facts.id ? [] : whole("import-id", "has another format of id")),
    ...changes,
  ];
}

/** The baseline is another provider's schema, as an engine printed it. */
export function compareBaseline(
  baseline: SchemaRecord,
  provider: ProviderDefinition,
  name: string,
  hasUpgrade: HasUpgrade = () => false,
): SchemaChange[] {
  const resources = mapRecord(provider.resources, (one) => ({
    ...one,
    attributes: { ...one.attributes, [timeoutsName(one.attributes)]: timeoutsBlock() },
  }));
  const record = recordProvider({ ...provider, resources }, name);
  return compareRecords(baseline, record, hasUpgrade).filter(
    // No output can refer to a setting, so it may become sensitive.
    ({ kind, block }) =>
      !UNTOLD.includes(kind) && !(kind === "hidden" && block.startsWith("provider ")),
  );
}
