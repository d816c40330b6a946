import type { Attributes } from "../../definition/attribute.js";
import type { ObjectValue } from "../values/value.js";
import type { FieldHistory } from "./field-history.js";
import { ProviderError } from "../base/errors.js";
import type { Instance } from "./types.js";
import { loadHistory, storeHistory, type StoredHistory } from "./stored-history.js";

/** The format rises when a field is added or changes its meaning. Format 1 is a subset of 2. */
const FORMAT = 2;

/** The provider keeps this beside a resource's state. */
export interface PrivateState {
  readonly history: FieldHistory | undefined;
  /** The object was not created by this provider, so a null create-only value is just unread. */
  readonly imported: boolean;
  /** No apply of ours wrote the state, so its history says what it held, not what was configured. */
  readonly unrecorded?: boolean | undefined;
  /** The server spells these parts of the address otherwise than the state. Names are dotted. */
  readonly location?: Readonly<Record<string, string>> | undefined;
  readonly versions?: VersionRecord | undefined;
  /** Updates that did not finish were to write the values with these digests. */
  readonly attempts?: readonly string[] | undefined;
}

/** A nested parent or an activation keeps what the API's list of versions does not tell. */
export interface VersionRecord {
  /** No version up to this one is taken for a draft, since it may have been live. */
  readonly highestLive?: string | undefined;
  /** This version was live in the default environment, and counts while the state names none. */
  readonly lastLive?: string | undefined;
  readonly ahead?: VersionAhead | undefined;
  /** The plan of the last refresh deletes the flat children with these revisions. */
  readonly doomed?: readonly string[];
  /** The components with these names leave the state, or have left it, without a deletion. */
  readonly staying?: readonly string[];
  /** Plans since the last activation were to delete these revisions, which are no components. */
  readonly unlisted?: readonly string[] | undefined;
}

/** The provider has staged this version or left it for review, so it is ahead of the live one. */
export interface VersionAhead {
  readonly version: string;
  /** The version builds on this one, which was live in the default environment. */
  readonly source: string;
  /** By kind, the version's children had these digests when it was checked. */
  readonly digests: Readonly<Record<string, string>>;
  /** The instance had these kinds before any version was ahead. Both parts are JSON text. */
  readonly basis: { readonly state: string; readonly private: string };
  /** The values with these digests have been configured since, and somebody may put them live. */
  readonly attempts: readonly string[];
}

interface StoredPrivateState {
  readonly format: number;
  /** Existing states hold the history under this key. */
  readonly mask?: StoredHistory;
  readonly imported?: boolean;
  readonly unrecorded?: boolean;
  readonly location?: PrivateState["location"];
  /** Default tags stood in for the omitted attributes that these computed ones show. */
  readonly defaulted?: readonly string[] | undefined;
  /** A plan tells its apply which top-level attributes really change. */
  readonly changed?: readonly string[];
  /** An object at a position read back with the content of this digest, which the state may lack. */
  readonly content?: string;
  readonly attempts?: readonly string[] | undefined;
  readonly drafted?: DraftedWrite | undefined;
  readonly versions?: VersionRecord | undefined;
}

/** A flat child keeps this from a write to a draft until a read shows that the draft went live. */
export interface DraftedWrite {
  /** The child had this revision before the write. A new child has none. */
  readonly revision?: string | undefined;
  readonly changed: readonly string[];
  /** The child had this private state before the write. */
  readonly before: string;
}

const decoder = new TextDecoder();

/** Private state that is absent, or another provider's, counts as that of an import. */
function parsePrivate(bytes: Uint8Array): StoredPrivateState {
  const parsed = JSON.parse(decoder.decode(bytes) || "{}") as Partial<StoredPrivateState> | null;
  if (parsed?.format === undefined) return { format: FORMAT, imported: true, unrecorded: true };
  if (parsed.format > FORMAT) {
    throw new ProviderError(
      "State from a newer provider",
      `This resource's private state has format ${String(parsed.format)}, and this build of the provider reads up to ${String(FORMAT)}. Upgrade the provider.`,
    );
  }
  return { ...parsed, format: FORMAT };
}

function serialize(stored: StoredPrivateState): Uint8Array {
  return Buffer.from(JSON.stringify(stored));
}

export function decodePrivateState(attributes: Attributes, instance: Instance): PrivateState {
  const stored = parsePrivate(instance.private);
  const { mask: history, imported = false, unrecorded, location, versions, attempts } = stored;
  const loaded = history && loadHistory({ kind: "object", attributes }, instance.state, history);
  return { imported, unrecorded, location, versions, attempts, history: loaded };
}

export function encodePrivateState(
  attributes: Attributes,
  state: ObjectValue,
  privateState: PrivateState,
): Instance {
  const history =
    privateState.history &&
    storeHistory({ kind: "object", attributes }, state, privateState.history);
  const stored = {
    format: FORMAT,
    mask: history,
    ...(privateState.imported && { imported: true }),
    ...(privateState.unrecorded && { unrecorded: true }),
    location: privateState.location,
    versions: privateState.versions,
    attempts: privateState.attempts,
  };
  return { state, private: serialize(stored) };
}

export function isUnrecorded(instance: Instance): boolean {
  return parsePrivate(instance.private).unrecorded === true;
}

/** An object is just imported until the first apply says what is configured. */
export function isJustImported({ imported, unrecorded, history }: PrivateState): boolean {
  return imported && !unrecorded && !history?.written;
}

/** A plan's private state is the prior one, with the names of the attributes that change. */
export function withChanges(prior: Instance | null, changed: readonly string[]): Uint8Array {
  return serialize({ ...(prior ? parsePrivate(prior.private) : { format: FORMAT }), changed });
}

export function plannedChanges(planned: Instance): ReadonlySet<string> {
  return new Set(parsePrivate(planned.private).changed);
}

export function defaultedIn(instance: Instance): readonly string[] {
  return parsePrivate(instance.private).defaulted ?? [];
}

export function withDefaulted(instance: Instance, names: readonly string[]): Instance {
  const defaulted = names.length > 0 ? names.toSorted() : undefined;
  return { ...instance, private: serialize({ ...parsePrivate(instance.private), defaulted }) };
}

export function contentIn(instance: Instance): string | undefined {
  return parsePrivate(instance.private).content;
}

export function withContent(instance: Instance, content: string): Instance {
  return { ...instance, private: serialize({ ...parsePrivate(instance.private), content }) };
}

export function attemptsIn(bytes: Uint8Array): readonly string[] {
  return parsePrivate(bytes).attempts ?? [];
}

export function withAttempts(instance: Instance, more: readonly string[]): Instance {
  if (more.length === 0) return instance;
  const stored = parsePrivate(instance.private);
  const attempts = [...new Set([...(stored.attempts ?? []), ...more])];
  return { ...instance, private: serialize({ ...stored, attempts }) };
}

export function versionRecordIn(instance: Instance | null): VersionRecord {
  return (instance && parsePrivate(instance.private).versions) ?? {};
}

export function withVersionRecord(instance: Instance, record: VersionRecord): Instance {
  const versions = Object.values(record).flat().some(Boolean) ? record : undefined;
  return { ...instance, private: serialize({ ...parsePrivate(instance.private), versions }) };
}

export function draftedWriteIn(instance: Instance): DraftedWrite | undefined {
  return parsePrivate(instance.private).drafted;
}

export function withDraftedWrite(instance: Instance, drafted: DraftedWrite | undefined): Instance {
  return { ...instance, private: serialize({ ...parsePrivate(instance.private), drafted }) };
}
