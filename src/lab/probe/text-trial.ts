import { brokenConstraint, suggestRule } from "../../runtime/values/index.js";
import { sampleValue } from "../../generator/samples/index.js";
import type { TrialRunner } from "./trial-runner.js";
import { attributesOn, type Channel, type ProbedField, isReference } from "./fields.js";
import { isRespelt, type Observation } from "./narrowest-rule.js";
import { partOf, type TrialInput, withPart } from "./trial-input.js";
import { COMMON_FORMS, type Form, FURTHER_FORMS, isSelfContained } from "../sandbox/spellings.js";
import {
  isAddressText,
  neighbourOf,
  NOTATIONS,
  notationsOf,
  PROSE_FORMS,
} from "../sandbox/spellings.js";

/** A text that the server accepted. `stored` is undefined where a read leaves the field out. */
interface Anchor {
  readonly setting: TrialInput;
  readonly sent: string;
  readonly stored: string | undefined;
}

const MAX_VALUES = 8;
/** Each costs some ten more writes. */
const MAX_FOLLOWED_UP = 4;
const CLEARING_WORD = "none";

/** It sends one field's text in many spellings, with everything around it kept the same. */
export class TextTrial {
  readonly seen: Observation[] = [];
  /** The plain values that were accepted. */
  readonly anchors: Anchor[] = [];
  /** This says why the first refused text was refused. */
  refusal: string | undefined;
  /** The word that clears the field, where `""` does not. */
  clearingWord: string | undefined;
  readonly #results = new Map<string, Anchor | undefined>();
  #held: string | undefined;

  constructor(
    private readonly runner: TrialRunner,
    private readonly field: ProbedField,
    readonly settings: readonly TrialInput[],
    private readonly channel: Channel,
  ) {}

  /** It says whether two values were seen to be stored differently. */
  get showsChanges(): boolean {
    return new Set(this.anchors.map(({ stored }) => stored)).size > 1;
  }

  async run(): Promise<this> {
    await this.#findAnchors();
    const [first] = this.anchors;
    if (!first || !this.showsChanges || this.field.sensitive) return this;
    const isProse = this.#takesAnyText(first);
    const forms = [...COMMON_FORMS, ...formsOf(first.sent), ...(isProse ? PROSE_FORMS : [])];
    for (const form of forms) await this.#tryForm(form, first);
    // A list may mix notations, as it does with the two kinds of IP address.
    for (const anchor of this.anchors.filter(({ setting, sent }) => sent === textOf(setting))) {
      for (const form of formsOf(anchor.sent))
        await this.#observe(anchor.setting, form(anchor.sent));
    }
    for (const seed of this.#seedsFor(first.setting)) await this.#observe(first.setting, seed);
    await this.#followUp(first.setting);
    if (isProse && this.channel === "update") await this.#tryClearing(first.setting);
    return this;
  }

  async #findAnchors(): Promise<void> {
    const add = async (setting: TrialInput, text: string): Promise<void> => {
      const anchor = await this.#send(setting, text);
      if (anchor && !this.anchors.includes(anchor)) this.anchors.push(anchor);
    };
    for (const setting of this.settings.slice(0, MAX_VALUES)) await add(setting, textOf(setting));
    const setting = this.anchors[0]?.setting ?? this.settings[0];
    if (!setting) return;
    for (const word of this.#words().slice(0, MAX_VALUES)) await add(setting, word);
    for (const seed of this.#seedsFor(setting)) {
      if (this.anchors.length === 0) await add(setting, seed);
    }
    const [first] = this.anchors;
    for (const other of first ? this.#otherValues(first) : []) {
      if (!this.showsChanges) await add(setting, other);
    }
    for (const { sent, stored } of this.anchors) {
      if (stored !== undefined) this.seen.push({ sent, stored });
    }
  }

  #words(): readonly string[] {
    return (this.field.type.kind === "string" ? this.field.type.enum : undefined) ?? [];
  }

  /** A word near one that the author gave might name another of their objects. */
  #otherValues({ setting, sent }: Anchor): string[] {
    if (this.#words().length > 0) return [];
    const { suffix } = this.runner;
    const isOurs = sent.includes(suffix) || isSelfContained(sent);
    if (setting.isGiven || this.#isReference()) return isOurs ? [neighbourOf(sent)] : [];
    const name = attributesOn(this.field).at(-1)?.[0] ?? "";
    const varied = sampleValue(this.field.type, name, { suffix, variation: 1 });
    return [neighbourOf(sent), ...(typeof varied === "string" ? [varied] : [])];
  }

  #isReference(): boolean {
    return attributesOn(this.field).slice(-1).some(isReference);
  }

  /** A name keeps the run's mark, and the author's value says what the field holds. */
  #takesAnyText({ setting, sent }: Pick<Anchor, "setting" | "sent">): boolean {
    const { isAddress, sensitive } = this.field;
    if (setting.isGiven || isAddress || sensitive || this.#isReference()) return false;
    return this.#words().length === 0 && notationsOf(sent).length === 0;
  }

