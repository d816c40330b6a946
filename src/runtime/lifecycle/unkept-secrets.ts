import { isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { showPath } from "../values/display.js";
import { documentOf } from "../values/documents.js";
import { isZero } from "../values/equality.js";
import { textsIn } from "../values/parts.js";
import { isMask, OPEN, secrecyOf, type Secrecy } from "../values/secrecy.js";
import {
  elementsOf,
  entriesOf,
  isList,
  isSet,
  member,
  type ObjectValue,
  type Value,
} from "../values/value.js";
import { historyAt, type FieldHistory } from "./field-history.js";
import { pairWithPrior } from "./pair-with-prior.js";
import type { PrivateState } from "./private-state.js";
import type { Remote } from "./remote.js";
import { type ProviderDiagnostic, ProviderError } from "../base/errors.js";
import { isKeptOut } from "./write-only.js";

interface SecretNode extends Secrecy {
  readonly path: readonly string[];
  readonly prior: Value | undefined;
  readonly config: Value | undefined;
  readonly history: FieldHistory | undefined;
  readonly imported: boolean;
}

/** An update that replaces the whole object warns of the secrets that it cannot send back. */
export function unkeptSecretsWarning(
  attributes: Attributes,
  prior: ObjectValue,
  config: ObjectValue,
  { history, imported }: PrivateState,
): ProviderDiagnostic[] {
  const node = { ...OPEN, path: [], prior, config, history, imported };
  const names = [...new Set(unkeptBelow({ kind: "object", attributes }, node))].join(", ");
  if (names === "") return [];
  const detail = `The update replaces the whole object, and the API does not show ${names}. The request leaves that out, so the server may erase it. To keep it, configure it.`;
  return [{ severity: "warning", summary: "This update may erase a secret", detail }];
}

/**
 * An object may hold values that no read shows, and that a whole update would leave out: it was
 * imported, or shows them in another form. After an import that is an error where the read is a list's, whose elements are often only summaries.
 */
export function checkUnshown(
  attributes: Attributes,
  remote: Remote,
  prior: ObjectValue,
  config: ObjectValue,
  { imported }: PrivateState,
): ProviderDiagnostic[] {
  const isShownOtherwise = (name: string): boolean =>
    Object.entries(attributes).some(
      ([other, { mode, type, wire }]) =>
        mode === "computed" &&
        wire === (attributes[name]?.wire ?? name) &&
        !isZero(type, member(prior, other) ?? null, undefined),
    );
  const names = leftOutUnshown(attributes, remote, config).filter(
    (name) =>
      !attributes[name]?.sensitive && !isSet(prior, name) && (imported || isShownOtherwise(name)),
  );
  if (names.length === 0) return [];
  const warning = erasureWarning(names);
  if (imported && remote.isReadInList) throw new ProviderError(warning.summary, warning.detail);
  return [warning];
}

/** An object that is there before its create may hold such values too, and secrets. */
export function takeOverWarning(
  attributes: Attributes,
  remote: Remote,
  config: ObjectValue,
): ProviderDiagnostic[] {
  const names = remote.takesOver ? leftOutUnshown(attributes, remote, config) : [];
  return names.length === 0 ? [] : [erasureWarning(names)];
}

function leftOutUnshown(attributes: Attributes, remote: Remote, config: ObjectValue): string[] {
  return Object.entries(attributes)
    .filter(([, one]) => one.mode === "optional" && one.returned === false && one.wire !== false)
    .filter(([, one]) => !one.writeOnly)
    .map(([name]) => name)
    .filter((name) => !isSet(config, name) && !isKeptOut(attributes, name, config))
    .filter((name) => remote.rewrites?.([name]));
}

function erasureWarning(names: readonly string[]): ProviderDiagnostic & { detail: string } {
  const detail = `The update replaces the whole object, and the API does not show ${names.join(", ")}. Configure what they should be. If the server keeps what an update leaves out, the provider's spec needs send: changed.`;
  return { severity: "warning", summary: "This update may erase values", detail };
}

function unkeptBelow(type: Type, node: SecretNode): string[] {
  const { prior, config, history } = node;
  if ((prior ?? null) === null) return [];
  const at = (key: string): SecretNode => ({
    ...node,
    prior: member(prior, key),
    config: member(config, key),
    history: historyAt(history, key),
  });
  if (type.kind === "map")
    return entriesOf(prior).flatMap(([key]) => unkeptBelow(type.element, at(key)));
  if (type.kind === "list") {
    const elements = elementsOf(prior);
    const pairs = isList(config)
      ? pairWithPrior(type, config, prior, history, undefined)
      : [...elements.keys()];
    return pairs.flatMap((before, now) =>
      before === undefined
        ? []
        : unkeptBelow(type.element, {
            ...node,
            prior: elements[before],
            config: elementsOf(config)[now],
            history: historyAt(history, before),
          }),
    );
  }
  if (type.kind !== "object") return [];
  return Object.entries(type.attributes).flatMap(([name, attribute]) => {
    const inner = { ...at(name), ...secrecyOf(attribute, node), path: [...node.path, name] };
    if (!isWritable(attribute) || attribute.writeOnly || attribute.sentOn === "create") return [];
    const isGiven = (inner.config ?? null) !== null || isKeptOut(type.attributes, name, config);
    const isRemoved = !isGiven && inner.history?.written;
    if (isRemoved) return [];
    return !isGiven && isHidden(attribute, inner)
      ? [showPath(inner.path)]
      : unkeptBelow(attribute.type, inner);
  });
}

function isHidden({ type, returned, wire, forceNew }: Attribute, node: SecretNode): boolean {
  const { prior, history, imported, sensitive, masked } = node;
  if (!masked || wire === false || type.kind === "object") return false;
  // A create-only value also counts as hidden when it is merely absent.
  if (history?.hidden && (sensitive || !forceNew)) return true;
  // In an object that this provider made, what was never configured is not there.
  if (sensitive && imported && returned === false) return true;
  return textsIn(type.kind === "json" ? documentOf(prior) : prior).some((one) => isMask(node, one));
}
