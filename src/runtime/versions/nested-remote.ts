import type { Attributes } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import type { NestedParent } from "../../definition/versioning.js";
import type { Call } from "../base/errors.js";
import type { Change, Remote } from "../lifecycle/remote.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote } from "../remote/http-remote.js";
import { member, type ObjectValue } from "../values/value.js";
import type { VersionHistory } from "./history.js";
import {
  childRemote,
  childrenIn,
  kindValue,
  type TypedKind,
  typedKinds,
  versionReader,
} from "./kinds.js";
import { draftInReview, environmentIn, writeVersion } from "./nested-version.js";
import { parametersOf, type Parent, type VersionContext } from "./parents.js";
import { isForgotten } from "./reconcile.js";
import { activeVersions, versionAttributes, withoutAttributes } from "./version-attributes.js";

/** A parent that the API has no object for is there as long as its versions are. */
function implicitRemote(address: readonly string[]): Remote {
  const nothing = (): Promise<ObjectValue> => Promise.resolve({});
  return {
    address,
    read: nothing,
    create: nothing,
    update: nothing,
    delete: () => Promise.resolve(),
  };
}

/** A parent and its children are one object. A draft that fails is abandoned. */
export class NestedRemote implements Remote {
  readonly address: readonly string[];
  readonly scope: Remote["scope"];
  readonly checkAddress: Remote["checkAddress"];
  readonly rewrites: Remote["rewrites"];
  private readonly attributes: Attributes;
  /** These attributes are about the versions, and not about the parent itself. */
  private readonly added: readonly string[];
  private readonly itself: Remote;
  private readonly kinds: readonly TypedKind[];
  /** A singleton was there before the provider, and outlasts it. */
  readonly isSingleton: boolean;

  constructor(
    name: string,
    { attributes, operations }: ResourceModule,
    private readonly versioning: NestedParent,
    private readonly context: VersionContext,
  ) {
    const { kinds, versions, implicit } = versioning;
    const ofEnvironments = versions.environments ? ["environment", "active_versions"] : [];
    this.added = [
      ...Object.keys(kinds),
      "activate",
      "active_version",
      "draft_version",
      ...ofEnvironments,
    ];
    this.attributes = attributes;
    const fields = withoutAttributes(attributes, this.added);
    this.itself = implicit
      ? implicitRemote(Object.values(versions.parameters))
      : new HttpRemote(fields, operations, context.client, context.prefix + name);
    this.isSingleton = !operations.create;
    this.address = this.itself.address;
    this.scope = this.itself.scope;
    this.checkAddress = this.itself.checkAddress;
    this.rewrites = this.itself.rewrites;
    this.kinds = typedKinds(attributes, kinds);
  }

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const { api } = this.parentOf(state);
    const observed = await this.itself.read(state, call);
    const history = observed && (await api.history(call));
    if (!history || (this.versioning.implicit && history.source === undefined)) return null;
    const isImport = member(state, "activate") === null;
    const managed = this.kinds.filter(({ name }) => isImport || member(state, name) !== null);
    const draft = draftInReview(api, history, state);
    const version = draft ?? history.activeIn(environmentIn(api, state)) ?? history.source;
    const read = version === undefined ? undefined : versionReader(api, history, version, call);
    const reads = managed.map(async (kind) => {
      const children = await read?.(kind, childrenIn(member(state, kind.name)));
      return [kind.name, kindValue(kind, children ?? [])] as const;
    });
    const children = Object.fromEntries(await Promise.all(reads));
    const status = this.status(state, history, draft);
    if (member(status, "activate") === false || !api.versions.discard)
      return { ...observed, ...children, ...status };
    // A draft that a killed run left shows here, so that the next apply deletes it.
    const stale = history.ownDrafts.at(-1)?.number;
    return { ...observed, ...children, ...this.status(state, history, stale) };
  }

  async create(change: Change, call: Call): Promise<ObjectValue> {
    try {
      const state = change.record(await this.itself.create(this.ofParent(change), call));
      return await this.parentOf(state).lock.run(() => this.write(change, state, undefined, call));
    } catch (error) {
      // A tainted singleton would be destroyed first, and take the live children with it.
      if (this.isSingleton) change.disown();
      throw error;
    }
  }

  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue> {
    return this.parentOf(prior).lock.run(async () => {
      const state = change.record(await this.itself.update(this.ofParent(change), prior, call));
      // The parent was only read, so an error in the draft must not say that something was applied.
      if ([...change.changed].every((name) => this.added.includes(name))) change.disown();
      return this.write(change, state, prior, call);
    });
  }

  delete(state: ObjectValue, call: Call): Promise<void> {
    const { api, lock } = this.parentOf(state);
    return lock.run(async () => {
      if (!this.isSingleton) await api.deactivate(call);
      await this.itself.delete(state, call);
    });
  }

  /** The change is cut down to what the parent's own reads can show. */
  private ofParent(change: Change): Change {
    const isOwn = (name: string): boolean => !this.added.includes(name);
    return { ...change, unmet: (observed) => change.unmet(observed).filter(isOwn) };
  }

  private parentOf(state: ObjectValue): Parent {
    const { versions } = this.versioning;
    return this.context.parents.get(versions, parametersOf(versions, state));
  }

  /** A parent that should be live and is not shows as `activate = false`. */
  private status(
    state: ObjectValue,
    history: VersionHistory,
    draft: string | undefined,
  ): ObjectValue {
    const { api } = this.parentOf(state);
    const environment = environmentIn(api, state);
    const active = history.activeIn(environment);
    const byEnvironment = mapRecord(api.versions.environments ?? {}, (_, name) =>
      history.activeIn(name),
    );
    return {
      activate: member(state, "activate") !== false && active !== undefined,
      ...versionAttributes(this.attributes, { active, draft }),
      ...(environment !== undefined && {
        environment,
        active_versions: activeVersions(this.attributes, byEnvironment),
      }),
    };
  }

  private async write(
    change: Change,
    state: ObjectValue,
    prior: ObjectValue | undefined,
    call: Call,
  ): Promise<ObjectValue> {
    const { api } = this.parentOf(state);
    const { attributes, kinds } = this;
    for (const kind of kinds.filter(
      (one) => change.changed.has(one.name) && isForgotten(one, change),
    )) {
      // With no operation to call, this only warns.
      await childRemote(kind, api.clientAt(undefined)).delete({}, call);
    }
    const isNew = !prior && !this.isSingleton;
    const { history, draft, children } = await writeVersion(
      { api, attributes, kinds, change, prior, isNew },
      call,
    );
    const observed = await this.itself.read(state, call);
    return { ...observed, ...children, ...this.status(state, history, draft) };
  }
}
