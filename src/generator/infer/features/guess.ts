import { sourceOf } from "../../../definition/operation.js";
import { soundsSecret } from "../../../definition/secret-words.js";
import { liveRead } from "../../../definition/versioning.js";
import { findList } from "../data-sources/reply.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { isParameter, parsePath, shapeOf } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { unwrap, type Unwrapped } from "../resources/envelope.js";
import { fieldsOf } from "../resources/fields.js";
import { child } from "../schema/index.js";
import { nounOf, resourceName, snakeWords } from "../resources/resource-name.js";
import { attributeName } from "../schema/index.js";
import { type FeatureContext, verbOf } from "./context.js";
import { type FeatureCandidate, activateActionName } from "./select.js";

export interface Proposals {
  readonly actions: readonly FeatureCandidate[];
  readonly ephemeralResources: readonly FeatureCandidate[];
  /** Each operation that looks like an action, and is none, has a reason. */
  readonly reasons: ReadonlyMap<SpecOperation, string>;
}

const ONLY_ASKS =
  /(^|_)(search|query|queries|lookup|count|find|preview|render|markdown|markup|graphql|introspect)(_|$)|^(list|get)(_|$)/;
const ACTION_LOG = /^actions?$/;

/** `unused` holds the operations that no resource uses, as `METHOD path`. */
export function proposeFeatures(scope: FeatureContext, unused: ReadonlySet<string>): Proposals {
  const { selectables, resources, dataSources } = scope.inferred;
  const { reader, operations } = scope.context;
  const ofResources = new Set(selectables.flatMap((each) => each.operations));
  const alsoActions = new Set(reader.edition < 2 ? inferredWrites(scope) : []);
  for (const operation of alsoActions) ofResources.delete(operation);
  const read = new Set(dataSources.map(({ operation }) => operation.source));
  const versions = resources.flatMap(({ versioning }) =>
    versioning ? [`${shapeOfSource(sourceOf(liveRead(versioning.versions)))}/`] : [],
  );
  const collections = new Set(
    operations.all.flatMap(({ template: { segments } }) =>
      isParameter(segments.at(-1)) && !verbOf(segments.at(-1))
        ? [shapeOf(segments.slice(0, -1))]
        : [],
    ),
  );
  const actions = resources
    .filter(hasVersions)
    .map(({ name }): FeatureCandidate => ({ name: activateActionName(name), origin: name }));
  const ephemeralResources = resources
    .filter(returnsSecret)
    .map(({ name }): FeatureCandidate => ({ name, origin: name }));
  const reasons = new Map<SpecOperation, string>();

  for (const origin of operations.all) {
    const { method, source, template } = origin;
    const shape = shapeOf(template.segments);
    const word = lastWord(origin);
    if (word === "" || versions.some((path) => `${shape}/`.startsWith(path))) continue;
    if (origin.dangling.length > 0 || origin.unwritableBody !== undefined) continue;
    const isLog = method === "POST" && ACTION_LOG.test(word);
    if (!isLog && (ofResources.has(origin) || collections.has(shape))) continue;
    const verb = verbOf(template.segments.at(-1)) && word;
    const name = [resourceName(template, reader.edition), verb].filter(Boolean).join("_");
    if (name === "") continue;
    if (method === "GET") {
      const isSecret = !read.has(source) && !origin.body?.schema && secretIn(scope, origin);
      if (isSecret && !findList(reader, origin, false)) ephemeralResources.push({ name, origin });
    } else if (
      method !== "DELETE" &&
      (unused.has(source) || alsoActions.has(origin)) &&
      (isLog || !isRead(scope, origin))
    ) {
      const reason = whyNoAction(scope, origin, word);
      if (reason === undefined) actions.push({ name, origin });
      else reasons.set(origin, reason);
    }
  }
  return { actions, ephemeralResources, reasons };
}

/** These operations write one field of a resource, and no author said so. */
function inferredWrites({ inferred }: FeatureContext): SpecOperation[] {
  return inferred.selectables.flatMap((each) => {
    const candidate = each.kind === "ready" ? each.mapping?.candidate : undefined;
    return (candidate?.writes ?? []).flatMap(({ wire, operation }) =>
      candidate && child(candidate.ref, "attributes", wire, "write").node ? [] : [operation],
    );
  });
}

function shapeOfSource(source: string): string {
  return shapeOf(parsePath(source.slice(source.indexOf(" ") + 1)).segments);
}

/** The word is empty where the path ends in a parameter. */
function lastWord({ template: { segments } }: SpecOperation): string {
  const last = segments.at(-1);
  return snakeWords(verbOf(last) ?? (last && !isParameter(last) ? last.text : ""));
}

function isRead({ context }: FeatureContext, { template }: SpecOperation): boolean {
  return context.operations.at("GET", template.segments, template.variant) !== undefined;
}

/** An action gives no result, so an operation is none if its reply is the point of it. */
function whyNoAction(
  scope: FeatureContext,
  operation: SpecOperation,
  word: string,
): string | undefined {
  const secret = secretIn(scope, operation);
  if (secret !== undefined) {
    return `an action would lose "${secret}" of its reply; it may suit x-terraform.ephemeralResources`;
  }
  return (operation.reply ?? operation.unreadableReply) && ONLY_ASKS.test(word)
    ? "it seems only to ask something, and an action gives no result"
    : undefined;
}

export function replyObject(
  { context }: FeatureContext,
  { reply, template }: SpecOperation,
): Unwrapped {
  return unwrap(context.reader, reply?.schema, { noun: nounOf(template) });
}

/** Only a secret counts that the reply holds, and that neither the request nor its resource does. */
function secretIn(scope: FeatureContext, operation: SpecOperation): string | undefined {
  const { reader } = scope.context;
  if (!operation.reply?.schema) return undefined;
  const given = fieldsOf(reader, operation.body?.schema);
  const stored = scope.ownerOf(operation)?.mapping.object.read;
  const fields = [...fieldsOf(reader, replyObject(scope, operation).schema)].filter(
    ([name]) => !given.has(name) && !stored?.has(name),
  );
  const secret = fields.find(([name, schema]) => {
    const { type, keywords, writeOnly } = reader.flatten(schema);
    if (type !== "string" || writeOnly) return false;
    return keywords.get("format") === "password" || soundsSecret(attributeName(name));
  });
  if (secret) return secret[0];
  const word = lastWord(operation);
  return fields.length > 0 && soundsSecret(word) ? word : undefined;
}

export function hasVersions({ versioning }: InferredResource): boolean {
  const isParent = versioning?.role === "nested" || versioning?.role === "parent";
  return isParent && !versioning.versions.live;
}

function returnsSecret({ attributes, versioning }: InferredResource): boolean {
  return !versioning && attributes.some(isReturnedSecret);
}

function isReturnedSecret({ options, mode, type }: InferredAttribute): boolean {
  if (options.returned === false || options.writeOnly || mode === "carried") return false;
  return options.sensitive ?? (type.kind === "object" && type.attributes.some(isReturnedSecret));
}
