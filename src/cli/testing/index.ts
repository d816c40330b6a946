export { assertGolden } from "./golden.js";
export type { GoldenOptions } from "./golden.js";
