import type { AttributeRecord } from "../compatibility/record.js";
import { OverlayEntry } from "./entry.js";

const PLAIN_TYPE = /^(string|number|bool|(list|set|map)\((string|number|bool)\))$/;
/** Such an argument tunes the old provider's own work, and nothing of the object. */
const TUNING = /^(skip|wait)_|(^|_)(insecure|retry|retries|timeout|debug|user_agent)(_|$)/;

/**
 * An old argument that nothing matches is accepted for as long as it is empty, because modules
 * often pass null. It is never ignored on a guess, unless it only tunes the provider.
 */
export function addedEntry(
  name: string,
  { type, mode, flags }: AttributeRecord,
  isTunable = true,
): OverlayEntry | undefined {
  if (mode !== "optional" || !PLAIN_TYPE.test(type) || flags.includes("write-only"))
    return undefined;
  const value = { type, ...(flags.includes("sensitive") && { sensitive: true }) };
  return isTunable && TUNING.test(name)
    ? new OverlayEntry({ ...value, ignore: true }, [`${name} is accepted and has no effect`])
    : new OverlayEntry({ ...value, unsupported: true });
}
