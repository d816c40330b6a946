import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";

/** A plan must not destroy the object only for changes that the API can make in place. */
export function checkNeeded(attributes: Attributes, requiresReplace: readonly Path[]): void {
  const names = requiresReplace.map(([name]) => String(name));
  const operations = names.map((name) => own(attributes, name)?.changedBy);
  const [[name], [operation]] = [names, operations];
  if (name === undefined || operation === undefined || operations.includes(undefined)) return;
  throw new ProviderError(
    "A replacement may not be meant",
    `A change of ${name} would destroy the object, though ${operation} changes it in place. To keep the object, remove ${name} from the configuration or add it to ignore_changes, and make the change through that operation or its resource. To replace the object, run taint on it first.`,
    [name],
  );
}
