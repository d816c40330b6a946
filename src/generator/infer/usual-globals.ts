import { POSSIBLE_CREDENTIAL_HEADER, soundsSecret } from "../../definition/secret-words.js";
import { anyWord, SELECTORS } from "../../definition/words.js";
import { groupBy } from "../util/group-by.js";
import { isReadAndWrittenWith } from "./access/credential-parameters.js";
import { isPerCallProof, isRepeatHeader, isRequestId } from "./access/repeats.js";
import { isParameter, shapeOf } from "./operations/path-template.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import { fieldsOf, isScalar } from "./resources/fields.js";
import { constantOf, isProtocolHeader } from "./resources/parameter-uses.js";
import { attributeName, type SchemaReader } from "./schema/index.js";

const NEARLY_ALL = 0.85;
/** A header says nothing of one object, so fewer operations need to have it. */
const MANY = 0.25;
/** Fewer paths than this may all lie below one parent by chance. */
const MIN_PATHS = 6;
/** A configuration works within one of these. */
const TENANT = new RegExp(
  "^(account|org|organi[sz]ation|tenant|project|subscription|workspace|realm|company|customer|merchant|team|user|region)" +
    `(_?${anyWord(SELECTORS, "sid")})?$`,
);
const VERSION = /^(api_)?version$/;

const CALLER =
  /(^|_)(login|user_?name|(client|app|application|customer|account|project|tenant|org|organi[sz]ation|company|user|site|store|workspace)_?(id|name)?)$/;
/** Beside an API key, such a header says whose key it is. */
const KEY_OWNER = /(^|_)(api|auth|app|application|client)_?(id|user(_?name)?|email|login)$/;
const SET_BY_RUNTIME = /^(accept|content_(type|length)|host|user_agent)$/;

/** These parameters say whose objects are meant, or which API, and nearly every path has them. */
export function usualGlobals(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  hasKey: boolean,
): string[] {
  if (reader.edition < 2) return [];
  return [
    ...new Set([...usualInPaths(operations), ...usualOutsidePaths(reader, operations, hasKey)]),
  ];
}

/** One that has a single value needs no setting. */
function usualOutsidePaths(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  hasKey: boolean,
): string[] {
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
    const isHeader = uses[0]?.in === "header";
    const isOpen = uses.some((one) => constantOf(reader, one) === undefined);
    if (inPaths.has(name)) return [];
    if (uses.every(isProtocolHeader)) return isOpen ? [name] : [];
    if (!isOpen) return hasMereDefault(reader, operations, name) ? [name] : [];
    const isCaller =
      (CALLER.test(word) && paths.size >= MIN_PATHS) ||
      (isHeader && hasKey && KEY_OWNER.test(word));
    const share = uses.length / operations.length;
    if (isVersion || isCaller) return share >= (isHeader ? MANY : NEARLY_ALL) ? [name] : [];
    const isEverywhere = share >= NEARLY_ALL && paths.size >= MIN_PATHS;
    const isContext = isHeader && (isEverywhere || isReadAndWrittenWith(operations, name));
    return isContext && canBeSetting(reader, operations, name) ? [name] : [];
  });
}

/** A default may be a placeholder. As a setting's default it is still sent, and users can change it. */
function hasMereDefault(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  name: string,
): boolean {
  const uses = operations.flatMap((operation) =>
    operation.parameters.filter((one) => one.name === name).map((one) => ({ operation, one })),
  );
  const isFree = uses.every(
    ({ one }) => one.required && reader.flatten(one.schema).enum?.length !== 1,
  );
  // The caller is the same in each call, whichever placeholders the spec gives.
  const varies = new Set(uses.map(({ one }) => constantOf(reader, one))).size > 1;
  if (!isFree || (varies && !CALLER.test(attributeName(name)))) return false;
  // What only a query or a command takes is its own argument.
  const read = new Set(
    operations.filter(({ method }) => method === "GET").map(({ template }) => template.url),
  );
  const isWritten = uses.some(
    ({ operation: { method, template } }) => method !== "GET" && read.has(template.url),
  );
  return isWritten && canBeSetting(reader, operations, name);
}

/** A setting is a scalar and no secret, is the same in each call, and stands for no field of an object. */
function canBeSetting(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  name: string,
): boolean {
  const word = attributeName(name.replace(/^x-/i, ""));
  if ([SET_BY_RUNTIME, POSSIBLE_CREDENTIAL_HEADER].some((one) => one.test(word))) return false;
  if (soundsSecret(word) || [isPerCallProof, isRepeatHeader, isRequestId].some((is) => is(name)))
    return false;
  const uses = operations.flatMap(({ parameters }) =>
    parameters.filter((one) => one.name === name),
  );
  if (!uses.every(({ schema }) => isScalar(reader, schema))) return false;
  return !operations
    .filter(({ parameters }) => parameters.some((one) => one.name === name))
    .flatMap(({ body, reply }) => [body?.schema, reply?.schema])
    .some((schema) => [...fieldsOf(reader, schema).keys()].map(attributeName).includes(word));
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
