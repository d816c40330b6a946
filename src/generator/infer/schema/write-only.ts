import { nestedAttributes, withNested } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { defined } from "./value-schemas.js";

export interface SecretUse {
  /** These dotted names find the object or an element, and so must be in the state. */
  readonly keys: readonly string[];
  /** Every update needs a resent top-level secret. A nested one goes with its parent. */
  readonly isResent?: (secret: InferredAttribute) => boolean;
}

/** Each secret input gets `NAME_wo` and `NAME_wo_version` beside it. */
export function withWriteOnlySecrets(
  attributes: readonly InferredAttribute[],
  { keys, isResent }: SecretUse,
): InferredAttribute[] {
  const names = new Set(attributes.map(({ name }) => name));
  return attributes.flatMap((attribute): InferredAttribute[] => {
    const { name, type, mode, options } = attribute;
    if (mode === "computed" || mode === "carried" || options.writeOnly) return [attribute];
    if (options.wrappedIn === "set") return [attribute];
    if (nestedAttributes(type).length > 0) {
      const inner = keys.filter((key) => key.startsWith(`${name}.`));
      const below = inner.map((key) => key.slice(name.length + 1));
      return [{ ...attribute, type: withSecretsBelow(type, below) }];
    }
    const isField = options.wire !== false && options.sentOn !== "never";
    const isFree = !names.has(`${name}_wo`) && !names.has(`${name}_wo_version`);
    const isSecret = options.sensitive && !options.variant && !keys.includes(name);
    if (!isField || !isFree || !isSecret) return [attribute];
    return [attribute, ...writeOnlyForm(attribute, isResent?.(attribute) ?? false)];
  });
}

function withSecretsBelow(type: InferredType, keys: readonly string[]): InferredType {
  if (type.kind === "object") {
    return { ...type, attributes: withWriteOnlySecrets(type.attributes, { keys }) };
  }
  if (type.kind === "map") return { ...type, element: withSecretsBelow(type.element, []) };
  // The engines refuse a provider with a write-only attribute inside a set.
  if (type.kind !== "list" || type.identity?.as === "set") return type;
  return { ...type, element: withSecretsBelow(type.element, type.identity?.keys ?? []) };
}

export function withoutWriteOnlySecrets(type: InferredType): InferredType {
  return withNested(type, (attributes) =>
    attributes
      .filter(({ options }) => (options.insteadOf ?? options.versionOf) === undefined)
      .map((attribute) => ({ ...attribute, type: withoutWriteOnlySecrets(attribute.type) })),
  );
}

/** The engines take no write-only set. */
function withoutSets(type: InferredType): InferredType {
  if (type.kind === "list")
    return { ...type, identity: undefined, element: withoutSets(type.element) };
  return type.kind === "map" ? { ...type, element: withoutSets(type.element) } : type;
}

function writeOnlyForm(secret: InferredAttribute, resend: boolean): InferredAttribute[] {
  const { name, type, mode } = secret;
  const { forceNew, changedBy, directsCreate, guardsData, sentOn, deprecated, renamedFrom } =
    secret.options;
  const inNoBody = { wire: false, returned: false } as const;
  const choice = mode === "required" ? "exactly" : "at most";
  return [
    {
      name: `${name}_wo`,
      type: withoutSets(type),
      mode: "optional",
      options: defined({
        description: `\`${name}\`, kept out of plan and state. Set ${choice} one of the two.`,
        deprecated,
        sensitive: true,
        writeOnly: true,
        insteadOf: name,
        resend: (resend && sentOn !== "create") || undefined,
        ...inNoBody,
      } as const),
      reasons: [`write-only: it gives the secret ${name} without storing it`],
    },
    {
      name: `${name}_wo_version`,
      type: { kind: "number", integer: true },
      mode: "optional",
      options: defined({
        description: `Change it to send a new \`${name}_wo\`.`,
        versionOf: name,
        forceNew,
        changedBy,
        directsCreate,
        guardsData,
        sentOn: sentOn === "create" ? sentOn : undefined,
        renamedFrom: renamedFrom?.map((old) => `${old}_wo_version`),
        ...inNoBody,
      }),
      reasons: [
        `optional: a change sends ${name}_wo`,
        ...secret.reasons.filter((reason) => reason.startsWith("replaces")),
      ],
    },
  ];
}
