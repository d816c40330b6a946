import type { Operation } from "../../../definition/operation.js";
import { attributeName } from "../schema/index.js";
import type { ResourceCandidate } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { fieldsOf, itemsOf, parseWirePath } from "./fields.js";
import { optionsFor } from "./options.js";

export function soundsLikeUpdateMask(name: string): boolean {
  return /^(update|field)_mask(_field_paths)?$/.test(attributeName(name));
}

const LIST_MASK = /^(fields_to_update|update_fields|(update|field)_mask)$/;

/** An update mask lists the fields that the update changes. */
export function updateMaskOf(
  { reader }: SpecContext,
  { update, options }: ResourceCandidate,
): Operation["updateMask"] {
  const stated = optionsFor(options, "update").updateMask;
  if (!update || stated === false) return undefined;
  const isIt = (name: string): boolean => (stated ? name === stated : soundsLikeUpdateMask(name));
  const query = update.parameters.find(({ name, in: place }) => place === "query" && isIt(name));
  if (query) return { query: query.name };
  const fields = fieldsOf(reader, update.body?.schema);
  const field = [...fields].find(
    ([name, schema]) => isIt(name) && reader.flatten(schema).type === "string",
  );
  if (field) return { field: [field[0]] };
  const [list] =
    [...fields].find(
      ([name, schema]) =>
        (stated ? name === stated : reader.edition >= 2 && LIST_MASK.test(attributeName(name))) &&
        reader.flatten(itemsOf(reader, schema) ?? schema).type === "string",
    ) ?? [];
  if (list !== undefined) return { field: [list], isList: true };
  if (stated === undefined) return undefined;
  return stated.includes(".") ? { field: parseWirePath(stated, fields) } : { query: stated };
}
