/** Explanations say why a definition is as it is. Their tables have the same names as the definition's. */
export interface Explanations {
  readonly resources: Readonly<Record<string, Explanation>>;
  readonly dataSources: Readonly<Record<string, Explanation>>;
  readonly ephemeralResources: Readonly<Record<string, Explanation>>;
  readonly actions: Readonly<Record<string, Explanation>>;
  /** Nothing generated uses these POSTs, PUTs, PATCHes and DELETEs. They are in the spec's order. */
  readonly unusedOperations: readonly UnusedOperation[];
  /** An author should confirm or correct these decisions. The worst comes first. */
  readonly decisions: readonly Decision[];
}

export interface Explanation {
  readonly guesses: readonly Guess[];
  /** By dotted attribute name: why it has its mode, and why it replaces. */
  readonly reasons: Readonly<Record<string, readonly string[]>>;
}

/** A guess is a decision that the spec does not state, such as the id field or the envelope. */
export interface Guess {
  /** The block holds what was decided at this path, such as `["operations", "read"]`. */
  readonly about: readonly string[];
  /** The text is a whole sentence. */
  readonly text: string;
  /** A guess has a doubt if it would do harm to be wrong. */
  readonly doubt?: Omit<Decision, "text">;
}

/** The worst comes first. */
export const DECISION_KINDS = ["replacement", "key", "left-out", "name"] as const;

export interface Decision {
  readonly kind: (typeof DECISION_KINDS)[number];
  readonly resource: string;
  readonly text: string;
  /** This entry of `x-terraform.resources` settles it. */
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
  /** The operation is `METHOD path`, as the spec writes it. */
  readonly operation: string;
  readonly reason: string;
}
