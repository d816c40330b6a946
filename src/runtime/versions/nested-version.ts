import type { Attributes } from "../../definition/attribute.js";
import type { Call, ProviderDiagnostic } from "../base/errors.js";
import type { Change } from "../lifecycle/remote.js";
import { member, type ObjectValue } from "../values/value.js";
import { basisAfter, changeSince, digestsOf, type RepeatedChange } from "./ahead.js";
import { lastingDifferences, readingOnce } from "./check.js";
import type { Difference, Meaning } from "./difference.js";
import { Draft } from "./draft.js";
import type { VersionHistory } from "./history.js";
import {
  childrenIn,
  type KindReader,
  kindValue,
  readerOf,
  showChild,
  type TypedKind,
  versionReader,
} from "./kinds.js";
import { ConfiguredKinds } from "./reconcile.js";
import type { VersionApi } from "./version-api.js";
import { versionNumbersIn } from "./version-attributes.js";

/** An apply of a nested parent needs this much for its versions. */
export interface NestedApply {
  readonly api: VersionApi;
  readonly attributes: Attributes;
  readonly kinds: readonly TypedKind[];
  readonly change: Change;
  readonly prior: ObjectValue | undefined;
  /** The parent was made just now, so all that it holds is the provider's. */
  readonly isNew: boolean;
}

export interface NestedResult {
  readonly history: VersionHistory;
  /** This draft is left for review. */
  readonly draft: string | undefined;
  readonly children: ObjectValue;
}

/** The result is undefined where the API has no environments. */
export function environmentIn(
  { versions }: VersionApi,
  state: ObjectValue | undefined,
): string | undefined {
  const stated = member(state, "environment");
  const names = Object.keys(versions.environments ?? {});
  return names.find((name) => name === stated) ?? names.at(-1);
}

/** The draft that `activate = false` left is in review for as long as it builds on what is live. */
export function draftInReview(
  api: VersionApi,
  history: VersionHistory,
  state: ObjectValue | undefined,
): string | undefined {
  const { active, draft } = versionNumbersIn(state);
  if (draft === undefined || history.live || member(state, "activate") !== false) return undefined;
  const isCurrent = history.activeIn(environmentIn(api, state)) === active;
  return isCurrent && history.isDraft(draft) ? draft : undefined;
}

/** The children are brought to the plan in at most one new version, which is then read. */
export async function writeVersion(apply: NestedApply, call: Call): Promise<NestedResult> {
  const { api, kinds, change, prior } = apply;
  const environment = environmentIn(api, change.planned);
  const activates = member(change.planned, "activate") !== false;
  const isWritten = ["activate", "environment", ...namesOf(kinds)].some((name) =>
    change.changed.has(name),
  );

  let history = await api.settledHistory(call);
  let inReview = draftInReview(api, history, prior);
  const footing: Footing = isWritten
    ? await footingFor(apply, history, inReview, call)
    : { source: inReview ?? history.activeIn(environment) ?? history.source };
  const { source, since } = footing;
  if (inReview !== source) inReview = undefined;
  const meant = since?.change ?? change;
  const managed = kinds.filter(({ name }) => meant.changed.has(name) || name in meant.authored);
  const configured = new ConfiguredKinds(managed, meant, [prior, since?.prior]);
  if (source !== undefined)
    await configured.read(footing.read ?? versionReader(api, history, source, call));
  if (!apply.isNew) configured.spareUnshown();

  const meaning: Meaning = {
    kinds,
    known: (kind) => configured.known(kind),
    unmet: (read) => configured.read(read).then(() => configured.differences()),
    source: footing.read,
  };
  const { highestLive } = change.versions ?? {};
  let ahead = change.versions?.ahead;
  const draft = new Draft(api);
  try {
    const edited = new Set(isWritten ? configured.edits().map(({ kind }) => kind) : []);
    const isLive = source !== undefined && source === history.activeIn(environment);
    const isKnown = source !== undefined && (source === inReview || isAnywhere(history, source));
    const lacksVersion = isWritten && !isKnown && (activates || !prior);
    if (edited.size > 0 || lacksVersion) {
      await draft.sweep({ kept: inReview, highestLive }, call);
      await draft.open(history, { source, environment }, call);
      await readClone(draft, configured, [...edited], call);
      await draft.edit(configured.edits(), call);
    } else if (isWritten && isKnown && !isLive && activates) {
      draft.resume(history, source, environment);
    }
    if (draft.opened) {
      const { version } = draft.opened.release;
      const checked = await draft.check(meaning, call);
      const goesAhead = !activates || environment !== environmentIn(api, undefined);
      if (goesAhead && version !== ahead?.version) {
        ahead = {
          version,
          source: liveSource(history, change) ?? version,
          digests: await digestsOf(kinds, (kind) => configured.known(kind), checked),
          ...basisAfter(apply.attributes, namesOf(kinds), change),
        };
      }
      recordWrites(draft, managed, change);
      if (activates) history = await draft.activate(call);
      inReview = activates ? undefined : version;
    }
  } catch (error) {
    draft.fail(error);
    throw error;
  } finally {
    await draft.sweep({ kept: inReview, highestLive }, call);
  }
  const isLevel = (inReview ?? history.activeIn(environment)) === history.active;
  change.versions = { ...change.versions, ahead: isLevel && isWritten ? undefined : ahead };
  for (const warning of [...unshownWarning(configured), ...(footing.warnings ?? [])])
    call.report(warning);
  return { history, draft: inReview, children: configured.held };
}

