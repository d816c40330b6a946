import { refusesReplacement } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";

/** A plan must not destroy the object only for changes that need no new object. */
export function checkNeeded(attributes: Attributes, requiresReplace: readonly Path[]): void {
  const names = requiresReplace.map(([name]) => String(name));
  const [name] = names;
  if (name === undefined || !names.every((one) => refusesReplacement(own(attributes, one) ?? {})))
    return;
  const { changedBy: operation, guardsData } = own(attributes, name) ?? {};
  const [why, how] =
    operation === undefined
      ? [guardsData ? "it may hold data" : "it is only an option of the create", ""]
      : [
          `${operation} changes it in place`,
          ", and make the change through that operation or its resource",
        ];
  throw new ProviderError(
    "A replacement may not be meant",
    `A change of ${name} would destroy the object, though ${why}. To keep the object, remove ${name} from the configuration or add it to ignore_changes${how}. To replace the object, run taint on it first.`,
    [name],
  );
}
