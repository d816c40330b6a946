import { type Call, ProviderError } from "../base/errors.js";
import { differenceError, lastingDifferences, readingOnce, sideEffectsIn } from "./check.js";
import { type ChildEdit, editJob, type EditTarget } from "./child-edit.js";
import type { Difference, Meaning } from "./difference.js";
import { expectCurrent, goLive, type Release } from "./go-live.js";
import type { VersionHistory } from "./history.js";
import { type KindReader, readerOf, type TypedKind, versionReader } from "./kinds.js";
import type { VersionApi } from "./version-api.js";
import { runInOrder } from "./write-queue.js";

/** An open draft exists on the server, and has a log of what the provider has done to it. */
export interface OpenDraft extends EditTarget {
  readonly release: Release;
  /** The versions just before it was opened. */
  readonly history: VersionHistory;
  /** An earlier apply made it, and the provider writes to it no more. */
  readonly isResumed: boolean;
}

/**
 *     none ──open, resume──▶ open ──check──▶ checked ──activate──▶ live
 *                             ▲────────write────┘
 *
 * Any step that fails leads to `failed`, from which no step leads on.
 */
export type DraftState =
  | { readonly phase: "none" }
  | { readonly phase: "open" | "live"; readonly draft: OpenDraft }
  | { readonly phase: "checked"; readonly draft: OpenDraft; readonly meaning: Meaning }
  | { readonly phase: "failed"; readonly draft: OpenDraft | undefined; readonly error: unknown };

/** The check repairs a draft this often at most. One repair may call for another. */
const MAX_REPAIRS = 3;

/**
 * Both layouts use this class for a draft's whole life. Only a draft that passed its check can go
 * live.
 */
export class Draft {
  #state: DraftState = { phase: "none" };

  constructor(private readonly api: VersionApi) {}

  get state(): DraftState {
    return this.#state;
  }

  get opened(): OpenDraft | undefined {
    return this.#state.phase === "none" ? undefined : this.#state.draft;
  }

