import { sourceOf } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { type Block, operationsIn } from "../../definition/visit.js";
import { groupBy } from "../util/group-by.js";
import { compareRecords } from "./compare-records.js";
import { movesBetween } from "./moves.js";
import { recordProvider } from "./record-provider.js";
import {
  type BlockRecord,
  describeChange,
  type RecordedUpgrade,
  type SchemaChange,
} from "./record.js";

export interface EditionChanges {
  /** Each line says what happens to a block or an attribute. */
  readonly changes: readonly string[];
  /** The keys are the resources' new names. */
  readonly upgrades: ReadonlyMap<string, RecordedUpgrade>;
}

const OF_STATE = new Set(["gone", "type", "import-id"]);

/** Both providers come from one spec, by two editions of the rules. */
export function editionChanges(
  old: ProviderDefinition,
  now: ProviderDefinition,
  name: string,
): EditionChanges {
  const short = (block: BlockRecord): string => block.name.slice(name.length + 1);
  const [before, after] = [recordProvider(old, name), recordProvider(now, name)];
  const labels = new Set(after.blocks.map(({ kind, name }) => `${kind} ${name}`));
  const byOrigin = groupBy(after.blocks, (block) => originsOf(now, block.kind, short(block)));
  const renames: string[] = [];
  const formerNames = new Map<BlockRecord, string>();
  const blocks = before.blocks.map((block) => {
    const heirs = originsOf(old, block.kind, short(block)).flatMap(
      (one) => byOrigin.get(one) ?? [],
    );
    const heir = heirs.find((one) => one.name === block.name) ?? heirs[0];
    if (!heir || heir.name === block.name) return block;
    const isTaken = labels.has(`${block.kind} ${block.name}`) ? ", and its name another's" : "";
    renames.push(`${block.kind} ${block.name} is now ${heir.name}${isTaken}`);
    const renamed = { ...block, name: heir.name };
    formerNames.set(renamed, short(block));
    return renamed;
  });

  const found = groupBy(
    compareRecords({ blocks }, after, () => false),
    ({ block }) => [block],
  );
  const upgrades = new Map<string, RecordedUpgrade>();
  const lines = blocks.flatMap((block) => {
    const label = `${block.kind} ${block.name}`;
    const changes = found.get(label) ?? [];
    const formerName = formerNames.get(block);
    const [from, to] = [
      own(old.resources, formerName ?? short(block)),
      own(now.resources, short(block)),
    ];
    if (block.kind !== "resource" || !from || !to) return changes.map(describeChange);
    const moves = movesBetween(from, to);
    const moved = Object.entries(moves.moved ?? {});
    if (
      formerName ??
      (Object.keys(moves).length > 0 || changes.some(({ kind }) => OF_STATE.has(kind)))
    ) {
      const version = (block.facts.version ?? 0) + 1;
      upgrades.set(short(block), { version, ...(formerName && { formerName }), ...moves });
    }
    return [
      ...moved.map(([today, former]) => `${label}: ${former} is now ${today}`),
      ...changes.filter((one) => !moved.some((move) => explains(move, one))).map(describeChange),
    ];
  });
  return { changes: [...renames, ...lines], upgrades };
}

function explains([today, former]: [string, string], { kind, attribute }: SchemaChange): boolean {
  if (kind === "required") return attribute === today;
  return kind === "gone" && `${former}.`.startsWith(`${attribute ?? ""}.`);
}

/** Under any name, a block is known by its kind and its request. */
function originsOf(
  provider: ProviderDefinition,
  kind: BlockRecord["kind"],
  name: string,
): string[] {
  if (kind === "provider") return [];
  const { resources, dataSources, ephemeralResources, actions } = provider;
  const all = {
    resource: resources,
    list: resources,
    data: dataSources,
    ephemeral: ephemeralResources,
    action: actions,
  };
  const block = own<Block>(all[kind], name);
  if (!block) return [];
  const [request] = "operations" in block ? [] : operationsIn(block);
  if (request) return [`${kind} ${sourceOf(request)}`];
  const resource = own(
    resources,
    String(own(block, "resource") ?? own(block, "activates") ?? name),
  );
  if (!resource) return [];
  return [`${kind} of ${resource.versioning?.role ?? ""} ${sourceOf(resource.operations.read)}`];
}
