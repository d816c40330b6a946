import { addressOf } from "../../definition/address.js";
import {
  attributeAt,
  comparedAttributes,
  identifyingName,
  isReturned,
} from "../../definition/attribute-facts.js";
import { mapRecord } from "../../definition/records.js";
import type { ResourceModule } from "../modules.js";
import { ResourceApi } from "../calls/resource-api.js";
import { formatImportId, parseImportId } from "../lifecycle/import-id.js";
import type { Change } from "../lifecycle/remote.js";
import { type Call, ProviderError } from "../base/errors.js";
import { fingerprint } from "../values/fingerprint.js";
import { member, type ObjectValue, valueAt, withValueAt } from "../values/value.js";
import { compareVersions, type VersionHistory } from "./history.js";
import type { Parent } from "./parents.js";
import type { Revision } from "./revision.js";

/** Where a flat kind's ids come from the server, a clone may give its children new ones. */
export class Counterparts {
  private readonly address: readonly string[];
  private readonly generated: readonly string[];
  private readonly writable: readonly string[];
  /** People know a child by this attribute. The name is "" if there is none. */
  private readonly name: string;

  constructor(
    private readonly definition: ResourceModule,
    private readonly parent: Parent,
  ) {
    const { attributes, operations } = definition;
    this.address = addressOf(attributes, operations.read);
    this.name = identifyingName(attributes) ?? "";
    this.generated = this.address.filter(
      (name) => attributeAt(attributes, name)?.mode === "computed",
    );
    this.writable = comparedAttributes(attributes)
      .filter(([, attribute]) => isReturned(attribute, attributes) && attribute.wire !== false)
      .map(([name]) => name);
  }

  /** A child can move if it can have another id in another version, and be found there. */
  get canMove(): boolean {
    const { versioning } = this.definition;
    return this.generated.length > 0 && versioning?.role === "child" && !!versioning.list;
  }

  /** `child` with the id that it has in a version, or null. `written` is its last revision. */
  async find(
    child: ObjectValue,
    written: Revision | undefined,
    version: string,
    call: Call,
  ): Promise<ObjectValue | null> {
    if (!this.canMove || !written) return child;
    if (written.version === version) {
      const { attributes } = this.definition;
      return this.withIdOf(parseImportId(attributes, this.address, written.importId), child);
    }
    const listed = await this.list(version, child, call);
    const byId = listed.find((one) => this.idOf(one) === this.idOf(child));
    if (byId && this.isNamesake(byId, child)) return child;

    const earlier = await this.list(written.version, child, call);
    const siblings = earlier.filter((one) => this.idOf(one) !== written.importId);
    const namesakesOf = (wanted: ObjectValue): ObjectValue[] =>
      listed.filter(
        (one) =>
          this.isNamesake(one, wanted) && !siblings.some((other) => this.isSameChild(other, one)),
      );
    // After a write that never went live, the state is not what the child holds.
    const original = earlier.find((one) => !siblings.includes(one));
    const isStale = !byId && original && namesakesOf(child).length === 0;
    const namesakes = namesakesOf(isStale ? original : child);
    if (namesakes.length > 0) {
      const isNameShared = namesakes.length > 1 || siblings.some((s) => this.isNamesake(s, child));
      const found = isNameShared ? namesakes.filter((one) => this.isAlike(one, child)) : namesakes;
      if (!found[0] || found.length > 1) throw ambiguous(written, version);
      return this.withIdOf(found[0], child);
    }
    // The child was renamed, unless a sibling has been given its id.
    return byId && !siblings.some((other) => this.isNamesake(other, byId)) ? child : null;
  }

