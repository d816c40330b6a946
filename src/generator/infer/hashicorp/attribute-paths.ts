import type { Operation } from "../../../definition/operation.js";
import { nestedAttributes } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";

/**
 * The configuration names a field from the top of a body, and a wire path from inside any envelope.
 * The result is undefined where no attribute is there.
 */
export function wirePathOf(
  location: string,
  attributes: readonly InferredAttribute[],
  requests: readonly Operation[],
): string | undefined {
  const envelopes = requests
    .flatMap(({ envelope, requestEnvelope }) => [envelope, requestEnvelope])
    .flatMap((path) => (path ? [`${path.filter((it) => typeof it === "string").join(".")}.`] : []));
  const inner = envelopes.flatMap((prefix) =>
    location.startsWith(prefix) ? [location.slice(prefix.length)] : [],
  );
  return [...inner, location].find((path) => exists(path.split("."), attributes));
}

function exists([step, ...rest]: readonly string[], level: readonly InferredAttribute[]): boolean {
  if (step === undefined) return true;
  return level.some(({ name, type, options }) => {
    if (options.inline ?? options.variant) return exists([step, ...rest], nestedAttributes(type));
    const isField = !options.importId && options.digestOf === undefined && !options.readFrom;
    return isField && (options.wire ?? name) === step && exists(rest, nestedAttributes(type));
  });
}
