/** Milliseconds on a steady clock. `performance.now()` would load eight of Node's modules first. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}
