import type { Attributes } from "../../definition/attribute.js";
import type { ObjectValue } from "../values/value.js";
import type { FieldHistory } from "./field-history.js";
import { ProviderError } from "../base/errors.js";
import type { Instance } from "./types.js";
import { loadHistory, storeHistory, type StoredHistory } from "./stored-history.js";

/** Raise it whenever a field is added or changes its meaning. Format 1 is a subset of format 2. */
const FORMAT = 2;

/** What the provider keeps beside a resource's state. */
export interface PrivateState {
  readonly history: FieldHistory | undefined;
  /** The object was not created by this provider, so a null create-only value is just unread. */
  readonly imported: boolean;
  /** Nothing says how the object came into the state, so what was configured is not known either. */
  readonly unrecorded?: boolean | undefined;
  /** By dotted name, the parts of the address that the server spells otherwise than the state. */
  readonly location?: Readonly<Record<string, string>> | undefined;
}

interface Stored {
  readonly format: number;
  readonly mask?: StoredHistory;
  readonly imported?: boolean;
  readonly unrecorded?: boolean;
  readonly location?: PrivateState["location"];
  /** Only between plan and apply: the top-level attributes that really change. */
  readonly changed?: readonly string[];
}

const decoder = new TextDecoder();

/** Private state that is absent, or another provider's, counts as that of an import. */
function parsePrivate(bytes: Uint8Array): Stored {
  const parsed = JSON.parse(decoder.decode(bytes) || "{}") as Partial<Stored> | null;
  if (parsed?.format === undefined) return { format: FORMAT, imported: true, unrecorded: true };
  if (parsed.format > FORMAT) {
    throw new ProviderError(
      "State from a newer provider",
      `This resource's private state has format ${String(parsed.format)}, and this build of the provider reads up to ${String(FORMAT)}. Upgrade the provider.`,
    );
  }
  return { ...parsed, format: FORMAT };
}

function serialize(stored: Stored): Uint8Array {
  return Buffer.from(JSON.stringify(stored));
}

export function decodePrivateState(attributes: Attributes, instance: Instance): PrivateState {
  const { mask: history, imported = false, unrecorded, location } = parsePrivate(instance.private);
  const loaded = history && loadHistory({ kind: "object", attributes }, instance.state, history);
  return { imported, unrecorded, location, history: loaded };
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
    ...(privateState.unrecorded && !history?.w && { unrecorded: true }),
    location: privateState.location,
  };
  return { state, private: serialize(stored) };
}

/** Whether the object was imported, and no apply has yet said what is configured. */
export function isJustImported({ imported, unrecorded, history }: PrivateState): boolean {
  return imported && !unrecorded && !history?.written;
}

/** The private state of a plan: the prior one, and what the plan found changed. */
export function withChanges(prior: Instance | null, changed: readonly string[]): Uint8Array {
  return serialize({ ...(prior ? parsePrivate(prior.private) : { format: FORMAT }), changed });
}

export function plannedChanges(planned: Instance): ReadonlySet<string> {
  return new Set(parsePrivate(planned.private).changed);
}
