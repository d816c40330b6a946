// What the generator and the lab use of the runtime's values.
export { brokenConstraint } from "./constraints.js";
export { durationMs } from "./rules/duration.js";
export { Decimal } from "./decimal.js";
export * from "./json.js";
export * from "./value.js";
