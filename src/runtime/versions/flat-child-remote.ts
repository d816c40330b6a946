import { addressOf } from "../../definition/address.js";
import { mapRecord } from "../../definition/records.js";
import type { FlatChild } from "../../definition/versioning.js";
import { type Call, type ProviderDiagnostic, ProviderError } from "../base/errors.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote, objectGone } from "../remote/http-remote.js";
import { textsIn } from "../values/parts.js";
import { member, type ObjectValue } from "../values/value.js";
import { watched } from "./child-edit.js";
import { childrenOf, familyOf, flatKind, keyDigest, nameOf } from "./components.js";
import { Counterparts } from "./counterpart.js";
import type { OpenDraft } from "./draft.js";
import { parentHistory } from "./flat-parent.js";
import {
  childRemote,
  hasGeneratedId,
  isListed,
  keyTexts,
  readChild,
  readerOf,
  type TypedKind,
  withAddressOf,
} from "./kinds.js";
import type { Parent, VersionContext } from "./parents.js";
import { findIn, type FoundChild } from "./removals.js";
import { formatName, formatRevision, revisionIn } from "./revision.js";
import { canBecome, findLeftChild, hasLeftovers } from "./take-over.js";
import { type ChildJob, isRefusal, mentions } from "./write-queue.js";

const DEFERRED: ProviderDiagnostic = {
  severity: "warning",
  summary: "A child waits for a sibling",
  detail:
    "It names a sibling that is not in the draft yet, so the activation writes it, and what the server adds to it is null until the next refresh. To have the engine write that sibling first, name it by reference.",
};

function writtenLate(): ProviderError {
  return new ProviderError(
    "This change has missed the activation",
    "The activation of this apply has run, so the child was not written. Add its revision to the activation's components.",
  );
}

function deletedLate(): ProviderError {
  return new ProviderError(
    "This change has missed the activation",
    "The activation of this apply has run, so the child was not deleted. That happens under create_before_destroy. Plan again, with a refresh.",
  );
}

function withKeyAdvice(error: unknown): never {
  if (!(error instanceof ProviderError) || error.code !== "not-ours") throw error;
  const advice = "A child can keep its key only if the plan is applied in the folder that made it.";
  throw error.withDetail(`${error.detail} ${advice}`);
}

function stillThere(): ProviderError {
  const detail = "The API accepted the delete, but the draft still has the child. Apply again.";
  return new ProviderError("The object is still there", detail);
}

