// What the generator and the lab use of the runtime's values.
export { brokenConstraint } from "./constraints.js";
export { durationMs } from "./rules/duration.js";
export { Decimal } from "./decimal.js";
export * from "./json.js";
export * from "./value.js";
export { coerceScalar } from "./coerce.js";
export { showPath, showValue } from "./display.js";
export {
  canonicalText,
  enter,
  isBlank,
  isEmpty,
  isZero,
  sameScalar,
  type RuleScope,
  unsetWord,
} from "./equality.js";
export { fingerprint } from "./fingerprint.js";
export { covers } from "./matching.js";
export { matchesPattern } from "./pattern.js";
export * as rules from "./rules/index.js";
export { suggestRule } from "./rules/suggest.js";
export { type TextRule } from "./rules/text-rule.js";
export { hasMaskForm } from "./secrecy.js";
export { scalarsIn, textsIn } from "./parts.js";
