import { isScalarType } from "../../../definition/attribute-facts.js";
import type { ProviderSettings, StatedSetting } from "../../../definition/provider.js";
import { mapRecord, own } from "../../../definition/records.js";
import { ownSettings } from "../../../runtime/schemas.js";
import { nearestWord } from "../../util/nearest-word.js";
import type { RootOptions } from "../resources/options.js";
import { defined, RESERVED_NAMES } from "../schema/index.js";
import { addedAttribute, type Refuse } from "./added-attribute.js";

/** The engines keep these arguments of a provider block for themselves. */
export const PROVIDER_ARGUMENTS = ["alias", "version", "source", ...RESERVED_NAMES];

/** The paths of `refuse` start at `x-terraform.settings`. */
export function statedSettings(
  provider: ProviderSettings,
  entries: NonNullable<RootOptions["settings"]>,
  refuse: Refuse,
): Record<string, StatedSetting> {
  const builtIn = ownSettings(provider);
  const unchanged = Object.keys(builtIn).filter((key) => !own(entries, key));
  const taken = new Set([...PROVIDER_ARGUMENTS, ...unchanged]);
  return mapRecord(entries, ({ name, env, suffix, header, ...added }, key): StatedSetting => {
    const refuseHere: Refuse = (problem, ...path) => refuse(problem, key, ...path);
    const existing = own(builtIn, key);
    if (existing && (header !== undefined || Object.keys(added).length > 0)) {
      refuseHere("the provider has this setting already, so it takes only name, env and suffix");
    }
    if (!existing && !added.type && !added.attributes) {
      const nearest = nearestWord(key, Object.keys(builtIn));
      refuseHere(
        `there is no such setting. ${nearest ? `Write "${nearest}", or give` : "Give"} it a type to add it`,
      );
    }
    if (taken.has(name ?? key)) refuseHere(`the provider block already has "${name ?? key}"`);
    taken.add(name ?? key);
    const attribute = existing ? undefined : addedAttribute(added, refuseHere);
    const type = (existing ?? attribute)?.type;
    if ((env ?? suffix ?? header) !== undefined && type && !isScalarType(type)) {
      refuseHere("env, suffix and header need a string, a number or a bool");
    }
    return defined({
      name,
      env: env === undefined ? undefined : [env].flat(),
      suffix,
      header,
      attribute,
    });
  });
}
