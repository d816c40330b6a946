import { type ParameterSource, sourceOf } from "../../../definition/operation.js";
import { own } from "../../../definition/records.js";
import { nestedAttributes, specNameOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { parsePath, pathParameters } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { withoutPathPrefix } from "../../../definition/style.js";

// What a data source takes over from the resource whose objects it reads.

/** An attribute or a constant may fill the same parameter in the resource's own requests. */
export function inheritedSource(
  { template: asked }: SpecOperation,
  resource: InferredResource | undefined,
  { name, in: place, style }: SpecParameter,
): ParameterSource | undefined {
  if (!resource) return undefined;
  const { create, read } = resource.operations;
  if (place !== "path") {
    return own({ query: read.query, cookie: read.cookies, header: read.headers }[place], name);
  }
  const position = pathParameters(asked).find((each) => each.name === name)?.position;
  return [read, ...(create ? [create] : [])].flatMap((operation): ParameterSource[] => {
    const source = sourceOf(operation);
    const template = parsePath(source.slice(source.indexOf(" ") + 1));
    const same = pathParameters(template).find((each) => each.position === position);
    const at = template.segments.findIndex(({ text }) => same && text === `{${same.name}}`);
    const filled = parsePath(operation.path).segments[at];
    if (!filled) return [];
    return [
      filled.parameters[0] ?? { value: decodeURIComponent(withoutPathPrefix(style, filled.text)) },
    ];
  })[0];
}

/** A part is secret if it is sensitive, or stays out of the state. */
function hasSecretPart({ options, type }: InferredAttribute): boolean {
  return (
    (options.sensitive ?? options.writeOnly ?? false) || nestedAttributes(type).some(hasSecretPart)
  );
}

function withDigest(
  resource: readonly InferredAttribute[],
  content: InferredAttribute,
): InferredAttribute[] {
  return [content, ...resource.filter(({ options }) => options.digestOf === content.name)];
}

/** Each hashed field of the resource that the reply has comes with its digest. */
export function hashedIn(
  resource: readonly InferredAttribute[],
  isReplied: (wire: string) => boolean,
): InferredAttribute[] {
  return resource
    .filter((each) => each.options.writeOnly && isReplied(specNameOf(each)))
    .map((each) => withDigest(resource, each))
    .flatMap((pair) => (pair.length > 1 ? pair : []));
}

/** A resource may know a secret by its requests alone, so its word on a field of that name counts. */
export function withSecretsOf(
  resource: readonly InferredAttribute[],
  attributes: readonly InferredAttribute[],
): InferredAttribute[] {
  const secrets = secretFields(resource);
  return attributes.flatMap((field) => {
    const twin = secrets.find((each) => specNameOf(each) === specNameOf(field));
    if (!twin) return [field];
    const isWhole =
      twin.options.sensitive && nestedAttributes(twin.type).length === 0 && !twin.options.writeOnly;
    if (isWhole) return [withOptions(field, { sensitive: true })];
    return withDigest(resource, twin);
  });
}

export function secretFields(resource: readonly InferredAttribute[]): InferredAttribute[] {
  return resource.filter((each) => each.options.wire !== false && hasSecretPart(each));
}
