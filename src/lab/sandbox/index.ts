export { chooseResources, isSingleton, isUndeletable } from "./choose.js";
export type { Choice, ChooseOptions, Chosen } from "./choose.js";
export { askConsent, checkEndpoint } from "./consent.js";
export { type Interrupts, withInterrupts } from "./interrupts.js";
export { type Leftover, renderLeftovers } from "./leftovers.js";
export { addressAttributes, type Link } from "./parents.js";
export { type AuthorValues, type GivenValues, readValues, runSuffix } from "./values-file.js";
