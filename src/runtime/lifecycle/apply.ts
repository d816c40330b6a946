import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, pick } from "../../definition/records.js";
import { withDigests } from "../values/digest.js";
import { member, type ObjectValue } from "../values/value.js";
import { authoredState } from "./authored.js";
import { desiredState } from "./desired.js";
import { isFindable, withImportId } from "./import-id.js";
import { located, locationOf, withAddress } from "./location.js";
import { mismatchWarnings, movedWarning } from "./mismatch-warnings.js";
import { unchangedWithExtras } from "./plan-resource.js";
import { planState } from "./plan.js";
import {
  type PrivateState,
  plannedChanges,
  decodePrivateState,
  encodePrivateState,
} from "./private-state.js";
import { refreshState } from "./refresh.js";
import type { Change, Remote } from "./remote.js";
import { type Review, reviewState } from "./review.js";
import { withoutSecretCopies } from "./secret-copies.js";
import { type Call, ProviderError, toDiagnostic } from "../base/errors.js";
import type { Instance, PlannedChange } from "./types.js";
import { mergeReplies, settleState } from "./settle.js";
import { withoutIdleSecrets, withSecretsOf } from "./write-only.js";

/** The result of a create or an update is what must be stored, also after an error. */
export async function applyChange(
  attributes: Attributes,
  remote: Remote,
  plannedChange: PlannedChange,
  call: Call,
): Promise<Instance | null> {
  const { prior } = plannedChange;
  const change = new AppliedChange(attributes, remote.address, plannedChange);
  if (prior && change.changed.size === 0) return change.withoutRequest(prior);
  try {
    const readBack = await (prior
      ? remote.update(change, change.located(prior), call)
      : remote.create(change, call));
    return await change.succeeded(readBack, call);
  } catch (error) {
    const isPartial = error instanceof ProviderError && error.effect === "none" && change.hasReply;
    call.report(toDiagnostic(isPartial ? error.withDetail(error.detail, "applied") : error));
    return change.failed();
  }
}

export class AppliedChange implements Change {
  readonly planned: ObjectValue;
  readonly authored: ObjectValue;
  readonly changed: ReadonlySet<string>;
  readonly before: Instance;
  versions: Change["versions"];
  readonly #privateState: PrivateState;
  readonly #prior: ObjectValue | undefined;
  /** The meant state is the plan without the ignored extras that it holds only to show no removal. */
  readonly #meant: ObjectValue;
  readonly #withExtras: ObjectValue;
  #location: PrivateState["location"];
  #replies: ObjectValue | undefined;

