import { isScalarType } from "../../definition/attribute-facts.js";
import type { Search } from "../../definition/data-source.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { type Call, ProviderError } from "../base/errors.js";
import { formatImportId, shownImportId } from "../lifecycle/import-id.js";
import { sameScalar } from "../values/equality.js";
import { isScalar, isSet, type ObjectValue } from "../values/value.js";
import { ListReader } from "./list.js";

const MAX_SHOWN = 5;

/** The result is the key of the one listed object that has every value which `config` searches by. */
export async function findKey(
  { by, key }: Search,
  listing: ListReader,
  config: ObjectValue,
  call: Call,
): Promise<ObjectValue> {
  const { source: list, resource } = listing;
  const attributes = resource?.attributes ?? {};
  const given = by.filter((name) => isSet(config, name));
  const isMatch = (object: ObjectValue): boolean =>
    given.every((name) => {
      const type = own(attributes, name)?.type;
      const [held, wanted] = [own(object, name), own(config, name)];
      if (!type || !isScalarType(type) || !isScalar(held) || !isScalar(wanted)) return false;
      return sameScalar(type, held, wanted, undefined);
    });
  const parameters = mapRecord(list.parameters ?? {}, (_, name) => own(config, name));
  const matches = async (filters: ObjectValue): Promise<ObjectValue[]> => {
    const found = (await listing.objects({ ...parameters, ...filters }, call)).filter(isMatch);
    // Pages can overlap.
    return [...new Map(found.map((one) => [formatImportId(key, one), one])).values()];
  };
  // A filter of the same name saves pages. It may match in its own way, so it cannot prove absence.
  const filters = mapRecord(list.filters ?? {}, ({ type }, name) =>
    given.includes(name) && type.kind === own(attributes, name)?.type.kind
      ? own(config, name)
      : undefined,
  );
  const narrowed = Object.keys(filters).length > 0 ? await matches(filters) : [];
  const [found, ...others] = narrowed.length > 0 ? narrowed : await matches({});

  const [label, what] = [`${list.list.method} ${list.list.path}`, given.join(" and ")];
  const path = given.slice(0, 1);
  if (!found) {
    const detail = `${label} lists none with this ${what}.`;
    throw new ProviderError("The object does not exist", detail, path);
  }
  if (others.length > 0) {
    const ids = [found, ...others].map((one) => shownImportId(attributes, key, one));
    const shown = [...ids.slice(0, MAX_SHOWN), ...(ids.length > MAX_SHOWN ? ["…"] : [])].join(", ");
    const detail = `${label} lists ${String(ids.length)} with this ${what}. Give the ${key.join("/")} of one instead: ${shown}.`;
    throw new ProviderError("More than one object matches", detail, path);
  }
  if (formatImportId(key, found) === undefined) {
    const detail = `The matching element in the reply to ${label} lacks ${key.join(" or ")}, so it cannot be read.`;
    throw new ProviderError("A listed object has no identity", detail);
  }
  return pick(found, (name) => key.includes(name));
}
