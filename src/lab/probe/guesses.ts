import type { NamedAttribute } from "../../definition/attribute-facts.js";
import { mapRecord } from "../../definition/records.js";
import { asState, namedIn, readRefusal } from "../sandbox/index.js";
import { sampleValue } from "../../generator/samples/index.js";
import { member, type ObjectValue, type Value } from "../../runtime/values/index.js";
import { attributesOn, isReference, isSettable, type ProbedField, wireName } from "./fields.js";
import type { TrialInput } from "./trial-input.js";
import type { ProbeTarget } from "./targets.js";

const MAX_TRIES = 10;
const OWN_NAME = /^(name|title|slug)$/;

/** It gives a value, with the mark of the object that it is for. */
type ValueGuess = (suffix: string) => Value;

/** It looks for the values that a server requires although its spec does not say so. */
export class CreateGuesses {
  readonly #chosen = new Map<string, ValueGuess>();
  readonly #offered = new Map<string, readonly string[]>();
  readonly #tried = new Set<string>();
  readonly #open: readonly NamedAttribute[];
  #hasExamples = true;
  #tries = 0;

  constructor({ attributes, given, operations }: ProbeTarget) {
    const isOpen = ([name, one]: NamedAttribute): boolean =>
      isSettable(one) &&
      !isReference([name, one]) &&
      !one.variant &&
      one.sentOn !== "update" &&
      member(given, name) === undefined;
    this.#open = operations.create ? Object.entries(attributes).filter(isOpen) : [];
  }

  /** At first these are the lists for which the spec has an example. */
  values(suffix: string): ObjectValue {
    const lists = this.#open.filter((one) => this.#hasExamples && isExampleList(one));
    const guesses = [...lists.map((one) => [one[0], sampled(one)] as const), ...this.#chosen];
    return mapRecord(Object.fromEntries(guesses), (guess) => guess(suffix));
  }

  /** The words that the server itself named for a field count as the author's. */
  settingsFor(field: ProbedField): TrialInput[] | undefined {
    const name = attributesOn(field)[0]?.[0] ?? "";
    const words = this.#chosen.has(name) ? this.#offered.get(name) : undefined;
    return words?.map((word) => ({ values: { [name]: word }, path: [name], isGiven: true }));
  }

  /** It learns from a refused create, and gives false if there is nothing left to try. */
  revise(refusal: string): boolean {
    if (++this.#tries > MAX_TRIES) return false;
    const { offered } = readRefusal(refusal);
    const named = namedIn(refusal, this.#open, (one) => [wireName(one), one[0]]);
    if (named.some((one) => this.#advance(one, offered))) return true;
    if (this.#hasExamples && this.#open.some(isExampleList)) {
      this.#hasExamples = false;
      return true;
    }
    const likely = this.#open.filter(
      ([name, { type }]) => type.kind === "string" && (OWN_NAME.test(name) || type.enum),
    );
    return likely.some((one) => !this.#chosen.has(one[0]) && this.#advance(one, []));
  }

  /** It moves an attribute on to a value that it has not had. */
  #advance(attribute: NamedAttribute, offered: readonly string[]): boolean {
    const [name, { type, mode }] = attribute;
    const words = type.kind === "string" && !OWN_NAME.test(name) ? offered.slice(0, 2) : [];
    const guesses: ValueGuess[] = [
      ...words.map((word) => () => word),
      ...(mode === "optional" ? [sampled(attribute)] : []),
    ];
    const labelOf = (guess: ValueGuess): string => `${name} ${JSON.stringify(guess("x"))}`;
    const next = guesses.find((guess) => !this.#tried.has(labelOf(guess)));
    if (!next) return false;
    this.#tried.add(labelOf(next));
    this.#chosen.set(name, next);
    if (words.length > 0) this.#offered.set(name, words);
    return true;
  }
}

function isExampleList([, { type, mode }]: NamedAttribute): boolean {
  const isOfTexts = type.kind === "list" && type.element.kind === "string";
  return mode === "optional" && isOfTexts && type.hints?.examples !== undefined;
}

function sampled([name, attribute]: NamedAttribute): ValueGuess {
  return (suffix) =>
    asState({ [name]: attribute }, { [name]: sampleValue(attribute.type, name, { suffix }) })[
      name
    ] ?? null;
}