  constructor(
    private readonly attributes: Attributes,
    private readonly address: readonly string[],
    { prior, planned, config: given }: PlannedChange,
  ) {
    const config = withDigests(attributes, given);
    this.#prior = prior ?? undefined;
    this.before = { state: prior ?? {}, private: planned.private };
    this.#privateState = decodePrivateState(attributes, this.before);
    this.versions = this.#privateState.versions;
    const bare = prior && planState(attributes, config, prior, this.#privateState);
    const kept = bare ? unchangedWithExtras(bare, config) : [];
    const isKept = (name: string): boolean => kept.includes(name);
    this.#withExtras = pick(planned.state, isKept);
    this.#meant = { ...planned.state, ...pick(bare?.state ?? {}, isKept) };
    this.authored = authoredState(attributes, config, this.#meant);
    const changed = prior ? plannedChanges(planned) : Object.keys(this.authored);
    this.changed = withSecretsOf(attributes, changed);
    this.#location = mapRecord(this.#privateState.location ?? {}, (text, name) =>
      this.changed.has(name.replace(/\..*/, "")) ? undefined : text,
    );
    this.planned = located(attributes, this.#meant, this.#location);
  }

  get hasReply(): boolean {
    return this.#replies !== undefined;
  }

  readonly refreshed = (fresh: ObjectValue): ObjectValue => {
    const observed = withDigests(this.attributes, fresh);
    return refreshState(this.attributes, this.#prior ?? null, observed, this.#privateState.history)
      .value;
  };

  readonly desired = (fresh: ObjectValue | undefined): ObjectValue =>
    desiredState(this.attributes, {
      authored: withoutIdleSecrets(this.attributes, this.authored, this.changed),
      planned: this.#meant,
      prior: this.#prior,
      fresh: fresh && withDigests(this.attributes, fresh),
      history: this.#privateState.history,
    });

  readonly record = (reply: ObjectValue): ObjectValue => {
    const observed = withDigests(this.attributes, reply);
    this.#replies = mergeReplies(this.attributes, this.#replies, observed);
    return located(this.attributes, this.#settle(this.#replies), this.#location);
  };

  readonly disown = (): void => {
    this.#replies = undefined;
  };

  readonly foundAt = (at: ObjectValue): void => {
    this.#location = locationOf(this.address, this.#meant, at);
  };

  readonly mismatches = (observed: ObjectValue): Review["mismatches"] =>
    this.#review(this.#settle(observed), observed).mismatches;

  readonly unmet = (observed: ObjectValue): string[] => {
    const names = new Set(this.mismatches(observed).map(({ path }) => String(path[0])));
    return [...names].filter((name) => this.changed.has(name));
  };

  /** The prior state gets the address that the object really had. */
  located(prior: ObjectValue): ObjectValue {
    return located(this.attributes, prior, this.#privateState.location);
  }

  withoutRequest(prior: ObjectValue): Instance {
    const state = settleState(this.attributes, this.#meant, prior);
    return this.#stored(state, this.#review(state, undefined), this.located(prior));
  }

  async succeeded(readBack: ObjectValue, call: Call): Promise<Instance> {
    const at = this.record(readBack);
    const state = this.#settle(this.#replies);
    const review = this.#review(state, readBack);
    const moved = Object.keys(locationOf(this.address, state, at) ?? {});
    const warnings = await mismatchWarnings(review.mismatches);
    for (const warning of [...warnings, ...movedWarning(this.attributes, moved)]) {
      call.report(warning);
    }
    return this.#stored(state, review, at);
  }

  /** A failed update keeps the old state, but must not lose an object that it has renamed. */
  failed(): Instance | null {
    const { attributes, address } = this;
    const reached = located(attributes, this.#settle(this.#replies), this.#location);
    const isFound = this.hasReply && isFindable(address, reached);
    if (this.#prior && !isFound)
      return encodePrivateState(attributes, this.#prior, this.#privateState);
    if (this.#prior) {
      const kept = withAddress(this.#prior, address, reached);
      return encodePrivateState(attributes, kept, { ...this.#privateState, location: undefined });
    }
    return isFound ? this.#stored(reached, this.#review(reached, this.#replies), reached) : null;
  }

  #settle(replies: ObjectValue = {}): ObjectValue {
    const { attributes, address } = this;
    const shown = withoutSecretCopies(attributes, address, replies, [this.authored, this.#prior]);
    const state = settleState(attributes, this.#meant, shown);
    return settleState(attributes, this.#meant, withImportId(attributes, address, shown, state));
  }

  #review(state: ObjectValue, observed: ObjectValue | undefined): Review {
    return reviewState(this.attributes, {
      state,
      planned: this.#meant,
      authored: this.authored,
      observed: observed && withDigests(this.attributes, observed),
      prior: this.#prior,
      priorHistory: this.#privateState.history,
    });
  }

  #stored(state: ObjectValue, { history }: Review, at: ObjectValue): Instance {
    const location = locationOf(this.address, state, at);
    const instance = encodePrivateState(this.attributes, state, {
      ...this.#privateState,
      history,
      location,
      versions: this.versions,
      attempts: undefined,
    });
    const shown = settleState(this.attributes, this.#withExtras, this.#replies ?? this.#prior);
    return { ...instance, state: mapRecord(state, (value, name) => member(shown, name) ?? value) };
  }
}
