import { mapRecord } from "../../definition/records.js";
import type { StateUpgrade } from "../lifecycle/types.js";
import { type Json, parseJson, stringifyJson } from "../values/json.js";
import { isObject } from "../values/value.js";
import { hookFailure } from "./guard.js";
import type { Upgrades } from "./types.js";

/** The author's upgrades are wrapped to give plain JSON, and to fail under their own names. */
export function guardedUpgrades(
  resource: string,
  upgrades: Upgrades<object>,
): Record<number, StateUpgrade> {
  return mapRecord(upgrades, (upgrade, version): StateUpgrade => {
    return (stored) => {
      try {
        const fields = upgrade(stored);
        const state = fields instanceof Promise ? null : parseJson(stringifyJson(fields as Json));
        if (isObject(state)) return state;
        throw new TypeError("It must give an object, and cannot be async.");
      } catch (error) {
        throw hookFailure(`${resource}.upgrades[${version}]`, error);
      }
    };
  });
}
