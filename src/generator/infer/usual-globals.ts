import { groupBy } from "../util/group-by.js";
import { isParameter, shapeOf } from "./operations/path-template.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import { attributeName, type SchemaReader } from "./schema/index.js";

const NEARLY_ALL = 0.85;
/** Fewer paths than this may all lie below one parent by chance. */
const MIN_PATHS = 6;
/** A configuration works within one of these. */
const TENANT =
  /^(account|org|organi[sz]ation|tenant|project|subscription|workspace|realm|company|customer|merchant|team|user|region)(_?(id|uuid|sid|slug|name|key))?$/;
const VERSION = /^(api_)?version$/;

/** These path parameters say whose objects are meant, or which API, and nearly every path has them. */
export function usualGlobals(reader: SchemaReader, operations: readonly SpecOperation[]): string[] {
  if (reader.edition < 2) return [];
  const paths = new Map(operations.map(({ template }) => [template.url, template.segments]));
  const byName = groupBy([...paths.values()], (segments) => [
    ...new Set(segments.flatMap(({ parameters }) => parameters)),
  ]);
  return [...byName].flatMap(([name, users]) => {
    const isVersion =
      VERSION.test(attributeName(name)) &&
      users.every(
        (segments) => segments.find((one) => one.parameters.length > 0)?.parameters[0] === name,
      );
    const isTenant = TENANT.test(attributeName(name)) && paths.size >= MIN_PATHS;
    const isUsual = users.length >= NEARLY_ALL * paths.size && (isVersion || isTenant);
    return isUsual && !picksManagedObject(operations, name) ? [name] : [];
  });
}

/** What the API creates or deletes can be a resource, which others must be able to refer to. */
function picksManagedObject(operations: readonly SpecOperation[], name: string): boolean {
  const collections = new Set(
    operations.flatMap(({ template: { segments } }) => {
      const at = segments.findIndex(({ parameters }) => parameters.includes(name));
      return at < 0 ? [] : [shapeOf(segments.slice(0, at))];
    }),
  );
  return operations.some(({ method, template: { segments } }) => {
    const last = segments.at(-1);
    if (isParameter(last) && last?.parameters.includes(name))
      return method === "DELETE" || method === "PUT";
    return method === "POST" && collections.has(shapeOf(segments));
  });
}