  /** The clone of `source` is marked as the provider's. */
  open(
    history: VersionHistory,
    { source, environment }: { source: string | undefined; environment?: string | undefined },
    call: Call,
  ): Promise<OpenDraft> {
    return this.#step(["none"], async () => {
      if (source === undefined)
        throw new ProviderError("No version to clone", "The API has no version of this object.");
      const { marker, ...values } = await this.api.clone(source, history, call);
      const release = { ...values, source, environment, replaces: history.activeIn(environment) };
      const draft = this.#begin(release, history, false);
      await this.api.claim({ draft: release.version, source }, call);
      return draft;
    });
  }

  /** A version is taken up as it is: one in review, one to promote, or one that was deactivated. */
  resume(history: VersionHistory, version: string, environment?: string): void {
    this.#expect(["none"]);
    const replaces = history.activeIn(environment);
    this.#begin({ version, source: version, environment, replaces }, history, true);
  }

  edit(edits: readonly ChildEdit[], call: Call): Promise<void> {
    return this.#step(["open", "checked"], () => {
      const draft = this.#existing();
      this.#state = { phase: "open", draft };
      return runInOrder(edits.map((edit) => editJob(edit, draft, call)));
    });
  }

  /**
   * The check reads the draft, repairs what is not as `meaning` says, and has the API validate it.
   * The result gives the draft as it passed.
   */
  check(meaning: Meaning, call: Call): Promise<KindReader> {
    return this.#step(["open"], async () => {
      const draft = this.#existing();
      const { version } = draft.release;
      const compare = this.#comparison(draft, meaning, call);
      let read = readerOf(draft.client, call);
      const look = (): Promise<Difference[]> =>
        compare((read = readingOnce(readerOf(draft.client, call))));
      let seen = "";
      for (let repairs = 0, since = 0; ; repairs++) {
        const edited = new Set(draft.log.slice(since).map(({ kind }) => kind.name));
        const mayLag = (kind: TypedKind): boolean => repairs === 0 || edited.has(kind.name);
        const differences = await lastingDifferences(look, mayLag, call);
        if (differences.length === 0) break;
        expectCurrent(await this.api.existingHistory(call), draft.release);
        const edits = differences.flatMap(({ repair }) => repair ?? []);
        const texts = differences.map(({ text }) => text).join();
        const isStuck = texts === seen || edits.length < differences.length;
        if (isStuck || draft.isResumed || repairs === MAX_REPAIRS) {
          const lead = `Version ${version} was not activated, and what is live has not changed.`;
          throw differenceError("The draft is not as configured", lead, differences, "none");
        }
        [seen, since] = [texts, draft.log.length];
        await this.edit(edits, call).catch((error: unknown) => {
          if (!(error instanceof ProviderError)) throw error;
          const lines = differences.map(({ text }) => text).join(" ");
          throw error.withDetail(
            `${error.detail}\n\nThat was to repair draft ${version}: ${lines}`,
          );
        });
      }
      await this.api.validate(draft.release, call);
      this.#state = { phase: "checked", draft, meaning };
      return read;
    });
  }

  /** The live version is checked afterwards. The result has the versions as they then are. */
  activate(call: Call): Promise<VersionHistory> {
    return this.#step(["checked"], async () => {
      const { draft, meaning } = this.#state as Extract<DraftState, { phase: "checked" }>;
      const { release } = draft;
      let history = await goLive(this.api, release, call);
      const active = history.activeIn(release.environment) ?? release.version;
      let looks = 0;
      const look = async (): Promise<Difference[]> => {
        if (looks++ > 0 && history.live) history = await this.api.existingHistory(call);
        return meaning.unmet(versionReader(this.api, history, active, call));
      };
      const differences = await lastingDifferences(look, () => true, call);
      if (differences.length > 0) {
        const lead = `Version ${active} is live, but somebody changed it during the activation. Apply again.`;
        throw differenceError(
          "The live version is not as configured",
          lead,
          differences,
          "applied",
        );
      }
      this.#state = { phase: "live", draft };
      return history;
    });
  }

  /** A draft that has failed is an error here. */
  expectSound(): void {
    if (this.#state.phase !== "failed") return;
    throw new ProviderError(
      "The draft is incomplete",
      "A part of the change failed, so nothing was activated. The next apply starts a new draft.",
    );
  }

  /** A draft never goes live once something that it needed has failed. */
  fail(error: unknown): void {
    if (this.#state.phase !== "failed")
      this.#state = { phase: "failed", draft: this.opened, error };
  }

  /**
   * The sweep deletes the provider's drafts, where the API can: this one if it failed, and those
   * that earlier runs left. `kept` is in review. A draft that stays is only a warning.
   */
  async sweep(
    { kept, highestLive }: { kept?: string | undefined; highestLive?: string | undefined },
    call: Call,
  ): Promise<void> {
    const { discard, live } = this.api.versions;
    if (!discard || call.signal.aborted) return;
    const failed = this.#state.phase === "failed" ? this.#state.draft : undefined;
    const own = failed && !failed.isResumed ? failed.release.version : undefined;
    try {
      const history = await this.api.history(call);
      const stale = new Set(history?.staleDrafts(highestLive).map(({ number }) => number));
      // An activation whose reply was lost may have acted, and then the draft is none any more.
      const isDraft = (number: string): boolean =>
        this.api.isApart || (live ? history?.active !== number : !!history?.isDraft(number));
      if (own !== undefined && isDraft(own)) stale.add(own);
      for (const number of stale) if (number !== kept) await this.api.discard(number, call);
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const detail = `It is not live, and can be deleted by hand. ${error.detail}`;
      call.report({ severity: "warning", summary: "A draft is left on the server", detail });
    }
  }

  #begin(release: Release, history: VersionHistory, isResumed: boolean): OpenDraft {
    const draft = {
      release,
      history,
      isResumed,
      client: this.api.clientAt(release.version),
      log: [],
    };
    this.#state = { phase: "open", draft };
    return draft;
  }

  /** What is configured comes first, since its repair knows values that no read shows. */
  #comparison(
    { release, history, log, isResumed }: OpenDraft,
    meaning: Meaning,
    call: Call,
  ): (read: KindReader) => Promise<Difference[]> {
    const source =
      meaning.source ?? readingOnce(versionReader(this.api, history, release.source, call));
    const lineage = { source: release.source, draft: release.version, log };
    const known: Meaning["known"] = (kind) => meaning.known(kind);
    return async (read) => {
      const unmet = await meaning.unmet(read);
      if (unmet.length > 0 || isResumed) return unmet;
      return sideEffectsIn(meaning.kinds, known, lineage, { source, draft: read });
    };
  }

  #existing(): OpenDraft {
    const draft = this.opened;
    if (!draft) throw new TypeError("No draft is open");
    return draft;
  }

  #expect(phases: readonly DraftState["phase"][]): void {
    this.expectSound();
    if (!phases.includes(this.#state.phase))
      throw new TypeError(`A draft that is ${this.#state.phase} cannot take this step`);
  }

  async #step<Result>(
    from: readonly DraftState["phase"][],
    work: () => Promise<Result>,
  ): Promise<Result> {
    this.#expect(from);
    try {
      return await work();
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }
}
