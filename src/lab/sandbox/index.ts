export { chooseResources, isSingleton, isUndeletable } from "./choose.js";
export type { ResourceSelection, ChooseOptions, Chosen } from "./choose.js";
export { askConsent, checkEndpoint } from "./consent.js";
export { type Interrupts, withInterrupts } from "./interrupts.js";
export { type Leftover, renderLeftovers } from "./leftovers.js";
export { addressAttributes, type Link } from "./parents.js";
export { type AuthorValues, type GivenValues, readValues, runSuffix } from "./values-file.js";
export { Narrowing } from "./narrowing.js";
export { mentions, namedIn } from "./refusals.js";
export { asState, holding, merge } from "./values.js";

/** Every command that writes to a server takes these options. */
export interface SandboxOptions {
  /** The author's values file is at this path. */
  readonly values?: string;
  readonly yes?: boolean;
  readonly singletons?: boolean;
  readonly undeletable?: boolean;
}
