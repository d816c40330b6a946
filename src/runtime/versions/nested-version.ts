import type { Call, ProviderDiagnostic } from "../base/errors.js";
import type { Change } from "../lifecycle/remote.js";
import { member, type ObjectValue } from "../values/value.js";
import { lastingDifferences, readingOnce } from "./check.js";
import type { Base, Difference, Meaning } from "./difference.js";
import { Draft } from "./draft.js";
import { compareVersions, type VersionHistory } from "./history.js";
import { baseOf, departuresFrom, type VersionView } from "./inherited.js";
import {
  childrenIn,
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

/** It is undefined where the API has no environments. */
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
  const { api, change, prior } = apply;
  const isChanged = (name: string): boolean => change.changed.has(name);
  const managed = apply.kinds.filter(({ name }) => isChanged(name) || name in change.authored);
  const configured = new ConfiguredKinds(managed, change, prior);
  const environment = environmentIn(api, change.planned);
  const activates = member(change.planned, "activate") !== false;

  let history = await api.settledHistory(call);
  let inReview = draftInReview(api, history, prior);
  const isWritten = ["activate", "environment", ...managed.map(({ name }) => name)].some(isChanged);
  const shown = history.activeIn(environment) ?? history.source;
  const {
    source,
    base,
    foreign = [],
  } = isWritten
    ? await footingFor(apply, history, configured, inReview, call)
    : { source: inReview ?? shown };
  if (source !== undefined) await configured.read(versionReader(api, history, source, call));
  if (!apply.isNew) configured.spareUnshown();

  const meaning: Meaning = {
    kinds: apply.kinds,
    known: (kind) => configured.known(kind),
    unmet: (read) => configured.read(read).then(() => configured.differences()),
    base,
  };
  const { highestLive } = change.versions ?? {};
  const draft = new Draft(api);
  try {
    const edited = new Set(isWritten ? configured.edits().map(({ kind }) => kind) : []);
    const isLive = source !== undefined && source === history.activeIn(environment);
    const isKnown = source !== undefined && (source === inReview || isAnywhere(history, source));
    const lacksVersion = isWritten && !isKnown && (activates || !prior);
    if (edited.size > 0 || lacksVersion || foreign.length > 0) {
      await draft.sweep({ kept: inReview, highestLive }, call);
      await draft.open(history, { source, environment }, call);
      await readClone(draft, configured, [...edited], call);
      await draft.edit(configured.edits(), call);
    } else if (isWritten && isKnown && !isLive && activates) {
      draft.resume(history, source, environment);
    }
    if (draft.opened) {
      await draft.check(meaning, call);
      recordWrites(draft, managed, change);
      if (activates) history = await draft.activate(call);
      inReview = activates ? undefined : draft.opened.release.version;
    }
  } catch (error) {
    draft.fail(error);
    throw error;
  } finally {
    await draft.sweep({ kept: inReview, highestLive }, call);
  }
  for (const warning of [...unshownWarning(configured), ...foreignWarning(source, foreign)])
    call.report(warning);
  return { history, draft: inReview, children: configured.held };
}

function isAnywhere({ active, versions }: VersionHistory, number: string): boolean {
  return number === active || versions.some((one) => one.number === number && one.activeIn?.length);
}

/** What an apply builds on. */
interface Footing {
  readonly source: string | undefined;
  readonly base?: Base;
  /** What others have changed in the source, where that is not the live version. */
  readonly foreign?: readonly Difference[];
}

/**
 * That is the draft in review, or the provider's own staged version for as long as it builds on the
 * default environment's, or else that one. A clone of the last would bring back what was deleted in
 * the others.
 */
async function footingFor(
  { api, kinds, change, prior }: NestedApply,
  history: VersionHistory,
  configured: ConfiguredKinds,
  inReview: string | undefined,
  call: Call,
): Promise<Footing> {
  const { source } = history;
  const later = inReview ?? (prior && history.activeIn(environmentIn(api, prior)));
  if (source === undefined || later === undefined) return { source: later ?? source };
  if (later === history.lastLive) return { source: later };

  const isOurs = later === inReview || history.descends(later, source);
  const mayBeOurs = api.versions.fields.marker === undefined && compareVersions(later, source) >= 0;
  if (isOurs || mayBeOurs) {
    const view = (version: string): VersionView => ({
      version,
      read: readingOnce(versionReader(api, history, version, call)),
    });
    const own = kinds.filter(
      (kind) => configured.kinds.includes(kind) || change.versions?.letGo?.includes(kind.name),
    );
    const known: Meaning["known"] = (kind) => configured.known(kind);
    const laterView = view(later);
    const base = await baseOf({ kinds, known }, own, view(source), laterView);
    const foreign = await departuresFrom(base, laterView);
    if (isOurs || foreign.length === 0) return { source: later, base, foreign };
  }
  if (change.changed.has("environment")) {
    const detail = `The provider did not make it from version ${source}, so it would undo or add what no plan has shown. The configuration was applied to version ${source} instead.`;
    call.report({ severity: "warning", summary: `Version ${later} was not promoted`, detail });
  }
  return { source };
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

function foreignWarning(
  source: string | undefined,
  foreign: readonly Difference[],
): ProviderDiagnostic[] {
  if (foreign.length === 0) return [];
  const lines = foreign.map(({ text }) => `  ${text}`).join("\n");
  const detail = `No plan has shown these changes, so the new version is without them. Version ${source ?? ""} still has them.\n\n${lines}`;
  return [{ severity: "warning", summary: "Somebody has edited the provider's version", detail }];
}