/** A child is read from the live version, and written to the one draft of this apply. */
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
    const { api, draft } = this.parentOf(state);
    const version = draft.opened?.release.version ?? history.source;
    if (version === undefined) return null;
    const written = revisionIn(state);
    const at =
      (await this.find(state, version, call)) ??
      (draft.opened
        ? null
        : await this.counterparts(state).findEdited(state, written, history, call));
    const observed =
      at && (await childRemote(this.kindOf(state), api.clientAt(version)).read(at, call));
    if (!observed) return null;
    // An import names it in the server's spelling, as the activation's import does.
    const stored = mapRecord(state, (value, name) => member(observed, name) ?? value);
    const isLive = written && !history.isAbandoned(written.version);
    return {
      ...observed,
      revision: isLive ? formatRevision(written) : this.revision(stored, version),
    };
  }

  create(change: Change, call: Call): Promise<ObjectValue> {
    const { planned } = change;
    const [parent, kind, counterparts] = [
      this.parentOf(planned),
      this.kindOf(planned),
      this.counterparts(planned),
    ];
    return this.write(change, undefined, call, async (draft, tracked) => {
      const remote = childRemote(kind, draft.client, this.context.prefix + this.resource);
      const replaced = await this.findReplaced(planned, draft.release.version, call);
      const left =
        replaced?.child ??
        (await findLeftChild({ kind, counterparts, parent, draft }, planned, call));
      if (!left)
        return {
          observed: await remote.create(tracked, call).catch(withKeyAdvice),
          change: tracked,
        };

      const name = formatName(nameOf(kind, left));
      const { postponed, deleted } = parent.draft;
      if (postponed.includes(name))
        await parent.draft.postpone(
          postponed.filter((one) => one !== name),
          call,
        );
      deleted.add(name);
      if (replaced) deleted.add(formatName(replaced.revision));
      const fits = canBecome(kind, left, change);
      // Siblings may name the child, and then only an update can make the new one of it.
      const isKept =
        (fits && !replaced && !hasLeftovers(kind, left, change)) ||
        (await remote.delete(left, call).then(
          () => false,
          (error: unknown) => (fits && isRefusal(error)) || Promise.reject(error as Error),
        ));
      if (isKept) {
        const moved = counterparts.redirected(tracked, left);
        return { before: left, observed: await remote.update(moved, left, call), change: moved };
      }
      draft.log.push({ kind, before: left });
      return { observed: await remote.create(tracked, call), change: tracked };
    });
  }

  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    const kind = this.kindOf(prior);
    return this.write(change, prior, call, async ({ client, release }, tracked) => {
      const at = await this.find(prior, release.version, call);
      const before = at && (await readChild(kind, client, at, call));
      const remote = childRemote(kind, client);
      if (at && before) {
        const moved = this.counterparts(prior).redirected(tracked, at);
        return { before, observed: await remote.update(moved, at, call), change: moved };
      }
      throw objectGone();
    });
  }

  async delete(state: ObjectValue, call: Call): Promise<void> {
    if (!(await parentHistory(this.versioning, state, this.context, call))) return;
    const [{ api, draft: shared }, kind] = [this.parentOf(state), this.kindOf(state)];
    // Such a deletion only warns, and so needs no draft.
    if (!kind.operations.delete) return childRemote(kind, api.clientAt("")).delete(state, call);

    const names = [nameOf(kind, state), revisionIn(state) ?? []].flat().map(formatName);
    const isDone = (): boolean => names.some((name) => shared.deleted.has(name));
    const expectGone = async (): Promise<void> => {
      // A component of the same name has taken the child's place.
      const isTaken = names.some((name) => shared.activated.includes(name));
      if (!isDone() && !isTaken && (await this.read(state, call))) throw deletedLate();
    };
    if (isDone() || shared.isLate) return expectGone();
    let held: ObjectValue | null = null;
    const run = async (): Promise<void> => {
      if (shared.isLate) return expectGone();
      const { client, release, log } = await shared.open(call);
      const at = isDone() ? null : await this.find(state, release.version, call);
      held = at && (await readChild(kind, client, at, call));
      if (!held) return;
      await childRemote(kind, client).delete({ ...at, ...held }, call);
      // The child now leaves the state, and only this draft would tell a later run of that.
      const left = await readChild(kind, client, held, call).catch((error: unknown) => {
        if (isRefusal(error)) return null;
        throw error;
      });
      if (left && kind.operations.create && !kind.operations.singleton) throw stillThere();
      log.push({ kind, before: held });
      for (const name of names) shared.removed.add(name);
      if (api.canMark)
        await shared.markDeletion(formatName(nameOf(kind, held)), isListed(kind), call);
    };
    try {
      await shared
        .run({ kind, child: state, isDeletion: true, run }, call)
        .catch(async (error: unknown) => {
          if (!held || !isRefusal(error) || !(await this.isReferenced(held, call))) throw error;
          await this.postpone(held, call);
        });
    } catch (error) {
      shared.life.fail(error);
      throw error;
    }
  }

  private parentOf(state: ObjectValue): Parent {
    return this.context.parents.get(this.versioning.versions, state);
  }

  private kindOf(state: ObjectValue): TypedKind {
    return flatKind(this.resource, this.definition, state);
  }

  private counterparts(state: ObjectValue): Counterparts {
    return new Counterparts(this.definition, this.parentOf(state));
  }

  /** The state gets the id that the child has in a version. */
  private find(state: ObjectValue, version: string, call: Call): Promise<ObjectValue | null> {
    return this.counterparts(state).find(state, revisionIn(state), version, call);
  }

  private revision(state: ObjectValue, version: string): string {
    return formatRevision({ ...nameOf(this.kindOf(state), state), version });
  }

  /** Under `create_before_destroy`, the draft still has the child that the planned one replaces. */
  private async findReplaced(
    planned: ObjectValue,
    version: string,
    call: Call,
  ): Promise<FoundChild | undefined> {
    const [parent, kind] = [this.parentOf(planned), this.kindOf(planned)];
    const key = keyDigest(kind, planned);
    const leaving = key === undefined ? [] : await parent.plans.leaving();
    const isDeleted = (name: string): boolean => parent.draft.deleted.has(name);
    const old = leaving.find((one) => one.key === key && !isDeleted(formatName(one)));
    const family = { context: this.context, parent, state: planned };
    const found = old && (await findIn(family, old, version, call));
    return found && !parent.draft.written.has(formatName(nameOf(kind, found.child)))
      ? found
      : undefined;
  }

  /** The engine deletes a child before it updates those that named it, which the API may refuse. */
  private async isReferenced(child: ObjectValue, call: Call): Promise<boolean> {
    const [{ api, draft }, kind] = [this.parentOf(child), this.kindOf(child)];
    const { versioning } = await this.context.definition(`${this.versioning.parent}_activation`);
    if (!api.canMark || !draft.opened || versioning?.role !== "activation") return false;
    const family = familyOf(versioning, child, this.context);
    const name = formatName(nameOf(kind, child));
    return (await childrenOf(family, draft.opened.release.version, call)).some(
      (other) =>
        formatName(nameOf(other.kind, other.child)) !== name && mentions(other, { kind, child }),
    );
  }

  private postpone(child: ObjectValue, call: Call): Promise<void> {
    const { lock, draft } = this.parentOf(child);
    const name = formatName(nameOf(this.kindOf(child), child));
    return lock.run(() => draft.postpone([...draft.postponed, name], call));
  }

  /** A declared reference may name a child that the draft lacks. */
  private async lacksSibling(
    child: ObjectValue,
    { client }: OpenDraft,
    call: Call,
  ): Promise<boolean> {
    for (const [attribute, name] of Object.entries(this.versioning.references ?? {})) {
      const kind = flatKind(name, await this.context.definition(name), child);
      const named = textsIn(member(child, attribute)).filter((text) => text !== "");
      if (named.length === 0 || !isListed(kind)) continue;
      const keys = (await readerOf(client, call)(kind, [])).flatMap((one) => keyTexts(kind, one));
      if (named.some((text) => !keys.includes(text))) return true;
    }
    return false;
  }

  private async write(
    change: Change,
    prior: ObjectValue | undefined,
    call: Call,
    send: (draft: OpenDraft, change: Change) => Promise<Sent>,
  ): Promise<ObjectValue> {
    const { planned } = change;
    const [shared, kind] = [this.parentOf(planned).draft, this.kindOf(planned)];
    let hasReply = false;
    let result: ObjectValue = {};
    const record = (reply: ObjectValue): ObjectValue => {
      // A child that reaches the state after a failure must name the draft that it is in.
      const state = change.record(reply);
      hasReply ||= Object.keys(reply).length > 0;
      return change.record({
        revision: this.revision(state, shared.opened?.release.version ?? ""),
      });
    };
    const run = async (): Promise<void> => {
      if (shared.isLate) throw writtenLate();
      const draft = await shared.open(call);
      const watch = watched({ ...change, record });
      const sent = await send(draft, watch.change);
      const write = watch.seen();
      const at = sent.change.record(sent.observed);
      const after = withAddressOf(kind, at, sent.observed);
      draft.log.push({ kind, before: sent.before, after, write });
      shared.written.set(formatName(nameOf(kind, at)), { kind, at, change });
      result = { ...sent.observed, revision: this.revision(at, draft.release.version) };
    };
    const job: ChildJob = {
      kind,
      child: planned,
      isDeletion: false,
      run,
      canRepeat: () => !hasReply,
    };
    try {
      if (shared.isLate) throw writtenLate();
      await shared.run(job, call).catch(async (error: unknown) => {
        const { opened } = shared;
        const canWait = isRefusal(error) && !hasReply && !hasGeneratedId(kind);
        if (!opened || !canWait || !(await this.lacksSibling(planned, opened, call))) throw error;
        shared.deferred.push(job);
        call.report(DEFERRED);
        result = {
          ...prior,
          ...change.desired(prior),
          revision: this.revision(planned, opened.release.version),
        };
      });
      return result;
    } catch (error) {
      shared.life.fail(error);
      throw error;
    }
  }
}

/** A write reports what it found and left. `change` has the id that the child has in the draft. */
interface Sent {
  readonly before?: ObjectValue;
  readonly observed: ObjectValue;
  readonly change: Change;
}
