import type { Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import type { NestedParent } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote } from "../remote/http-remote.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import { member, type ObjectValue } from "../values/value.js";
import type { VersionHistory } from "./history.js";
import { childRemote, childrenIn, isBelowAnother, readKind, type TypedKind } from "./kinds.js";
import { parametersOf, type Parent, type VersionContext } from "./parents.js";
import { applyEdits, findEdits, isForgotten, onlyCreations } from "./reconcile.js";
import { untilVisible } from "./version-api.js";
import {
  versionAttributes,
  type VersionNumbers,
  versionNumbersIn,
  withoutAttributes,
} from "./version-attributes.js";

/** The draft that `activate = false` left, for as long as it builds on what is live. */
function draftInReview(
  history: VersionHistory,
  state: ObjectValue | undefined,
): string | undefined {
  const { active, draft } = versionNumbersIn(state);
  const isCurrent = draft !== undefined && history.isDraft(draft) && history.active === active;
  return isCurrent ? draft : undefined;
}

function hasAny(children: ObjectValue, kind: string): boolean {
  return childrenIn(member(children, kind)).length > 0;
}

/** A parent and its children as one object. A draft that fails is abandoned. */
export class NestedRemote implements Remote {
  readonly address: readonly string[];
  readonly scope: Remote["scope"];
  readonly checkAddress: Remote["checkAddress"];
  readonly rewrites: Remote["rewrites"];
  private readonly attributes: Attributes;
  private readonly itself: HttpRemote;
  private readonly kinds: readonly TypedKind[];

  constructor(
    name: string,
    { attributes, operations }: ResourceModule,
    private readonly versioning: NestedParent,
    private readonly context: VersionContext,
  ) {
    const added = [...Object.keys(versioning.kinds), "activate", "active_version", "draft_version"];
    this.attributes = attributes;
    this.itself = new HttpRemote(
      withoutAttributes(attributes, added),
      operations,
      context.client,
      context.prefix + name,
    );
    this.address = this.itself.address;
    this.scope = this.itself.scope;
    this.checkAddress = this.itself.checkAddress;
    this.rewrites = this.itself.rewrites;
    this.kinds = Object.entries(versioning.kinds).flatMap(([name, kind]) => {
      const attribute = own(attributes, name);
      return attribute ? [{ ...kind, name, type: attribute.type }] : [];
    });
  }

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const observed = await this.itself.read(state, call);
    const history = observed && (await this.parentOf(state).api.history(call));
    if (!history) return null;
    const isImport = member(state, "activate") === null;
    const managed = this.kinds.filter(({ name }) => isImport || member(state, name) !== null);
    const numbers = { active: history.active, draft: draftInReview(history, state) };
    const children = await this.readKinds(managed, numbers.draft ?? history.source, [state], call);
    return { ...observed, ...children, ...this.status(state, numbers) };
  }

  async create(change: Change, call: Call): Promise<ObjectValue> {
    const state = change.record(await this.itself.create(this.ofParent(change), call));
    return this.parentOf(state).lock.run(() => this.writeVersion(change, state, undefined, call));
  }

  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    return this.parentOf(prior).lock.run(async () => {
      const state = change.record(await this.itself.update(this.ofParent(change), prior, call));
      return this.writeVersion(change, state, prior, call);
    });
  }

  delete(state: ObjectValue, call: Call): Promise<void> {
    const { api, lock } = this.parentOf(state);
    return lock.run(async () => {
      await api.deactivate(call);
      await this.itself.delete(state, call);
    });
  }

  /** The change as far as the parent's own reads can show it. */
  private ofParent(change: Change): Change {
    const isOwn = (name: string): boolean =>
      name !== "activate" && !own(this.versioning.kinds, name);
    return { ...change, unmet: (observed) => change.unmet(observed).filter(isOwn) };
  }

  private parentOf(state: ObjectValue): Parent {
    const { versions } = this.versioning;
    return this.context.parents.get(versions, parametersOf(versions, state));
  }

  /** A parent that should be live and is not shows as `activate = false`. */
  private status(state: ObjectValue, numbers: VersionNumbers): ObjectValue {
    const activate = member(state, "activate") !== false && numbers.active !== undefined;
    return { activate, ...versionAttributes(this.attributes, numbers) };
  }

  /** `states` name the parent, and the children of kinds that cannot be listed. */
  private async readKinds(
    kinds: readonly TypedKind[],
    version: string | undefined,
    states: readonly [ObjectValue, ...(ObjectValue | undefined)[]],
    call: Call,
  ): Promise<ObjectValue> {
    if (version === undefined) return {};
    const client = this.parentOf(states[0]).api.clientAt(version);
    const reads = kinds.map(async (kind) => {
      const expected = states.flatMap((state) => childrenIn(member(state, kind.name)));
      return [kind.name, await readKind(kind, client, expected, call)] as const;
    });
    return Object.fromEntries(await Promise.all(reads));
  }

  /** Brings the children to the plan, in at most one new version, and reads the result. */
  private async writeVersion(
    change: Change,
    state: ObjectValue,
    prior: ObjectValue | undefined,
    call: Call,
  ): Promise<ObjectValue> {
    const { api } = this.parentOf(state);
    const isChanged = (name: string): boolean => change.changed.has(name);
    const kinds = this.kinds.filter(({ name }) => isChanged(name) || name in change.authored);
    const read = (some: readonly TypedKind[], version: string | undefined): Promise<ObjectValue> =>
      this.readKinds(some, version, [state, prior], call);

    for (const kind of kinds.filter((one) => isForgotten(one, change))) {
      // With no operation to call, this only warns.
      await childRemote(kind, api.clientAt("")).delete({}, call);
    }

    const history = await api.existingHistory(call);
    let { active } = history;
    let draft = draftInReview(history, prior);
    const source = draft ?? history.source;
    let children = await read(kinds, source);

    if (isChanged("activate") || kinds.some(({ name }) => isChanged(name))) {
      const activates = member(state, "activate") !== false;
      const edited = findEdits(kinds, change, children).map(({ kind }) => kind);
      const lacksVersion = (draft ?? active) === undefined && (activates || !prior);
      if (edited.length > 0 || lacksVersion) {
        const marker = await api.clone(source, call);
        await api.mark(marker, call);
        draft = marker.draft;
        let copied: ObjectValue = {};
        // A listing that lags behind the clone would hide the children that must be deleted.
        await untilVisible(call, async () => {
          copied = await read(edited, marker.draft);
          return edited.every(({ name }) => hasAny(copied, name) || !hasAny(children, name));
        });
        const edits = findEdits(edited, change, copied);
        await applyEdits(edits, api.clientAt(draft), change, call);
        // A child that was made anew has lost those below it.
        const below = kinds.filter(isBelowAnother);
        const lost = findEdits(below, change, await read(below, draft));
        await applyEdits(lost.map(onlyCreations), api.clientAt(draft), change, call);
        children = await read(kinds, draft);
      }
      if (draft !== undefined) await api.validate(draft, call);
      if (draft !== undefined && activates) {
        await api.activate(draft, active, call);
        [active, draft] = [draft, undefined];
      }
    }
    const observed = await this.itself.read(state, call);
    return { ...observed, ...children, ...this.status(state, { active, draft }) };
  }
}
