import { ProviderError, type Call } from "../base/errors.js";
import type { VersionHistory } from "./history.js";
import type { Marker } from "./marker.js";
import type { VersionApi } from "./version-api.js";

/** The draft that this process writes to. */
export interface OpenDraft {
  readonly number: string;
  /** The versions just before it was opened. */
  readonly history: VersionHistory;
  /** As in its marker. */
  readonly postponed: readonly string[];
  /** Whether an earlier run may have written to it, or to the draft that it copies. */
  readonly isInherited: boolean;
}

/** The one draft that a parent's flat children write to. Writers hold the parent's lock. */
export class SharedDraft {
  /** Whether what is written now has missed this apply's activation. */
  isLate = false;
  /** Whether a child's write has failed in this process, so the draft is only half done. */
  hasFailed = false;
  /** By name, the children whose deletion waits for its turn. */
  readonly leaving = new Map<string, (draft: OpenDraft) => Promise<void>>();
  /** By name, the children that this process has created. */
  readonly created = new Set<string>();
  /** The keys of the children that this process has written, in turn. */
  readonly writtenKeys: string[] = [];

  private open: { marker: Marker; isMarked: boolean; readonly history: VersionHistory } | undefined;
  private listing: Promise<VersionHistory | null> | undefined;

  constructor(private readonly api: VersionApi) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  /** Listed once for all readers. Null if `exists` or the listing says that the parent is gone. */
  history(exists: () => Promise<boolean>, call: Call): Promise<VersionHistory | null> {
    this.listing ??= exists()
      .then((isThere) => (isThere ? this.api.history(call) : null))
      .catch((error: unknown) => {
        this.listing = undefined;
        throw error;
      });
    return this.listing;
  }

  /** The draft that waits for activation, if there is one. */
  pending(history: VersionHistory): Marker | undefined {
    return this.open?.marker ?? history.adoptable;
  }

  /** The draft to write to: the open one, an adopted one, or a new clone. */
  async forWriting(call: Call): Promise<OpenDraft> {
    if (!this.open) {
      const history = await this.api.existingHistory(call);
      const marker = history.adoptable ?? (await this.api.clone(history.source, call));
      this.open = { marker, history, isMarked: history.adoptable !== undefined };
    }
    const { marker, history, isMarked } = this.open;
    if (!isMarked) await this.api.mark(marker, call);
    this.open.isMarked = true;
    const isInherited = history.has(marker.draft) || restingVersion(history) === undefined;
    return { number: marker.draft, history, postponed: marker.postponed ?? [], isInherited };
  }

  /** Records in the open draft which deletions are left to the activation. */
  async setPostponed(postponed: readonly string[], call: Call): Promise<void> {
    if (!this.open) return;
    const marker = { ...this.open.marker, postponed };
    await this.api.mark(marker, call);
    this.open.marker = marker;
  }

  /** Puts the pending draft live, and gives the active version. It never clones. */
  async activate(history: VersionHistory, call: Call): Promise<string | undefined> {
    if (this.hasFailed) {
      throw new ProviderError(
        "The draft is incomplete",
        "A child could not be written, so nothing was activated. The next apply goes on from here.",
      );
    }
    const target = this.pending(history)?.draft ?? restingVersion(history);
    if (target !== undefined && target !== history.active) {
      await this.api.validate(target, call);
      await this.api.activate(target, (this.open?.history ?? history).active, call);
    }
    this.open = undefined;
    this.listing = undefined;
    this.isLate = true;
    return target;
  }
}

/** What should be live with no draft of ours. Of drafts, only a new parent's first is nobody's. */
export function restingVersion(history: VersionHistory): string | undefined {
  return history.lastLive ?? (history.versions.length === 1 ? history.source : undefined);
}
