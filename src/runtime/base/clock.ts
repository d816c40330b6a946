/** This steady clock counts milliseconds. `performance.now()` would load eight Node modules. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}
