import type { Operation } from "../../../definition/operation.js";
import { attributeName } from "../schema/index.js";
import { stemOf } from "./changers.js";
import type { SpecContext } from "./context.js";
import { isScalar, itemsOf } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";

// A read may need optional parameters in order to show the object, or all of its fields.

const PICKS_FIELDS = /(^|_)(fields|select|properties|attributes)$/;
const ADDS_FIELDS = /^(includes?|expand|expansions|embed|with)$/;
const PARENT = /_(uu)?id$|^(parent|folder|path|namespace|scope)$/;

/** Each selector lists the fields to ask for. One counts only if it names a field that is written. */
export function fieldSelectors(
  { reader }: SpecContext,
  { candidate, object }: ResourceMapping,
): Record<string, string[]> {
  if (reader.edition < 2) return {};
  const [shown, written] = [object.read, object.written].map(
    (fields) => new Map([...fields].map(([wire, one]) => [attributeName(wire), one])),
  );
  const selectors = candidate.read.parameters.flatMap(
    ({ name, in: place, required, schema }): [string, string[]][] => {
      const word = attributeName(name);
      const picks = PICKS_FIELDS.test(word) && !/exclu|omit|ignore|sort|order|search/.test(word);
      if (place !== "query" || required) return [];
      const [, added = ""] = /^(?:include|with|show)_(\w+)$/.exec(word) ?? [];
      const field = added !== "id" && written?.has(added) ? shown?.get(added) : undefined;
      if (field && isScalar(reader, field) && reader.flatten(schema).type === "boolean")
        return [[name, ["true"]]];
      if (!picks && !ADDS_FIELDS.test(word)) return [];
      const items = itemsOf(reader, schema);
      const offered = reader.flatten(items ?? schema).enum?.map(String) ?? [];
      const own = offered.filter((value) => shown?.has(attributeName(value)));
      const needed = own.filter((value) => {
        const [sent, read] = [written, shown].map((all) => all?.get(attributeName(value)));
        // An expansion turns an id into an object, which no longer equals what was sent.
        return sent && read && (picks || !reader.flatten(read).union);
      });
      const everything = items ? undefined : offered.find((value) => /^all$/i.test(value));
      if (everything && needed.length > 0) return [[name, [everything]]];
      // A selector of a related object shares few fields, and one that takes a single value would hide the rest.
      const fits = picks
        ? items && 2 * own.length > offered.length
        : (items ?? needed.length === 1);
      return fits && needed.length > 0 ? [[name, picks ? own : needed]] : [];
    },
  );
  return Object.fromEntries(selectors);
}

/** Without such a filter, a list may show only the objects at the top. */
export function parentFilters(
  { reader }: SpecContext,
  { candidate, object }: ResourceMapping,
  attributeAt: (wire: string) => string | undefined,
): Pick<Operation, "narrowBy"> {
  const filters = candidate.read.parameters.flatMap(({ name, in: place, required }) => {
    if (!candidate.listed || place !== "query" || required || !PARENT.test(attributeName(name)))
      return [];
    const [wire] =
      [...object.written].find(
        ([one, schema]) => stemOf(one) === stemOf(name) && isScalar(reader, schema),
      ) ?? [];
    const attribute = wire === undefined ? undefined : attributeAt(wire);
    return attribute === undefined ? [] : [[name, attribute] as const];
  });
  return filters.length > 0 ? { narrowBy: Object.fromEntries(filters) } : {};
}
