import { type Notes, notesInDataFolder } from "../lifecycle/notes.js";
import { tryParseJson } from "../values/json.js";
import { textsIn } from "../values/parts.js";
import { member } from "../values/value.js";
import { formatName, formatRevision, parseRevision, type Revision } from "./revision.js";
import { WriteLock } from "./write-lock.js";

/** The flat children that a plan destroys. */
export interface Deletions {
  readonly all: readonly Revision[];
  /** The names of those that the activation's state lacks, so that it would never miss them. */
  readonly unlisted: readonly string[];
}

/**
 * Under `create_before_destroy` the engine deletes a child after the activation, and the process of
 * the apply is not told of it before. So the process of the plan leaves a note.
 */
export class PlannedDeletions {
  private readonly planned = new Map<string, Revision>();
  private components: readonly string[] = [];
  private readonly notes: Notes;
  private readonly lock = new WriteLock();

  /** @param parent This text tells one parent from all others. */
  constructor(parent: string) {
    this.notes = notesInDataFolder("deletions", parent, { schema: { attributes: {} } });
  }

  add(child: Revision): Promise<void> {
    this.planned.set(formatName(child), child);
    return this.store(this.components);
  }

  /**
   * Replaces what an earlier plan noted with what this process has planned, which may be nothing.
   * @param components The activation's state has these.
   */
  store(components: readonly string[]): Promise<void> {
    this.components = components;
    const listed = new Set(components.flatMap((text) => parseRevision(text) ?? []).map(formatName));
    const all = [...this.planned.values()].map(formatRevision);
    const unlisted = [...this.planned.keys()].filter((name) => !listed.has(name));
    const note = Buffer.from(JSON.stringify({ all, unlisted }));
    return this.lock.run(() =>
      all.length > 0 ? this.notes.write({}, note) : this.notes.remove({}),
    );
  }

  async read(): Promise<Deletions> {
    const note = await this.notes.read({});
    const json = note && tryParseJson(Buffer.from(note).toString());
    const all = textsIn(member(json, "all")).flatMap((text) => parseRevision(text) ?? []);
    return { all, unlisted: textsIn(member(json, "unlisted")) };
  }
}
