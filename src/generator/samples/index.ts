export { Call, Expression, hclBlock, hclFile, hclString, type HclBlock } from "./hcl.js";
export type { HclObject, HclValue } from "./hcl.js";
export { sampleAttributes, sampleValue, type SampleOptions } from "./sample.js";
export { isIdName, unusedId } from "./references.js";
