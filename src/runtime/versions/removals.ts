import { addressOf } from "../../definition/address.js";
import type { Call } from "../base/errors.js";
import { formatImportId, parseImportId } from "../lifecycle/import-id.js";
import type { VersionRecord } from "../lifecycle/private-state.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue, type Value } from "../values/value.js";
import { childrenOf, type Family, flatKind, nameOf } from "./components.js";
import { Counterparts } from "./counterpart.js";
import { compareVersions, type VersionHistory } from "./history.js";
import { childAttributes, readChild, type TypedKind } from "./kinds.js";
import { ALL_MISSING } from "./marker.js";
import { type ChildName, formatName, parseName, parseRevision, type Revision } from "./revision.js";

/** An activation's components at its last apply and now, with what its refresh has recorded. */
export interface Revisions extends Pick<VersionRecord, "doomed" | "staying"> {
  readonly before: readonly string[];
  readonly now: readonly string[];
}

export function revisionsOf(
  prior: ObjectValue | undefined,
  components: Value,
  { unlisted = [], ...record }: VersionRecord = {},
): Revisions {
  const before = [...textsIn(member(prior, "components")), ...unlisted];
  return { ...record, before, now: textsIn(components) };
}

/** A child is found as one version holds it. */
export interface FoundChild {
  readonly kind: TypedKind;
  readonly child: ObjectValue;
  readonly revision: Revision;
}

/** Only revisions of this parent's children count. `components` may also hold another's, or any text. */
export function parseAll({ activation, state }: Family, texts: readonly string[]): Revision[] {
  const names = Object.keys(state);
  const prefix = names.length > 0 ? `${formatImportId(names, state) ?? ""}/` : "";
  const revisions = texts.flatMap((text) => parseRevision(text) ?? []);
  return revisions.filter(
    ({ resource, importId }) =>
      activation.children.includes(resource) && `${importId}/`.startsWith(prefix),
  );
}

export function addressIn(kind: TypedKind, { importId }: ChildName): ObjectValue {
  const attributes = childAttributes(kind);
  return parseImportId(attributes, addressOf(attributes, kind.operations.read), importId);
}

/** The child comes with the id that it has in the version, or is undefined if it is not there. */
export async function findIn(
  { context, parent, state }: Omit<Family, "activation">,
  revision: Revision,
  version: string,
  call: Call,
): Promise<FoundChild | undefined> {
  const definition = await context.definition(revision.resource);
  const kind = flatKind(revision.resource, definition, state);
  const read = (at: ObjectValue, number: string): Promise<ObjectValue | null> =>
    readChild(kind, parent.api.clientAt(number), at, call);
  const address = addressIn(kind, revision);
  const counterparts = new Counterparts(definition, parent);
  const written = counterparts.canMove && (await read(address, revision.version));
  const at = written ? await counterparts.find(written, revision, version, call) : address;
  const child = at && (await read(at, version));
  return child ? { kind, child, revision } : undefined;
}

/** Of these children, those that a version holds, that can be deleted and that are no components. */
async function unlistedIn(
  family: Family,
  candidates: readonly Revision[],
  version: string,
  { before, now }: Revisions,
  call: Call,
): Promise<FoundChild[]> {
  const kept = new Set(parseAll(family, now).map(formatName));
  const rewritten = parseAll(
    family,
    now.filter((text) => !before.includes(text)),
  );
  const checks = candidates
    .filter((one) => !kept.has(formatName(one)))
    .map(async (revision) => {
      const found = await findIn(family, revision, version, call);
      // A child that the API cannot delete is forgotten, and has warned of that itself.
      if (!found?.kind.operations.delete) return [];
      const name = formatName(nameOf(found.kind, found.child));
      if (kept.has(name) || family.parent.draft.written.has(name)) return [];
      const moved = rewritten.filter(
        (one) => one.resource === revision.resource && one.version !== version,
      );
      for (const other of moved) {
        const same = await findIn(family, other, version, call);
        if (same && formatName(nameOf(same.kind, same.child)) === name) return [];
      }
      return [found];
    });
  const found = (await Promise.all(checks)).flat();
  return [...new Map(found.map((one) => [formatName(nameOf(one.kind, one.child)), one])).values()];
}

/** Former components have left `components`, and still exist in the version. */
export function formerComponentsIn(
  family: Family,
  version: string,
  revisions: Revisions,
  call: Call,
): Promise<FoundChild[]> {
  return unlistedIn(family, parseAll(family, revisions.before), version, revisions, call);
}

/**
 * The activation must delete the children in a version that the engine has deleted or is about to.
 * Without such a sign a former component may only have been left out of the components, or
 * forgotten, and must stay.
 */
export async function owedDeletions(
  family: Family,
  {
    history,
    version,
    revisions,
  }: { history: VersionHistory; version: string; revisions: Revisions },
  planned: readonly Revision[],
  call: Call,
): Promise<FoundChild[]> {
  const { postponed } = family.parent.draft;
  const inVersion = (names: readonly string[] = [], number: string): Revision[] =>
    parseAll(
      family,
      names.filter(parseName).map((name) => `${name}@${number}`),
    );
  const owed = [...inVersion(postponed, version), ...planned];
  for (const { number, marker } of history.unfinished) {
    owed.push(...inVersion(marker?.postponed, number));
    if (!marker?.postponed?.includes(ALL_MISSING)) continue;
    for (const { kind, child } of await childrenOf(family, marker.source, call)) {
      const revision = { ...nameOf(kind, child), version: marker.source };
      if (!(await findIn(family, revision, number, call))) owed.push(revision);
    }
  }

  const drafts = history.drafts.filter(({ number }) => history.isAbandoned(number));
  const former =
    drafts.length > 0 ? await formerComponentsIn(family, version, revisions, call) : [];
  for (const { revision } of former) {
    let isDeleted = false;
    for (const { number } of drafts.filter(
      (one) => compareVersions(one.number, revision.version) > 0,
    ))
      isDeleted ||= !(await findIn(family, revision, number, call));
    if (isDeleted) owed.push(revision);
  }
  return unlistedIn(family, owed, version, revisions, call);
}
