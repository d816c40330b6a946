import {
  canBeNullElement,
  hasGeneratedKey,
  isScalarType,
  isWritable,
} from "../../definition/attribute-facts.js";
import type { Attributes, ListType, Type } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord } from "../../definition/records.js";
import { withDigests } from "../values/digest.js";
import { showElement, showPath } from "../values/display.js";
import { enter, isZero, type RuleScope } from "../values/equality.js";
import { fingerprint, keyParts } from "../values/fingerprint.js";
import {
  elementsOf,
  entriesOf,
  hasUnknown,
  isObject,
  isScalar,
  isSet,
  member,
  type ObjectValue,
  UNKNOWN,
  type Value,
  valueAt,
} from "../values/value.js";
import { brokenConstraint, brokenSize } from "../values/constraints.js";
import { defaultValue } from "./removal.js";
import type { ProviderDiagnostic } from "../base/errors.js";
import type { EngineCapabilities, Configurable, Schema } from "./types.js";
import { secretProblems } from "./write-only.js";
import { relationProblems } from "./relations.js";

interface ValidateNode {
  readonly path: Path;
  readonly scope: RuleScope;
  readonly sensitive: boolean;
  readonly engine: EngineCapabilities;
}

/** A configuration is checked as far as it is known. */
export function validateConfig(
  attributes: Attributes,
  config: ObjectValue,
  engine: EngineCapabilities,
): ProviderDiagnostic[] {
  const root = { path: [], scope: undefined, sensitive: false, engine };
  return validateObject(attributes, withDigests(attributes, config), root);
}

/** Nothing of an action or an ephemeral resource is stored, so by default `writeOnly` needs no support. */
export function configurable(
  { description, deprecated, attributes }: Schema,
  engine: EngineCapabilities = { writeOnly: true },
): Configurable {
  return {
    schema: { description, deprecated, attributes },
    validate(config, call) {
      for (const found of validateConfig(attributes, config, engine)) call.report(found);
    },
  };
}

function problem(summary: string, detail: string, { path }: ValidateNode): ProviderDiagnostic {
  return { severity: "error", summary, detail, path };
}

function step(node: ValidateNode, to: string | number): ValidateNode {
  return { ...node, path: [...node.path, to] };
}

function validate(type: Type, value: Value, node: ValidateNode): ProviderDiagnostic[] {
  if (value === null || value === UNKNOWN) return [];
  if (isScalarType(type)) {
    const broken = isScalar(value) ? brokenConstraint(type, value, node.scope) : undefined;
    if (broken === undefined) return [];
    return [problem("Invalid value", `${showPath(node.path)} ${broken}.`, node)];
  }
  if (type.kind === "object") return validateObject(type.attributes, value, node);
  if (type.kind === "map") {
    return entriesOf(value).flatMap(([key, one]) =>
      validateElement(type.element, one, step(node, key)),
    );
  }
  const elements = elementsOf(value);
  const broken = brokenSize(type, elements.length);
  return [
    ...(broken ? [problem("Invalid value", `${showPath(node.path)} ${broken}.`, node)] : []),
    ...elements.flatMap((one, index) => validateElement(type.element, one, step(node, index))),
    ...(type.identity ? findDuplicates(type, elements, node) : []),
  ];
}

function validateElement(type: Type, value: Value, node: ValidateNode): ProviderDiagnostic[] {
  if (value !== null || canBeNullElement(type)) return validate(type, value, node);
  const detail = `${showPath(node.path)} is null. Give it an object, or leave it out.`;
  return [problem("Null element", detail, node)];
}

