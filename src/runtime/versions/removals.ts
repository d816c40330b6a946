import type { HttpRemote } from "../remote/http-remote.js";
import { formatImportId, parseImportId } from "../lifecycle/import-id.js";
import type { Call } from "../base/errors.js";
import { textsIn } from "../values/parts.js";
import type { ObjectValue } from "../values/value.js";
import { childInVersion, componentsOf, type Family } from "./components.js";
import { Counterparts } from "./counterpart.js";
import { compareVersions, type VersionHistory, type Version } from "./history.js";
import { keysOf } from "./references.js";
import { formatName, parseName, parseRevision, type ChildName, type Revision } from "./revision.js";

/** An activation's components at its last apply, and now. */
export interface Revisions {
  readonly before: readonly string[];
  readonly now: readonly string[];
}

interface LocatedChild {
  readonly address: ObjectValue;
  readonly rank: number;
  readonly isDeletable: boolean;
  readonly in: (version: string) => HttpRemote;
}

async function locate({ parent, context }: Family, child: ChildName): Promise<LocatedChild> {
  const definition = await context.definition(child.resource);
  const { attributes, operations, versioning } = definition;
  const inVersion = (version: string): HttpRemote => childInVersion(definition, parent, version);
  return {
    address: parseImportId(attributes, inVersion("").address, child.importId),
    rank: versioning?.role === "child" ? versioning.rank : 0,
    isDeletable: operations.delete !== undefined,
    in: inVersion,
  };
}

/** A component under the id that it has in a version, or undefined if it is not there. */
async function nameIn(
  family: Family,
  revision: Revision,
  version: string,
  call: Call,
): Promise<ChildName | undefined> {
  const child = await locate(family, revision);
  const counterparts = new Counterparts(
    await family.context.definition(revision.resource),
    family.parent,
  );
  const written =
    counterparts.canMove && (await child.in(revision.version).read(child.address, call));
  const at = written
    ? await counterparts.find({ ...written, ...child.address }, revision, version, call)
    : child.address;
  const remote = child.in(version);
  if (!at || !(await remote.read(at, call))) return undefined;
  return { resource: revision.resource, importId: formatImportId(remote.address, at) ?? "" };
}

function parseAll(texts: readonly string[]): Revision[] {
  return texts.flatMap((text) => parseRevision(text) ?? []);
}

/** Whether another child in a version holds this one's key. */
export async function isReferenced(
  family: Family,
  child: ChildName,
  version: string,
  call: Call,
): Promise<boolean> {
  const { address } = await locate(family, child);
  const keys = keysOf(address, Object.keys(address), family.activation.versions);
  return (await componentsOf(family, version, call)).some(
    (other) =>
      formatName(other) !== formatName(child) &&
      textsIn(other.values).some((text) => keys.includes(text)),
  );
}

interface FormerComponent extends ChildName {
  readonly revision: Revision;
}

/** The children that were components, no longer are, and still exist in a version. */
export async function formerComponentsIn(
  family: Family,
  version: string,
  { before, now }: Revisions,
  call: Call,
): Promise<FormerComponent[]> {
  const kept = new Set(parseAll(now).map(formatName));
  const rewritten = parseAll(now.filter((text) => !before.includes(text)));
  const checks = parseAll(before)
    .filter(
      (one) => !kept.has(formatName(one)) && family.activation.children.includes(one.resource),
    )
    .map(async (revision) => {
      const child = await locate(family, revision);
      // A child that the API cannot delete is forgotten, and has warned of that itself.
      const name = child.isDeletable && (await nameIn(family, revision, version, call));
      if (!name || kept.has(formatName(name))) return [];
      for (const other of rewritten.filter(
        (one) => one.resource === name.resource && one.version !== version,
      )) {
        if ((await nameIn(family, other, version, call))?.importId === name.importId) return [];
      }
      return [{ ...name, revision }];
    });
  return (await Promise.all(checks)).flat();
}

/**
 * Whether a failed run deleted a former component, in a draft that could not be adopted. Without
 * this sign it may only have been left out of the components, and must stay.
 */
async function wasDeletedInAbandonedDraft(
  family: Family,
  revision: Revision,
  drafts: readonly Version[],
  call: Call,
): Promise<boolean> {
  for (const { number, marker } of drafts) {
    if (compareVersions(number, revision.version) <= 0) continue;
    const name = await nameIn(family, revision, number, call);
    if (!name) return true;
    if (marker?.draft === number && marker.postponed?.includes(formatName(name))) return true;
  }
  return false;
}

/** Before an activation, deletes the children that have left the state but not yet the draft. */
export async function finishRemovals(
  family: Family,
  history: VersionHistory,
  revisions: Revisions,
  call: Call,
): Promise<void> {
  const { draft } = family.parent;
  const pending = draft.pending(history);
  const kept = new Set(parseAll(revisions.now).map(formatName));
  const owed = (pending?.postponed ?? [])
    .filter((name) => !kept.has(name))
    .flatMap((name) => parseName(name) ?? []);

  const target = pending?.draft ?? history.source;
  const lost = history.drafts.filter(({ number }) => number !== target);
  if (target !== undefined && lost.length > 0) {
    for (const { revision } of await formerComponentsIn(family, target, revisions, call)) {
      if (!(await wasDeletedInAbandonedDraft(family, revision, lost, call))) continue;
      const name = await nameIn(family, revision, (await draft.forWriting(call)).number, call);
      if (name) owed.push(name);
    }
  }

  const children = await Promise.all(owed.map((name) => locate(family, name)));
  for (const child of children.sort((a, b) => b.rank - a.rank)) {
    await child.in((await draft.forWriting(call)).number).delete(child.address, call);
  }
}
