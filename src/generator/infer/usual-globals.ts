import { groupBy } from "../util/group-by.js";
import { isParameter, shapeOf } from "./operations/path-template.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import { constantOf } from "./resources/parameter-uses.js";
import { attributeName, type SchemaReader } from "./schema/index.js";

const NEARLY_ALL = 0.85;
/** A header says nothing of one object, so fewer operations need to have it. */
const MANY = 0.25;
/** Fewer paths than this may all lie below one parent by chance. */
const MIN_PATHS = 6;
/** A configuration works within one of these. */
const TENANT =
  /^(account|org|organi[sz]ation|tenant|project|subscription|workspace|realm|company|customer|merchant|team|user|region)(_?(id|uuid|sid|slug|name|key))?$/;
const VERSION = /^(api_)?version$/;

const CALLER =
  /(^|_)(login|user_?name|(client|app|application|customer|account|project|tenant|org|organi[sz]ation|company|user|site|store|workspace)_?(id|name)?)$/;

/** These parameters say whose objects are meant, or which API, and nearly every path has them. */
export function usualGlobals(reader: SchemaReader, operations: readonly SpecOperation[]): string[] {
  if (reader.edition < 2) return [];
  return [...new Set([...usualInPaths(operations), ...usualOutsidePaths(reader, operations)])];
}

/** One that has a default or a single value needs no setting. */
function usualOutsidePaths(reader: SchemaReader, operations: readonly SpecOperation[]): string[] {
  const required = operations.flatMap(({ parameters }) =>
    parameters.filter((one) => one.required && ["query", "header"].includes(one.in)),
  );
  const paths = new Set(operations.map(({ template }) => template.url));
  const inPaths = new Set(
    operations.flatMap(({ template }) => template.segments.flatMap(({ parameters }) => parameters)),
  );
  return [...groupBy(required, ({ name }) => [name])].flatMap(([name, uses]) => {
    const word = attributeName(name);
    const isVersion = /(^|_)api_version$/.test(word);
    const isSetting = isVersion || (CALLER.test(word) && paths.size >= MIN_PATHS);
    const share = uses[0]?.in === "header" ? MANY : NEARLY_ALL;
    const isOpen = uses.some((one) => constantOf(reader, one) === undefined);
    return isSetting && isOpen && !inPaths.has(name) && uses.length >= share * operations.length
      ? [name]
      : [];
  });
}

function usualInPaths(operations: readonly SpecOperation[]): string[] {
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
