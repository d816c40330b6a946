import type { Identity } from "../../../definition/attribute.js";
import type { Rule } from "../../../definition/rule.js";
import { contentLeftOut, idleRule, unusableName } from "../../diagnostics/schema-codes.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { itemBounds, numberType, stringType } from "./constraints.js";
import type { SchemaContext } from "./context.js";
import { isHashed, withDigest } from "./digest.js";
import { withHints } from "./hints.js";
import { identityOf, keysOf, refuseKeys } from "./identity.js";
import { type NameClaim, settleNames } from "./names.js";
import { withRelations } from "./relations.js";
import { type DeclaredRules, rulesOf, selectRules } from "./rules.js";
import { hasSecretField } from "./secrets.js";
import { settingsOf } from "./settings.js";
import { differsInCase } from "./spellings.js";
import { withStatedForm } from "./stated-form.js";
import { type Sibling, withTraits } from "./traits.js";
import type { ValueNode } from "./tree.js";
import { defined, type PendingField, leadOf, schemasOf, settingsPointer } from "./value-schemas.js";

const IMPLIED_RULES = new Map<unknown, "timestamp" | "ip" | "duration">([
  ["duration", "duration"],
  ["google-duration", "duration"],
  ["date-time", "timestamp"],
  ["ipv4", "ip"],
  ["ipv6", "ip"],
]);
const BY_VALUE: Identity = { keys: [], as: "list", extra: "drift" };

interface UnnamedAttribute extends NameClaim {
  readonly field: PendingField;
  readonly type: InferredType;
  readonly hashed: boolean;
  readonly secret: boolean;
  readonly implied: readonly string[];
}

/** `outer` are rules of the enclosing value, which pass to its variants that are no objects. */
export function attributesOf(
  context: SchemaContext,
  object: ValueNode,
  unavailable: ReadonlySet<string> = new Set(),
  outer?: DeclaredRules,
): InferredAttribute[] {
  const pending = object.members.flatMap(({ field, node }): UnnamedAttribute[] => {
    const own = rulesOf(context, node);
    const hashed = isHashed(context, node);
    if (hashed && field.mode === "computed") {
      context.report(contentLeftOut, { path: node.schemas.path }, leadOf(node.schemas).pointer);
      return [];
    }
    const passed = field.options.variant && node.shape !== "object" ? outer : undefined;
    const type = withExtra(context, field, typeOf(context, node, combine(own, passed)));
    if (type.kind !== "list" && !node.cut) refuseKeys(context, node.schemas, type);
    const { wanted, wire } = field;
    const [secret, implied] = [hides(context, node), impliedReasons(context, field, node, type)];
    return [{ wanted, wire, rank: rankOf(field), field, type, hashed, secret, implied }];
  });
  const digests = pending.filter(({ hashed }) => hashed).map(({ wanted }) => `${wanted}_sha256`);
  const names = settleNames(pending, new Set([...unavailable, ...digests]));
  const used = new Set([...unavailable, ...names.values()]);
  const members = pending.map((unnamed): Sibling => {
    const { field, type, wanted } = unnamed;
    const name = names.get(unnamed) ?? wanted;
    if (field.namedAt && name !== wanted) {
      context.report(unusableName, { name: wanted }, field.namedAt);
    }
    const kept = field.options.renamedFrom?.find((old) => old !== name && used.has(old));
    if (kept !== undefined) {
      const problem = `"${kept}" is still an attribute, so a state that holds it could mean either. Give that one another name, or use schemaVersion and an upgrade hook`;
      context.reportInvalid("renamedFrom", problem, leadOf(field.schemas).pointer);
    }
    const reasons = [...field.reasons, ...unnamed.implied];
    const wire = field.options.inline || name === field.wire ? undefined : field.wire;
    const options = defined({ sensitive: unnamed.secret || undefined, ...field.options, wire });
    return { field, attribute: { name, type, mode: field.mode, options, reasons } };
  });
  return withTraits(context, object.schemas, withRelations(context, members)).flatMap(
    (inferred, index) => {
      const { field, hashed } = pending[index] ?? {};
      const attribute = field ? withStatedForm(context, field, inferred) : inferred;
      if (!hashed) return [attribute];
      const claim = { wanted: `${attribute.name}_sha256`, wire: "", rank: 0 };
      return withDigest(attribute, settleNames([claim], used).get(claim) ?? claim.wanted);
    },
  );
}

/** The settings say what happens to elements or keys that were never configured. */
function withExtra(
  context: SchemaContext,
  { settings, schemas }: PendingField,
  type: InferredType,
): InferredType {
  const { extra, serverKeys } = settings ?? {};
  const ignored = extra === "ignore" ? extra : undefined;
  const refuse = (key: "extra" | "serverKeys", problem: string): InferredType => {
    if (!settings?.because?.[key]) context.reportInvalid(key, problem, settingsPointer(schemas));
    return type;
  };
  if (extra === undefined && serverKeys === undefined) return type;
  if (type.kind === "map") return defined({ ...type, extra: ignored, serverKeys });
  if (serverKeys !== undefined) return refuse("serverKeys", "it needs a map");
  if (type.kind === "json") return defined({ ...type, extra: ignored });
  if (type.kind === "list" && type.identity && extra)
    return { ...type, identity: { ...type.identity, extra } };
  return refuse("extra", "it needs a map, a free-form value, or a list with x-identifying-keys");
}

