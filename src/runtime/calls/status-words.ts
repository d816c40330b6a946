import type { StatusValues } from "../../definition/waiting.js";
import { plainWord } from "../../definition/words.js";
import { isScalar } from "../values/value.js";

export function isAmong(values: StatusValues | undefined, status: unknown): boolean {
  return isScalar(status) && (values ?? []).some((one) => plainWord(one) === plainWord(status));
}
