import { ignoresExtras } from "../../definition/attribute-facts.js";
import type { ListType } from "../../definition/attribute.js";
import type { RuleScope } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { matchElements } from "../values/matching.js";
import type { Pairs } from "../values/pairing.js";
import { elementsOf, type Value } from "../values/value.js";
import { writtenPart, type FieldHistory } from "./field-history.js";

export function pairWithPrior(
  type: ListType,
  config: readonly Value[],
  prior: Value | undefined,
  history: FieldHistory | undefined,
  scope: RuleScope,
): Pairs {
  const rightWritten = elementsOf(writtenPart(type, prior ?? null, history));
  const isKnownByValue = type.identity?.keys.length === 0;
  const mayHoldExtras = ignoresExtras(type) && !history?.written;
  const edits = !isKnownByValue && !mayHoldExtras;
  const options = { scope, edits, inherits: true, rightWritten };
  const pairs = matchElements(type, config, elementsOf(prior), options);
  if (type.identity?.as !== "set" || !isKnownByValue) return pairs;

  // A new element may spell out what the server made of another, and a set cannot hold both.
  const print = (element: Value | undefined): string => fingerprint(type.element, element, scope);
  const added = [...config.keys()].filter((index) => pairs[index] === undefined);
  if (added.length === 0) return pairs;
  const newByPrint = new Map(added.map((index) => [print(config[index]), index]));
  const moved = [...pairs];
  for (const [index, before] of pairs.entries()) {
    const twin =
      before === undefined ? undefined : newByPrint.get(print(elementsOf(prior)[before]));
    if (twin !== undefined && moved[twin] === undefined)
      [moved[twin], moved[index]] = [before, undefined];
  }
  return moved;
}