  /**
   * `find` misses an edited child with no name in the live version, since an edit leaves neither
   * its content nor, after a clone, its id. The result is null if the child was deleted.
   */
  async findEdited(
    child: ObjectValue,
    written: Revision | undefined,
    history: VersionHistory,
    call: Call,
  ): Promise<ObjectValue | null> {
    const { source } = history;
    if (!this.canMove || !written || !source || typeof this.nameOf(child) === "string") return null;
    const listed = await this.list(source, child, call);
    const past = history.versions.filter(
      ({ number }) =>
        number !== source &&
        !history.isDraft(number) &&
        compareVersions(number, written.version) >= 0,
    );
    for (const { number } of past.reverse()) {
      const before = await this.list(number, child, call);
      if (!before.some((one) => this.isAlike(one, child))) continue;
      const keepsIds = before.some((one) => listed.some((other) => this.isSameChild(one, other)));
      const added = listed.filter((one) => !before.some((other) => this.isAlike(one, other)));
      if (keepsIds || added.length === 0) return null;
      const gone = before.filter((one) => !listed.some((other) => this.isAlike(one, other)));
      const [edited = {}] = added;
      const agreed = this.writable.filter((name) => this.isAlike(edited, child, [name]));
      if (added.length + gone.length > 2 || 2 * agreed.length < this.writable.length)
        throw ambiguous(written, source);
      return this.withIdOf(edited, child);
    }
    return null;
  }

  /** `child` with the id of each child of its name in a version. None where there are no names. */
  async named(child: ObjectValue, version: string, call: Call): Promise<ObjectValue[]> {
    if (!this.canMove || typeof this.nameOf(child) !== "string") return [];
    const listed = await this.list(version, child, call);
    return listed
      .filter((one) => this.isNamesake(one, child))
      .map((one) => this.withIdOf(one, child));
  }

  /** The change's later calls go to `at`. The state keeps its planned id until a refresh. */
  redirected(change: Change, at: ObjectValue): Change {
    if (!this.canMove) return change;
    return {
      ...change,
      planned: this.withIdOf(at, change.planned),
      record: (reply) => this.withIdOf(at, change.record(reply)),
      // The child's id in a draft is found anew by each read.
      foundAt: () => undefined,
    };
  }

  private withIdOf(holder: ObjectValue, child: ObjectValue): ObjectValue {
    return this.generated
      .map((name) => name.split("."))
      .reduce((moved, path) => withValueAt(moved, path, valueAt(holder, path) ?? null), child);
  }

  private async list(version: string, child: ObjectValue, call: Call): Promise<ObjectValue[]> {
    const { attributes, operations, versioning } = this.definition;
    if (versioning?.role !== "child" || !versioning.list) return [];
    const api = new ResourceApi(attributes, this.parent.api.clientAt(version), operations.gone);
    const above = this.address.filter((name) => !this.generated.includes(name));
    const place = mapRecord(child, (value, name) => (above.includes(name) ? value : undefined));
    return (await api.list(versioning.list, child, call)).map((one) => ({ ...one, ...place }));
  }

  private idOf(child: ObjectValue): string | undefined {
    return formatImportId(this.address, child);
  }

  private nameOf(child: ObjectValue): unknown {
    return this.writable.includes(this.name) ? member(child, this.name) : undefined;
  }

  private isSameChild(one: ObjectValue, other: ObjectValue): boolean {
    return this.idOf(one) === this.idOf(other) && this.isNamesake(one, other);
  }

  /** A child with no name goes by its content. */
  private isNamesake(listed: ObjectValue, child: ObjectValue): boolean {
    const hasName = typeof this.nameOf(listed) === "string";
    return this.isAlike(listed, child, hasName ? [this.name] : this.writable);
  }

  /** Only what the listing shows is compared. */
  private isAlike(listed: ObjectValue, child: ObjectValue, names = this.writable): boolean {
    return names.every((name) => {
      const type = attributeAt(this.definition.attributes, name)?.type;
      const shown = member(listed, name);
      if (!type || shown === undefined) return true;
      return (
        fingerprint(type, shown, undefined) === fingerprint(type, member(child, name), undefined)
      );
    });
  }
}

function ambiguous({ resource, importId }: Revision, version: string): ProviderError {
  return new ProviderError(
    "A child cannot be told from its siblings",
    `Version ${version} does not have ${resource} ${JSON.stringify(importId)} under that id, and no name tells which child it is. Give each child a name of its own if it can have one. Then remove this one from the state, and import it if it still exists.`,
  );
}
