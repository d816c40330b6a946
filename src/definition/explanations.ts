/** Why a definition is as it is. Its tables have the same names as the definition's. */
export interface Explanations {
  readonly resources: Readonly<Record<string, Explanation>>;
  readonly dataSources: Readonly<Record<string, Explanation>>;
  readonly ephemeralResources: Readonly<Record<string, Explanation>>;
  readonly actions: Readonly<Record<string, Explanation>>;
  /** Every POST, PUT, PATCH and DELETE that nothing generated uses, in the spec's order. */
  readonly unusedOperations: readonly UnusedOperation[];
  /** What an author should confirm or correct, worst first. */
  readonly decisions: readonly Decision[];
}

export interface Explanation {
  readonly guesses: readonly Guess[];
  /** By dotted attribute name: why it has its mode, and why it replaces. */
  readonly reasons: Readonly<Record<string, readonly string[]>>;
}

/** A decision that the spec does not state, such as the id field or the envelope. */
export interface Guess {
  /** Where the block holds what was decided, such as `["operations", "read"]`. */
  readonly about: readonly string[];
  /** A sentence. */
  readonly text: string;
  /** Present where a wrong guess would do harm. */
  readonly doubt?: Omit<Decision, "text">;
}

/** The worst comes first. */
export const DECISION_KINDS = ["replacement", "key", "left-out", "name"] as const;

export interface Decision {
  readonly kind: (typeof DECISION_KINDS)[number];
  readonly resource: string;
  readonly text: string;
  /** The entry of `x-terraform.resources` that settles it. */
  readonly entry: object | false;
}

export const NO_EXPLANATIONS: Explanations = {
  resources: {},
  dataSources: {},
  ephemeralResources: {},
  actions: {},
  unusedOperations: [],
  decisions: [],
};

export interface UnusedOperation {
  /** `METHOD path` as the spec writes it. */
  readonly operation: string;
  readonly reason: string;
}