function validateObject(
  attributes: Attributes,
  object: Value,
  outer: ValidateNode,
): ProviderDiagnostic[] {
  const scope = enter(outer.scope, attributes, object);
  const problems = Object.entries(attributes).flatMap(([name, attribute]) => {
    const value = member(object, name) ?? null;
    if (value === null || !isWritable(attribute)) return [];
    const sensitive = outer.sensitive || Boolean(attribute.sensitive ?? attribute.writeOnly);
    const node = { ...step(outer, name), scope, sensitive };
    if (attribute.writeOnly && !node.engine.writeOnly) {
      const instead = attribute.insteadOf ? `, or set ${attribute.insteadOf}` : "";
      const detail = `${showPath(node.path)} is kept out of the state, which needs Terraform or OpenTofu 1.11 or later. Upgrade the engine${instead}.`;
      return [problem("Write-only attributes are not supported", detail, node)];
    }
    if (attribute.unsupported && !hasUnknown(value) && !isZero(attribute.type, value, scope)) {
      const detail = `This provider does not support ${showPath(node.path)}, and will not ignore it. Remove it.`;
      return [problem("Unsupported argument", detail, node)];
    }
    const problems = validate(attribute.type, value, node);
    if (!attribute.deprecated || value === UNKNOWN) return problems;
    const detail = `The API marks ${showPath(node.path)} as deprecated, and may stop taking it.`;
    return [...problems, { ...problem("Deprecated attribute", detail, node), severity: "warning" }];
  }) satisfies ProviderDiagnostic[];
  return [
    ...problems,
    ...checkVariants(attributes, object, outer),
    ...checkSiblings(attributes, object, outer),
  ];
}

function checkSiblings(
  attributes: Attributes,
  object: Value,
  node: ValidateNode,
): ProviderDiagnostic[] {
  const where = node.path.length > 0 ? `In ${showPath(node.path)}: ` : "";
  const problems = [...secretProblems(attributes, object), ...relationProblems(attributes, object)];
  return problems.map(({ name, summary, detail }) =>
    problem(summary, where + detail, step(node, name)),
  );
}

function checkVariants(
  attributes: Attributes,
  object: Value,
  node: ValidateNode,
): ProviderDiagnostic[] {
  const variants = Object.entries(attributes)
    .filter(([, attribute]) => attribute.variant && isWritable(attribute))
    .map(([name]) => name);
  const set = variants.filter((name) => isSet(object, name));
  const known = set.filter((name) => member(object, name) !== UNKNOWN);
  if (variants.length === 0 || (set.length > 0 && known.length <= 1)) return [];
  const found = known.length === 0 ? "None is set" : `These are set: ${known.join(", ")}`;
  const where = node.path.length > 0 ? ` in ${showPath(node.path)}` : "";
  const detail = `Set exactly one of ${variants.join(", ")}${where}. ${found}.`;
  return [problem("Exactly one variant must be set", detail, node)];
}

/** The object is completed as the server would complete it. */
function withDefaults(type: Type, value: Value): Value {
  if (type.kind !== "object" || !isObject(value)) return value;
  return mapRecord(type.attributes, (attribute, name) =>
    withDefaults(attribute.type, member(value, name) ?? defaultValue(attribute) ?? null),
  );
}

/** This text tells a configured element from the others. It is undefined while that is unknown. */
function writtenIdentity(type: ListType, element: Value, node: ValidateNode): string | undefined {
  const parts = keyParts(type, withDefaults(type.element, element), node.scope);
  const keys = type.identity?.keys ?? [];
  if (keys.some((key) => hasUnknown(valueAt(element, key)))) return undefined;
  if (!hasGeneratedKey(type) && parts.some((part) => part !== undefined)) return parts.join();
  return hasUnknown(element) ? undefined : fingerprint(type.element, element, node.scope);
}

function findDuplicates(
  type: ListType,
  elements: readonly Value[],
  node: ValidateNode,
): ProviderDiagnostic[] {
  const firstIndexes = new Map<string, number>();
  return elements.flatMap((element, index) => {
    const identity = writtenIdentity(type, element, node);
    if (identity === undefined) return [];
    const first = firstIndexes.get(identity) ?? index;
    firstIndexes.set(identity, first);
    if (first === index) return [];
    const where = type.identity?.as === "list" ? ` (at ${String(first)} and ${String(index)})` : "";
    const detail = `${showPath(node.path)} holds ${showElement(type, element, first, node.sensitive)} twice${where}. The server takes them for the same one: remove one.`;
    return [problem("Duplicate element", detail, step(node, index))];
  });
}
