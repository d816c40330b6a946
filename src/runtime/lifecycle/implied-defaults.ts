import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { mapObjects } from "../values/parts.js";
import type { ObjectValue } from "../values/value.js";
import { toState } from "./refresh.js";
import { defaultValue } from "./removal.js";

/** The configuration gains the default of each omitted attribute that implies one. */
export function withImpliedDefaults(attributes: Attributes, config: ObjectValue): ObjectValue {
  return mapRecord(config, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute) return value;
    if (value !== null) return mapObjects(attribute.type, value, withImpliedDefaults);
    if (attribute.defaultFrom !== undefined) return own(config, attribute.defaultFrom) ?? null;
    return attribute.impliesDefault ? toState(attribute.type, defaultValue(attribute)) : null;
  });
}