  /** Texts of every notation for a field of unknown content, or else of its own. */
  #seedsFor(setting: TrialInput): string[] {
    const { type, isAddress, sensitive } = this.field;
    const sent = textOf(setting);
    const isBound = setting.isGiven || isAddress || sensitive || this.#isReference();
    if (type.kind !== "string" || isBound || sent.includes(this.runner.suffix)) return [];
    // Where a field takes addresses, a server may read any digits as one.
    const first = this.anchors[0]?.sent ?? "";
    const known = isAddressText(first) ? first : sent;
    const notations = this.#takesAnyText({ setting, sent: known }) ? NOTATIONS : notationsOf(known);
    const fits = (seed: string): boolean =>
      !brokenConstraint({ ...type, normalize: [] }, seed, undefined);
    return notations.flatMap(({ seeds }) => seeds).filter(fits);
  }

  /** A default in the place of an unknown text can pass for a respelling, but not for two values. */
  async #tryForm(form: Form, anchor: Anchor): Promise<void> {
    if (form(anchor.sent) === anchor.sent) return;
    const found = await this.#observe(anchor.setting, form(anchor.sent));
    const other = this.anchors.find(({ stored }) => stored !== anchor.stored);
    if (found && isRespelt(found) && other) await this.#observe(other.setting, form(other.sent));
  }

  /** It tries what a rule would equate with each respelt text, and a real change to it. */
  async #followUp(setting: TrialInput): Promise<void> {
    const bySort = new Map<string, Observation>();
    for (const one of this.seen.filter(isRespelt)) {
      const sort = notationsOf(one.stored)[0]?.rule.name ?? (/\S\s+\S/.test(one.sent) ? " " : "");
      const isHopeful = one.stored !== "" && suggestRule(one.sent, one.stored) !== undefined;
      if (isHopeful && !bySort.has(sort)) bySort.set(sort, one);
    }
    for (const { sent, stored } of [...bySort.values()].slice(0, MAX_FOLLOWED_UP)) {
      // What the server made of it may have lost the run's mark.
      const { suffix } = this.runner;
      const text = sent.includes(suffix) && !stored.includes(suffix) ? sent : stored;
      const at = this.#results.get(sent)?.setting ?? setting;
      const forms = [String, ...COMMON_FORMS.slice(0, 2), ...FURTHER_FORMS, ...formsOf(text)];
      if (!at.isGiven && isSelfContained(sent)) await this.#observe(at, neighbourOf(sent));
      for (const form of forms) await this.#observe(at, form(text));
    }
  }

  async #tryClearing(setting: TrialInput): Promise<void> {
    if (this.anchors.some(({ sent }) => sent.includes(this.runner.suffix))) return;
    await this.#park("");
    if ((await this.#send(setting, CLEARING_WORD))?.stored !== "") return;
    await this.#park("");
    if ((await this.#send(setting, ""))?.stored !== "") this.clearingWord = CLEARING_WORD;
  }

  /** It gives undefined for a text that was tried before, refused or ignored. */
  async #observe(setting: TrialInput, sent: string): Promise<Observation | undefined> {
    if (this.#results.has(sent)) return undefined;
    const before = this.#held;
    let stored = (await this.#send(setting, sent))?.stored;
    // An update that is ignored looks like a respelling into the value that was there.
    if (this.channel === "update" && stored !== undefined && stored !== sent && stored === before) {
      if (!(await this.#park(stored))) return undefined;
      const parked = this.#held;
      stored = (await this.#write(setting, sent))?.stored;
      if (stored === parked) return undefined;
    }
    if (stored === undefined) return undefined;
    this.seen.push({ sent, stored });
    return { sent, stored };
  }

  /** It makes the server hold something other than `avoided`, and says whether it does. */
  async #park(avoided: string): Promise<boolean> {
    const anchor = this.anchors.find(({ stored }) => stored !== avoided);
    if (anchor && this.#held === avoided) await this.#write(anchor.setting, anchor.sent);
    return this.#held !== avoided;
  }

  async #send(setting: TrialInput, sent: string): Promise<Anchor | undefined> {
    if (!this.#results.has(sent)) this.#results.set(sent, await this.#write(setting, sent));
    return this.#results.get(sent);
  }

  async #write(setting: TrialInput, sent: string): Promise<Anchor | undefined> {
    const outcome = await this.runner.attempt(withPart(setting, sent), this.channel);
    if (outcome.kind === "refused") {
      this.refusal ??= outcome.reason;
      return undefined;
    }
    const { stored } = outcome;
    this.#held = typeof stored === "string" ? stored : stored === null ? "" : undefined;
    return { setting, sent, stored: this.#held };
  }
}

function textOf(setting: TrialInput): string {
  const part = partOf(setting);
  return typeof part === "string" ? part : "";
}

function formsOf(text: string): Form[] {
  return notationsOf(text).flatMap(({ forms }) => forms);
}
