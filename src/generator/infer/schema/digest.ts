import { unusableRule } from "../../diagnostics/schema-codes.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { SchemaContext } from "./context.js";
import { type DeclaredRules, rulesOf } from "./rules.js";
import type { ValueNode } from "./tree.js";
import { defined } from "./value-schemas.js";

/** A collection has one digest, whether the rule is on it or on its elements. */
export function isHashed(context: SchemaContext, node: ValueNode, outer?: DeclaredRules): boolean {
  const declared = outer?.hashed ? outer : rulesOf(context, node);
  if (node.element) return isHashed(context, node.element, declared);
  if (!declared.hashed || node.shape !== "object") return declared.hashed;
  const problem = "an object cannot be hashed as a whole";
  const remedy = "Put it on the property that holds the content.";
  context.report(unusableRule, { rule: "sha256", problem, remedy }, declared.pointer);
  return false;
}

/** Only the digest can ask for a replacement: on the content, that would replace every time. */
export function withDigest(content: InferredAttribute, name: string): InferredAttribute[] {
  const { forceNew, ...options } = content.options;
  const replaces = (reason: string): boolean => reason.startsWith("replaces");
  return [
    {
      ...content,
      options: { ...options, writeOnly: true },
      reasons: [
        ...content.reasons.filter((r) => !replaces(r)),
        "write-only: it has the rule sha256",
      ],
    },
    {
      name,
      type: { kind: "string" },
      mode: "computed",
      options: defined({
        description: `The SHA-256 digest of ${content.name}, in hex.`,
        digestOf: content.name,
        renamedFrom: options.renamedFrom?.map((old) => `${old}_sha256`),
        forceNew,
      }),
      reasons: [`computed: the digest of ${content.name}`, ...content.reasons.filter(replaces)],
    },
  ];
}
