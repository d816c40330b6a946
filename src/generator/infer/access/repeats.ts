import type { Operation } from "../../../definition/operation.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import type { RepeatOptions } from "./options.js";

const IDEMPOTENCY_KEY = /idempoten(cy|ce|t)([-_]?(key|token|id))?$/i;
const IF_MATCH = /^if-match$/i;
const REQUEST_ID = /(^|[-_])(request|correlation|trace|interaction)[-_]?(uu)?id$/i;
const PER_CALL_PROOF = /(^|[-_])(date|timestamp|nonce|signature|digest)$/i;

/** Such a header names one call, so each call needs a new value. */
export function isRequestId(name: string): boolean {
  return REQUEST_ID.test(name);
}

/** Such a header dates or signs one call, which no configured value can do. */
export function isPerCallProof(name: string): boolean {
  return PER_CALL_PROOF.test(name);
}

/** The runtime fills such a header, so it is no attribute. */
export function isRepeatHeader(name: string): boolean {
  return IDEMPOTENCY_KEY.test(name) || IF_MATCH.test(name);
}

/** The result makes an operation safe to repeat, and safe from other writers. */
export function repeatsOf(
  { method, parameters }: SpecOperation,
  options: RepeatOptions,
): Pick<Operation, "idempotent" | "idempotencyKey" | "ifMatch"> {
  const declared = (pattern: RegExp): SpecParameter | undefined =>
    parameters.find((each) => method !== "GET" && each.in === "header" && pattern.test(each.name));
  const { idempotent, idempotencyKey = declared(IDEMPOTENCY_KEY)?.name } = options;
  return {
    ...(idempotent !== undefined && { idempotent }),
    ...(typeof idempotencyKey === "string" && { idempotencyKey }),
    ...((options.ifMatch ?? declared(IF_MATCH) !== undefined) && {
      ifMatch: declared(IF_MATCH)?.required ? "required" : true,
    }),
  };
}