/** Another tool's extension is named where it makes a value sensitive, or gives a list its keys. */
function impliedReasons(
  context: SchemaContext,
  field: PendingField,
  node: ValueNode,
  type: InferredType,
): string[] {
  const secret = field.settings?.because?.sensitive;
  const element = type.kind === "list" ? type.element : undefined;
  const keyed =
    node.element && keysOf(context, node.schemas, node.element.schemas, element)?.impliedBy;
  return [secret && `sensitive: ${secret}`, keyed && `unordered: ${keyed} says so`].flatMap(
    (one) => one ?? [],
  );
}

function rankOf({ namedAt, derived, mode, wanted, wire }: PendingField): number {
  if (namedAt) return 0;
  if (mode === "carried") return 4;
  if (derived) return 3;
  return wanted === wire ? 1 : 2;
}

/** Only an attribute can be sensitive, so secret elements, or a secret below a cut, make it so. */
function hides(context: SchemaContext, node: ValueNode): boolean {
  const { element } = node;
  if (element) return settingsOf(context, element.schemas).sensitive ?? hides(context, element);
  return node.cut === true && hasSecretField(context.reader, leadOf(node.schemas));
}

function combine(own: DeclaredRules, outer: DeclaredRules | undefined): DeclaredRules {
  if (!outer || outer.rules.length === 0) return own;
  const { pointer } = own.rules.length > 0 ? own : outer;
  return { rules: [...own.rules, ...outer.rules], pointer, hashed: own.hashed };
}

function typeOf(context: SchemaContext, node: ValueNode, declared: DeclaredRules): InferredType {
  return withHints(context.reader, bareTypeOf(context, node, declared), node.schemas, node.cut);
}

function bareTypeOf(
  context: SchemaContext,
  node: ValueNode,
  declared: DeclaredRules,
): InferredType {
  const { schemas, shape, element } = node;
  const { rules, pointer } = declared;
  const inner = { rules: selectRules(rules, false), pointer, hashed: false };
  if (element) {
    const type = typeOf(context, element, combine(rulesOf(context, element), inner));
    return withRules(collectionOf(context, node, element, type), selectRules(rules, true));
  }
  switch (shape) {
    case "object": {
      const passes = node.members.some((m) => m.field.options.variant && m.node.shape !== "object");
      if (inner.rules.length > 0 && !passes)
        context.report(idleRule, { path: schemas.path }, pointer);
      const attributes = attributesOf(context, node, undefined, inner);
      return withRules({ kind: "object", attributes }, selectRules(rules, true));
    }
    case "string": {
      const name =
        schemasOf(schemas)
          .map(({ keywords }) => IMPLIED_RULES.get(keywords.get("format")))
          .find(Boolean) ??
        (differsInCase(leadOf(schemas), schemas.read) ? "lowercase" : undefined);
      const stated = rules.some((rule) => rule.kind === "plain" && rule.name === name);
      const implied: Rule[] = name && !stated ? [{ kind: "plain", name }] : [];
      return withRules(stringType(context, schemas), [...rules, ...implied]);
    }
    case "number":
      return withRules(numberType(schemas), rules);
    default:
      return withRules({ kind: shape === "bool" ? "bool" : "json" }, rules);
  }
}

function withRules(type: InferredType, normalize: readonly Rule[]): InferredType {
  return normalize.length > 0 ? { ...type, normalize } : type;
}

function collectionOf(
  context: SchemaContext,
  node: ValueNode,
  inner: ValueNode,
  type: InferredType,
): InferredType {
  const element = wrapCollection(type, inner);
  if (node.shape === "map") return { kind: "map", element };
  const declared = keysOf(context, node.schemas, inner.schemas, element);
  let identity = node.schemas.unordered ? BY_VALUE : undefined;
  // Elements that were cut have no attributes to be keys, but their order still means nothing.
  if (declared && inner.cut) identity = { ...BY_VALUE, extra: declared.extra };
  else if (declared) identity = identityOf(context, node.schemas, declared, element);
  return defined({ kind: "list", element, identity, ...itemBounds(node.schemas) });
}

/** Terraform has no attributes in a collection of collections, unless an object lies between. */
function wrapCollection(type: InferredType, { schemas }: ValueNode): InferredType {
  if ((type.kind !== "list" && type.kind !== "map") || type.element.kind !== "object") return type;
  const attribute: InferredAttribute = {
    name: type.kind === "list" ? "items" : "entries",
    type,
    mode: (schemas.create ?? schemas.update) ? "required" : "computed",
    options: { inline: true },
    reasons: ["holds the inner collection, which Terraform cannot nest directly"],
  };
  return { kind: "object", attributes: [attribute] };
}
