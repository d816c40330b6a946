import { mapRecord, own } from "../../../definition/records.js";
import { invalidKey, placeAt } from "../errors.js";
import type { RootOptions } from "../resources/options.js";
import { child, type SchemaReader, type SchemaRef } from "../schema/index.js";
import type { Refuse } from "./added-attribute.js";
import { withStatedInterface } from "./resource.js";
import { statedSettings } from "./settings.js";
import { type Explained, type TypeNames, withTypeNames } from "./type-names.js";

export function statedNames({ resources = {} }: RootOptions): TypeNames {
  return mapRecord(resources, (entry) =>
    entry && entry.name !== undefined ? [entry.name].flat() : undefined,
  );
}

/** The keys applied here change only what users see. `ref` is the root `x-terraform`. */
export function withInterface(
  reader: SchemaReader,
  { provider, explanations }: Explained,
  options: RootOptions,
  ref: SchemaRef,
): Explained {
  const refuseAt =
    (...outer: string[]): Refuse =>
    (problem, ...inner) => {
      const path = [...outer, ...inner];
      throw invalidKey(path.at(-1) ?? "", problem, placeAt(reader, child(ref, ...path).pointer));
    };
  const resources = mapRecord(provider.resources, (resource, name) => {
    const entry = own(options.resources, name);
    return withStatedInterface(resource, entry || {}, refuseAt("resources", name));
  });
  const settings =
    options.settings && statedSettings(provider, options.settings, refuseAt("settings"));
  const stated = {
    provider: { ...provider, ...(settings && { settings }), resources },
    explanations,
  };
  return withTypeNames(stated, statedNames(options), refuseAt("resources"));
}
