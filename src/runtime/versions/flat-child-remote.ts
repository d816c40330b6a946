import { addressOf } from "../../definition/address.js";
import { mapRecord } from "../../definition/records.js";
import type { FlatChild } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote, objectGone } from "../remote/http-remote.js";
import { formatImportId } from "../lifecycle/import-id.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import type { Call, Diagnostic } from "../base/errors.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue } from "../values/value.js";
import { childInVersion, familyOf } from "./components.js";
import { Counterparts } from "./counterpart.js";
import { parentHistory } from "./flat-parent.js";
import type { Parent, VersionContext } from "./parents.js";
import { afterNamedSiblings, isRefusal, keysOf } from "./references.js";
import { isReferenced } from "./removals.js";
import { type ChildName, formatName, formatRevision, parseRevision } from "./revision.js";
import type { OpenDraft } from "./shared-draft.js";
import { createOrTakeOver } from "./take-over.js";
import { type Turn, turns } from "./write-lock.js";

function writtenLate(draft: string): Diagnostic {
  return {
    severity: "warning",
    summary: "This change is not live until the next apply",
    detail: `It was written to draft ${draft} after the activation had run. That happens with create_before_destroy, and to a child whose revision is not in the activation's components.`,
  };
}

/** Reads from the pending draft or else the live version, and writes to the parent's one draft. */
export class FlatChildRemote implements Remote {
  readonly address: readonly string[];
  readonly checkAddress: Remote["checkAddress"];
  readonly rewrites: Remote["rewrites"];

  constructor(
    private readonly resource: string,
    private readonly definition: ResourceModule,
    private readonly versioning: FlatChild,
    private readonly context: VersionContext,
  ) {
    this.address = addressOf(definition.attributes, definition.operations.read);
    const anywhere = new HttpRemote(definition.attributes, definition.operations, context.client);
    this.checkAddress = anywhere.checkAddress;
    this.rewrites = anywhere.rewrites;
  }

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const history = await parentHistory(this.versioning, state, this.context, call);
    if (!history) return null;
    const version = this.parentOf(state).draft.pending(history)?.draft ?? history.source;
    if (version === undefined) return null;
    const at = await this.find(state, version, call);
    const observed = at && (await this.in(version, state).read(at, call));
    if (!observed) return null;
    // An import names it in the server's spelling, as the activation's import does.
    const stored = mapRecord(state, (value, name) => member(observed, name) ?? value);
    return { ...observed, revision: member(state, "revision") ?? this.revision(stored, version) };
  }

  create(change: Change, call: Call): Promise<ObjectValue> {
    const { planned } = change;
    const [parent, child] = [this.parentOf(planned), this.nameOf(planned)];
    const [shared, name] = [parent.draft, formatName(child)];
    return this.write(change, call, async (opened) => {
      // Another resource may be giving up this key in the same apply.
      await shared.leaving.get(name)?.(opened);
      const draft = await shared.forWriting(call);
      const observed = await createOrTakeOver(
        {
          definition: this.definition,
          parent,
          draft,
          child,
          typeName: this.context.prefix + this.resource,
        },
        change,
        call,
      );
      const state = change.record(observed);
      const taken = [name, formatName(this.nameOf(state))];
      for (const each of taken) shared.created.add(each);
      const revision = this.revision(state, draft.number);
      const postponed = draft.postponed.filter((other) => !taken.includes(other));
      if (postponed.length < draft.postponed.length) await shared.setPostponed(postponed, call);
      return { ...observed, revision };
    });
  }

  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    return this.write(change, call, async ({ number }) => {
      const at = await this.find(prior, number, call);
      if (!at) throw objectGone();
      const moved = this.counterparts(prior).redirected(change, at);
      const observed = await this.in(number, prior).update(moved, at, call);
      return { ...observed, revision: this.revision(moved.record(observed), number) };
    });
  }

  async delete(state: ObjectValue, call: Call): Promise<void> {
    if (!(await parentHistory(this.versioning, state, this.context, call))) return;
    // This only warns, and so needs no draft.
    if (!this.definition.operations.delete) return this.in("", state).delete(state, call);

    const shared = this.parentOf(state).draft;
    const name = formatName(this.nameOf(state));
    let deletion: Promise<void> | undefined;
    const deleteOnce = (draft: OpenDraft): Promise<void> =>
      (deletion ??= this.deleteOrPostpone(state, draft, call));
    shared.leaving.set(name, deleteOnce);
    try {
      await this.inDraft(state, turns.deletion(this.versioning.rank), call, deleteOnce);
    } catch (error) {
      shared.hasFailed = true;
      throw error;
    } finally {
      shared.leaving.delete(name);
    }
  }

  private parentOf(state: ObjectValue): Parent {
    return this.context.parents.get(this.versioning.versions, state);
  }

  private in(version: string, state: ObjectValue): HttpRemote {
    return childInVersion(this.definition, this.parentOf(state), version);
  }

  private counterparts(state: ObjectValue): Counterparts {
    return new Counterparts(this.definition, this.parentOf(state));
  }

  /** The state, with the id that the child has in a version. */
  private find(state: ObjectValue, version: string, call: Call): Promise<ObjectValue | null> {
    const written = parseRevision(textsIn(member(state, "revision"))[0] ?? "");
    return this.counterparts(state).find(state, written, version, call);
  }

  private nameOf(state: ObjectValue): ChildName {
    return { resource: this.resource, importId: formatImportId(this.address, state) ?? "" };
  }

  private revision(state: ObjectValue, version: string): string {
    return formatRevision({ ...this.nameOf(state), version });
  }

  /**
   * The engine deletes a child before it updates those that named it. If the API refuses that,
   * the deletion is noted in the draft's marker and left to the activation.
   */
  private async deleteOrPostpone(state: ObjectValue, draft: OpenDraft, call: Call): Promise<void> {
    const at = await this.find(state, draft.number, call);
    if (!at) return;
    try {
      await this.in(draft.number, state).delete(at, call);
    } catch (error) {
      const { api, draft: shared } = this.parentOf(state);
      if (!isRefusal(error) || !api.hasMarker) throw error;
      const { versioning } = await this.context.definition(`${this.versioning.parent}_activation`);
      const family = versioning?.role === "activation" && familyOf(versioning, state, this.context);
      const child = this.nameOf(at);
      if (!family || !(await isReferenced(family, child, draft.number, call))) throw error;
      await shared.setPostponed([...draft.postponed, formatName(child)], call);
    }
  }

  private async write(
    { planned }: Change,
    call: Call,
    send: (draft: OpenDraft) => Promise<ObjectValue>,
  ): Promise<ObjectValue> {
    const { versions, rank } = this.versioning;
    const shared = this.parentOf(planned).draft;
    try {
      const observed = await afterNamedSiblings(planned, shared.writtenKeys, call, () =>
        this.inDraft(planned, turns.write(rank), call, send),
      );
      shared.writtenKeys.push(...keysOf(planned, this.address, versions));
      return observed;
    } catch (error) {
      shared.hasFailed = true;
      throw error;
    }
  }

  private async inDraft<Result>(
    state: ObjectValue,
    turn: Turn,
    call: Call,
    write: (draft: OpenDraft) => Promise<Result>,
  ): Promise<Result> {
    const { lock, draft: shared } = this.parentOf(state);
    // The clone is a job of its own, so that the siblings which arrive meanwhile go in order.
    await lock.run(() => shared.forWriting(call));
    return lock.run(async () => {
      const draft = await shared.forWriting(call);
      const result = await write(draft);
      if (shared.isLate) call.report(writtenLate(draft.number));
      return result;
    }, turn);
  }
}
