import { addressOf } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import type { Activation } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote } from "../remote/http-remote.js";
import { ResourceApi } from "../calls/resource-api.js";
import { formatImportId } from "../lifecycle/import-id.js";
import type { Call } from "../base/errors.js";
import { withDigests } from "../values/digest.js";
import { fingerprint } from "../values/fingerprint.js";
import { member, type ObjectValue } from "../values/value.js";
import { Counterparts } from "./counterpart.js";
import type { Marker } from "./marker.js";
import type { Parent, VersionContext } from "./parents.js";
import { type ChildName, formatName, type Revision } from "./revision.js";
import { withoutAttributes } from "./version-attributes.js";

/** A parent as its activation sees it. `state` holds the parameters that find it. */
export interface Family {
  readonly activation: Activation;
  readonly parent: Parent;
  readonly state: ObjectValue;
  readonly context: VersionContext;
}

export function familyOf(
  activation: Activation,
  holder: ObjectValue,
  context: VersionContext,
): Family {
  const { versions } = activation;
  const state = mapRecord(versions.parameters, (_, name) => member(holder, name) ?? null);
  return { activation, state, context, parent: context.parents.get(versions, holder) };
}

export interface Component extends Revision {
  readonly values: ObjectValue;
  readonly content: string;
  readonly hasGeneratedId: boolean;
}

/** Equal for children with the same writable values. */
export function contentOf(attributes: Attributes, child: ObjectValue): string {
  return fingerprint({ kind: "object", attributes }, withDigests(attributes, child), undefined);
}

/** For messages. */
export function showChild({ resource, importId }: ChildName): string {
  return `${resource} ${JSON.stringify(importId)}`;
}

/** A child's calls, in one version of its parent. */
export function childInVersion(
  { attributes, operations }: ResourceModule,
  { api }: Parent,
  version: string,
  typeName?: string,
): HttpRemote {
  const own = withoutAttributes(attributes, ["revision"]);
  return new HttpRemote(own, operations, api.clientAt(version), typeName);
}

/** Every child in a version, of the kinds that can be listed or are singletons. */
export async function componentsOf(
  family: Family,
  version: string,
  call: Call,
): Promise<Component[]> {
  const { activation, parent, state, context } = family;
  const isAddressed = (address: readonly string[]): boolean =>
    formatImportId(address, state) !== undefined;
  const listings = activation.children.map(async (resource) => {
    const definition = await context.definition(resource);
    const { attributes, operations, versioning } = definition;
    const list = versioning?.role === "child" ? versioning.list : undefined;
    const remote = childInVersion(definition, parent, version);
    const api = new ResourceApi(attributes, parent.api.clientAt(version), operations.gone);
    const children = isAddressed(remote.address)
      ? [await remote.read(state, call)].filter((child) => child !== null)
      : list && isAddressed(addressOf(attributes, list))
        ? await api.list(list, state, call)
        : [];
    const hasGeneratedId = new Counterparts(definition, parent).canMove;
    return children.map((values) => ({
      resource,
      version,
      values,
      importId: formatImportId(remote.address, { ...values, ...state }) ?? "",
      content: contentOf(attributes, values),
      hasGeneratedId,
    }));
  });
  return (await Promise.all(listings)).flat();
}

/** A clone may have given new ids to children that are otherwise the same, or of the same name. */
function underLiveIds(drafted: readonly Component[], live: readonly Component[]): Component[] {
  const [draftIds, liveIds] = [new Set(drafted.map(formatName)), new Set(live.map(formatName))];
  const likeness = ({ resource, values, content }: Component): string => {
    const name = member(values, "name");
    return JSON.stringify([resource, typeof name === "string" ? name : content]);
  };
  const moved = new Map(
    live
      .filter((one) => one.hasGeneratedId && !draftIds.has(formatName(one)))
      .map((one) => [likeness(one), one]),
  );
  return drafted.map((one) => {
    const original = liveIds.has(formatName(one)) ? undefined : moved.get(likeness(one));
    if (original) moved.delete(likeness(one));
    return { ...one, importId: (original ?? one).importId };
  });
}

/** One line for each child in which a draft, less its postponed deletions, differs from `live`. */
export async function draftDifferences(
  family: Family,
  { draft, postponed = [] }: Marker,
  live: string | undefined,
  call: Call,
): Promise<string[]> {
  const contents = (components: readonly Component[]): Map<string, string> =>
    new Map(components.map((one) => [showChild(one), one.content]));
  const lived = live === undefined ? [] : await componentsOf(family, live, call);
  const before = contents(lived);
  const drafted = await componentsOf(family, draft, call);
  const staying = drafted.filter((one) => !postponed.includes(formatName(one)));
  const after = contents(underLiveIds(staying, lived));
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((name) => {
    if (before.get(name) === after.get(name)) return [];
    const verb = !before.has(name) ? "added" : after.has(name) ? "changed" : "removed";
    return [`${verb}: ${name}`];
  });
}