function namesOf(kinds: readonly TypedKind[]): string[] {
  return kinds.map(({ name }) => name);
}

function isAnywhere({ active, versions }: VersionHistory, number: string): boolean {
  return number === active || versions.some((one) => one.number === number && one.activeIn?.length);
}

/** Where no version has been live, the provider keeps to the one on which it first built. */
function liveSource(history: VersionHistory, { versions }: Change): string | undefined {
  return history.lastLive ?? versions?.ahead?.source ?? history.source;
}

/** An apply builds on its footing. */
interface Footing {
  readonly source: string | undefined;
  /** The choice of the source rests on these reads of it, so the check must use them too. */
  readonly read?: KindReader;
  /** Where a version that was ahead is given up, this change also repeats what that one held. */
  readonly since?: RepeatedChange;
  readonly warnings?: readonly ProviderDiagnostic[];
}

/**
 * The footing is the version that the provider has staged or left for review, for as long as that
 * is intact and builds on the live one. Otherwise it is the live version.
 */
async function footingFor(
  { api, attributes, kinds, change, prior }: NestedApply,
  history: VersionHistory,
  inReview: string | undefined,
  call: Call,
): Promise<Footing> {
  const { ahead } = change.versions ?? {};
  const source = liveSource(history, change);
  const later = inReview ?? (prior && history.activeIn(environmentIn(api, prior)));
  // Private state of format 1 has no digests of a draft in review.
  if (source === undefined || (inReview !== undefined && !ahead)) return { source: later };

  const warnings: ProviderDiagnostic[] = [];
  const isOurs =
    later !== undefined &&
    later === ahead?.version &&
    (source === ahead.source || history.descends(later, source));
  if (later !== source && isOurs) {
    const read = readingOnce(versionReader(api, history, later, call));
    const digests = await digestsOf(kinds, ({ name }) => childrenIn(member(prior, name)), read);
    const edited = namesOf(kinds).filter((name) => digests[name] !== ahead.digests[name]);
    if (edited.length === 0) return { source: later, read };
    const detail = `Version ${later} has changed since the provider checked it, in ${edited.join(", ")}. The configuration was applied to version ${source} instead.`;
    const summary = "Somebody has edited the provider's version";
    warnings.push({ severity: "warning", summary, detail });
  } else if (later !== source && later !== undefined && change.changed.has("environment")) {
    const detail = `No finished apply made it from version ${source}, so it could undo or add what no plan has shown. The configuration was applied to version ${source} instead.`;
    warnings.push({ severity: "warning", summary: `Version ${later} was not promoted`, detail });
  }
  if (!ahead || ahead.version === source) return { source, warnings };
  const read = readingOnce(versionReader(api, history, source, call));
  return {
    source,
    read,
    since: await changeSince(attributes, kinds, change, ahead, read),
    warnings,
  };
}

/** A listing that lags behind the clone would hide the children that must be changed. */
async function readClone(
  { opened }: Draft,
  configured: ConfiguredKinds,
  kinds: readonly TypedKind[],
  call: Call,
): Promise<void> {
  if (!opened) return;
  const count = (state: ObjectValue, { name }: TypedKind): number =>
    childrenIn(member(state, name)).length;
  const source = configured.held;
  const look = async (): Promise<Difference[]> => {
    await configured.read(readerOf(opened.client, call), kinds);
    const short = kinds.filter((kind) => count(configured.held, kind) < count(source, kind));
    return short.map((kind) => ({ kind, text: kind.name }));
  };
  await lastingDifferences(look, () => true, call);
}

/** The state must get what only the reply to a write showed, such as a generated secret. */
function recordWrites({ opened }: Draft, kinds: readonly TypedKind[], change: Change): void {
  change.record({});
  for (const kind of kinds) {
    const written = (opened?.log ?? []).filter((edit) => edit.kind === kind);
    const states = written.flatMap(({ state }) => (state ? [state] : [])).reverse();
    if (states.length > 0) change.record({ [kind.name]: kindValue(kind, states) });
  }
}

function unshownWarning({ unshown }: ConfiguredKinds): ProviderDiagnostic[] {
  const names = [...unshown].flatMap(([kind, children]) =>
    children.map((one) => `  ${showChild(kind, one)}`),
  );
  if (names.length === 0) return [];
  const detail = `These are not configured, and the plan did not show their deletion. The next plan will.\n\n${names.join("\n")}`;
  return [
    { severity: "warning", summary: "Children that the plan did not show were kept", detail },
  ];
}
