import type { Call } from "../base/errors.js";
import { isList, isObject, UNKNOWN, type ObjectValue, type Value } from "../values/value.js";
import { hookFailure } from "./guard.js";
import type { Validator } from "./types.js";

class NotYetKnown extends Error {}

/** A model has no nulls, so they are left out. Reading an unknown value throws. */
function asModel(value: Value): unknown {
  if (!isList(value) && !isObject(value)) return value;
  const model = isList(value) ? [] : {};
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null && !isList(value)) continue;
    const get = (): unknown => {
      if (inner === UNKNOWN) throw new NotYetKnown();
      return asModel(inner);
    };
    Object.defineProperty(model, key, { get, enumerable: true });
  }
  return model;
}

export function runValidator(
  hook: string,
  validate: Validator<ObjectValue>,
  { config, secrets }: { readonly config: ObjectValue; readonly secrets: readonly string[] },
  call: Call,
): void {
  try {
    validate(asModel(config) as ObjectValue, ({ message, attribute, severity = "error" }) => {
      const summary = severity === "error" ? "Invalid configuration" : "Doubtful configuration";
      const path = attribute === undefined ? [] : [attribute];
      call.report({ severity, summary, detail: message, path });
    });
  } catch (error) {
    if (!(error instanceof NotYetKnown)) throw hookFailure(hook, error, secrets);
  }
}
