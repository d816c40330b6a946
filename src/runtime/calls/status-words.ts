import { isScalar } from "../values/value.js";
import type { StatusValues } from "../../definition/waiting.js";

export type Phase = "pending" | "done" | "failed";

const UNDER_WAY = /ing$|progress|queued|scheduled|started|submitted|accepted|^(new|false)$/;
const FAILED = /fail|error|cancel|abort|timedout|timeout|reject|denied|expired|unsuccessful/;
const DONE = /^(succe|complete|done$|finished$|ok$|ready$|available$|applied$|processed$|true$)/;
const DELETED = /^(deleted|destroyed|terminated|removed)$/;

/** Without case and separators, so that `in_progress` and `InProgress` are one word. */
export function plainWord(value: unknown): string {
  return String(value)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

export function isAmong(values: StatusValues | undefined, status: unknown): boolean {
  return isScalar(status) && (values ?? []).some((one) => plainWord(one) === plainWord(status));
}

/** What a task's status usually means. Undefined for a word that does not tell. */
export function usualPhase(status: unknown): Phase | undefined {
  const word = plainWord(status);
  if (UNDER_WAY.test(word)) return "pending";
  if (FAILED.test(word)) return "failed";
  return DONE.test(word) ? "done" : undefined;
}

export function meansDeleted(status: unknown): boolean {
  return DELETED.test(plainWord(status));
}
