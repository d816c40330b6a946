import type { ResourceModule } from "../modules.js";
import { formatImportId } from "../lifecycle/import-id.js";
import type { Change } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import { covers } from "../values/matching.js";
import { member, type ObjectValue } from "../values/value.js";
import { childInVersion, contentOf } from "./components.js";
import { Counterparts } from "./counterpart.js";
import type { Parent } from "./parents.js";
import { type ChildName, formatName } from "./revision.js";
import type { OpenDraft } from "./shared-draft.js";

/** A flat child about to be created. Its import id is empty where the server gives the key. */
interface NewChild {
  readonly definition: ResourceModule;
  readonly parent: Parent;
  readonly draft: OpenDraft;
  readonly child: ChildName;
  readonly typeName: string;
}

interface Orphan {
  /** The planned state, with the orphan's id. */
  readonly at: ObjectValue;
  readonly held: ObjectValue;
}

/** The child of this key in the draft, if it is the provider's own although no state knows it. */
async function findOrphan(
  { definition, parent, draft, child }: NewChild,
  state: ObjectValue,
  call: Call,
): Promise<Orphan | undefined> {
  if (!draft.isInherited && draft.postponed.length === 0) return undefined;
  const childrenIn = async (version: string): Promise<Orphan[]> => {
    const remote = childInVersion(definition, parent, version);
    const places = child.importId
      ? [state]
      : await new Counterparts(definition, parent).named(state, version, call);
    const reads = places.map(async (at) => ({ at, held: await remote.read(at, call) }));
    return (await Promise.all(reads)).filter((one): one is Orphan => one.held !== null);
  };
  const { address } = childInVersion(definition, parent, draft.number);
  const { lastLive } = draft.history;
  const content = ({ held }: Orphan): string => contentOf(definition.attributes, held);
  for (const drafted of await childrenIn(draft.number)) {
    const name = formatName({ ...child, importId: formatImportId(address, drafted.at) ?? "" });
    if (parent.draft.created.has(name)) continue;
    if (draft.postponed.includes(name)) return drafted;
    if (!draft.isInherited) continue;
    // One that the clone merely copied is somebody else's, and must be imported.
    const live = lastLive === undefined ? [] : await childrenIn(lastLive);
    if (!live.some((one) => content(one) === content(drafted))) return drafted;
  }
  return undefined;
}

/** Creates a child. One that a run left in the draft is kept if it can be: siblings may name it. */
export async function createOrTakeOver(
  newChild: NewChild,
  change: Change,
  call: Call,
): Promise<ObjectValue> {
  const { definition, parent, draft } = newChild;
  const { attributes, operations } = definition;
  const { planned, authored } = change;
  const remote = childInVersion(definition, parent, draft.number, newChild.typeName);
  const orphan = operations.create && (await findOrphan(newChild, planned, call));
  if (!orphan) return remote.create(change, call);

  const fits = Object.entries(attributes).every(([name, { type, forceNew, wire }]) => {
    const wanted = member(authored, name);
    if (!forceNew || wire === false || wanted === undefined) return true;
    return covers(type, wanted, member(orphan.held, name), undefined);
  });
  if (fits || !operations.delete) {
    const moved = new Counterparts(definition, parent).redirected(change, orphan.at);
    return remote.update(moved, orphan.at, call);
  }
  await remote.delete(orphan.at, call);
  return remote.create(change, call);
}
