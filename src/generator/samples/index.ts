export { FunctionCall, Expression, hclBlock, hclFile, hclString, type HclBlock } from "./hcl.js";
export type { HclObject, HclValue } from "./hcl.js";
export { sampleAttributes, sampleValue, type SampleOptions } from "./sample.js";
export { isIdName } from "../../definition/words.js";
export { unusedId } from "./scalars.js";
export { referenceTo, writtenForm } from "./written-form.js";
