import { type Call, codedError, ProviderError } from "../base/errors.js";
import { PollTimer } from "../calls/poll-timer.js";
import { isSuccess } from "../http/reply.js";
import type { VersionHistory } from "./history.js";
import { formatMarker, uniqueName } from "./marker.js";
import type { DraftValues } from "./placeholders.js";
import { type VersionApi, VISIBLE_WITHIN_MS } from "./version-api.js";

/** A release is a version that is to go live. */
export interface Release extends DraftValues {
  readonly version: string;
  readonly source: string;
  /** This version was live when the work began. */
  readonly replaces: string | undefined;
  readonly environment?: string | undefined;
}

/** The apply stops if another version has gone live, which this one would undo. */
export function expectCurrent(history: VersionHistory, release: Release, doubt = ""): void {
  const active = history.activeIn(release.environment);
  if (active === undefined || active === release.replaces) return;
  if (active === release.version && !history.live) return;
  throw new ProviderError(
    "Another version went live",
    `Version ${active} was activated while draft ${release.version} was being written, so the draft was not. Plan again to build on version ${active}.${doubt}`,
  );
}

/** The version is sealed and activated. The result has the versions once they show it as the live one. */
export async function goLive(
  api: VersionApi,
  release: Release,
  call: Call,
): Promise<VersionHistory> {
  const { replaces, environment, ...given } = release;
  const { version, source } = given;
  const current = async (): Promise<VersionHistory> => {
    const history = await api.settledHistory(call);
    expectCurrent(history, release);
    return history;
  };
  const before = await current();
  if (!before.live && before.activeIn(environment) === version) return before;
  const named = {
    unique: uniqueName(),
    marker: formatMarker({ draft: version, source }),
    ...given,
  };
  const values = { ...named, sealed: await api.seal(named, call) };
  if (api.versions.seal) await current();

  // The request is repeated only after a look at what is live, since the first may have acted.
  const { retry = [], ...activate } = api.in(environment).activate;
  const isNamed = (history: VersionHistory): boolean => {
    const active = history.activeIn(environment);
    const ours = history.live && api.versions.seal ? values.sealed : version;
    return active !== undefined && active !== replaces && active === ours;
  };
  for (const timer = new PollTimer(call.signal); ;) {
    const reply = await api.send(activate, values, call);
    if (!isSuccess(reply)) {
      const history = await api.settledHistory(call);
      if (isNamed(history)) return history;
      const doubt = ` ${reply.label} returned ${reply.status}, so check that it is not the draft after all.`;
      expectCurrent(history, release, history.live && reply.isInDoubt ? doubt : "");
      if (retry.includes(reply.status) && timer.waitedMs < VISIBLE_WITHIN_MS) {
        await timer.pause(`${reply.label} returned ${reply.status} and was to be tried again.`);
        continue;
      }
    }
    await api.finish(activate, values, reply, call);
    return untilLive(api, release, reply.label, call);
  }
}

/** Where a draft gets another id, any new live version ends the wait. Its content tells the rest. */
async function untilLive(
  api: VersionApi,
  { version, replaces, environment }: Release,
  label: string,
  call: Call,
): Promise<VersionHistory> {
  const accepted = `${label} was accepted, but version ${version}`;
  for (const timer = new PollTimer(call.signal); ;) {
    const history = await api.settledHistory(call);
    const active = history.activeIn(environment);
    const hasMoved = active !== undefined && active !== replaces;
    if (history.live ? hasMoved : active === version) return history;
    if (hasMoved || timer.waitedMs >= VISIBLE_WITHIN_MS) {
      const advice = hasMoved
        ? `Version ${active} is. Plan again to build on it.`
        : "If the API needs more time, the provider's spec needs a task for activate, or fields.pending.";
      const detail = `${accepted} is not live. ${advice}`;
      throw codedError("failed", "The version did not go live", detail, "unknown");
    }
    await timer.pause(`${accepted} was not live yet.`);
  }
}
