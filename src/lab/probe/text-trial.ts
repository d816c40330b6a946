import { suggestRule } from "../../runtime/values/index.js";
import { sampleValue } from "../../generator/samples/index.js";
import { own } from "../../definition/records.js";
import { likeness } from "../sandbox/likeness.js";
import { fitsText } from "../sandbox/values.js";
import { outsideLists } from "./batch.js";
import { BudgetSpent } from "./budget.js";
import type { Witness } from "./findings.js";
import type { StoredTrial } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";
import { type Channel, type ProbedField, isReference } from "./fields.js";
import { isRespelt, type Observation } from "./narrowest-rule.js";
import { partOf, type TrialInput, withPart } from "./trial-input.js";
import {
  COMMON_FORMS,
  type Respelling,
  FURTHER_FORMS,
  isSelfContained,
} from "../sandbox/spellings.js";
import { neighbourOf, NOTATIONS, notationsOf, PROSE_FORMS } from "../sandbox/spellings.js";

/** The server accepted this text. `stored` is undefined where a read leaves the field out. */
interface Anchor {
  readonly setting: TrialInput;
  readonly sent: string;
  readonly stored: string | undefined;
  readonly sighting: StoredTrial;
}

const MAX_VALUES = 5;
/** Each costs a few more writes. */
const MAX_FOLLOWED_UP = 4;
const CLEARING_WORD = "none";

/** The trial sends one field's text in many spellings, with everything around it kept the same. */
export class TextTrial {
  readonly seen: Observation[] = [];
  /** These plain values were accepted. */
  readonly anchors: Anchor[] = [];
  /** The server gave this reason for the first text that it refused. */
  refusal: string | undefined;
  /** This word clears the field, where `""` does not. */
  clearingWord: string | undefined;
  readonly #results = new Map<string, Anchor | undefined>();
  #held: string | undefined;
  #isConfirming = false;

  constructor(
    private readonly runner: TrialRunner,
    private readonly field: ProbedField,
    readonly settings: readonly TrialInput[],
    private readonly channel: Channel,
  ) {}

  /** The result says whether two values were seen to be stored differently. */
  get showsChanges(): boolean {
    return new Set(this.anchors.map(({ stored }) => stored)).size > 1;
  }

  async run(): Promise<this> {
    await this.#findAnchors();
    const kept = this.anchors.find(({ sent, stored }) => sent === stored);
    const first = (this.#words().length > 0 ? kept : undefined) ?? this.anchors[0];
    if (!first || !this.showsChanges) return this;
    const isProse = this.#takesAnyText(first);
    try {
      // One text in all forms at once shows that a field keeps each of them.
      const mixed = isProse ? ` ${first.sent.toUpperCase()}  a\u00e9 ` : "";
      const isKept = mixed !== "" && (await this.#send(first.setting, mixed))?.stored === mixed;
      // Only free text is likely to be written with spaces around it.
      const isFree = this.#words().length === 0 && !first.setting.isGiven;
      const common = isFree ? COMMON_FORMS : COMMON_FORMS.slice(0, 2);
      const forms = [...common, ...formsOf(first.sent), ...(isProse ? PROSE_FORMS : [])];
      for (const form of isKept ? [] : forms) await this.#tryForm(form, first);
      // A list may mix notations, as it does with the two kinds of IP address.
      const others = this.anchors.filter(({ sent }) => familyOf(sent) !== familyOf(first.sent));
      for (const { setting, sent } of others) {
        for (const form of formsOf(sent)) await this.#observe(setting, form(sent));
      }
      // A field that refuses a plain word in some spelling takes no notation but a host name.
      const isOpen = !isProse || this.refusal === undefined;
      const seeds = this.#seedsFor(first.setting).filter(
        (seed) => isOpen || /^[\w.]+\.$/.test(seed),
      );
      for (const seed of seeds) await this.#observe(first.setting, seed);
      if (isProse && isOpen && this.channel === "update") await this.#tryClearing(first.setting);
    } catch (error) {
      // What was seen so far is still worth its confirmation.
      if (!(error instanceof BudgetSpent) || !this.seen.some(isRespelt)) throw error;
    }
    this.#isConfirming = true;
    await this.#followUp(first.setting);
    return this;
  }

  /** The result is a respelt text and a real change to it, with all else in their list the same. */
  async witness(): Promise<Witness | undefined> {
    const respelt = this.seen.find((one) => isRespelt(one) && one.stored !== "")?.sent;
    const first = this.#results.get(respelt ?? "") ?? this.anchors[0];
    const second = this.anchors.findLast(
      ({ stored = "" }) => likeness(stored, first?.stored) === 0,
    );
    if (!first || !second) return undefined;
    const { setting } = first;
    const holder = outsideLists(setting.path);
    const isClean =
      holder.length >= this.field.steps.length - Number(this.field.steps.at(-1) === "list");
    if (isClean && second.setting.path.join() === setting.path.join())
      return [first.sighting, second.sighting];
    const apart = { ...setting, reserved: [holder] };
    const [configured, changed] = [
      await this.#write(apart, first.sent),
      await this.#write(apart, second.sent),
    ];
    return configured && changed && [configured.sighting, changed.sighting];
  }

  async #findAnchors(): Promise<void> {
    const add = async (setting: TrialInput, text: string): Promise<void> => {
      const anchor = await this.#send(setting, text);
      if (anchor && !this.anchors.includes(anchor)) this.anchors.push(anchor);
    };
    for (const setting of this.settings.slice(0, MAX_VALUES)) {
      const isNew = this.anchors.every(
        ({ sent }) => familyOf(sent) !== familyOf(sentText(setting)),
      );
      if (isNew || !this.showsChanges || this.#words().length > 0)
        await add(setting, sentText(setting));
    }
    const setting = this.anchors[0]?.setting ?? this.settings[0];
    if (!setting) return;
    for (const word of this.#words().slice(0, MAX_VALUES)) await add(setting, word);
    const vary = async (): Promise<void> => {
      const [first] = this.anchors;
      for (const other of first ? this.#otherValues(first) : []) {
        if (!this.showsChanges) await add(setting, other);
      }
    };
    await vary();
    // A field may refuse a text that is not in its notation, or turn it into a zero.
    const isAbsent =
      this.anchors.length > 0 && this.anchors.every(({ stored }) => stored === undefined);
    const known = this.runner.changed.get(this.field.wire);
    const isFar = this.field.steps.length > 2 && this.anchors.length === 0 && !known;
    const seeds = this.showsChanges || isAbsent || isFar ? [] : this.#seedsFor(setting);
    for (const seed of [...(known && !this.showsChanges ? [known] : []), ...seeds]) {
      const anchor = await this.#send(setting, seed);
      if (!anchor || likeness(seed, anchor.stored) === 0) continue;
      const isFallback = this.anchors.every(({ sent, stored }) => likeness(sent, stored) === 0);
      this.anchors.splice(0, isFallback ? this.anchors.length : 0, anchor);
      await vary();
      break;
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
    const suffix = this.runner.mark;
    const isOurs = sent.includes(suffix) || isSelfContained(sent);
    if (setting.isGiven || this.#isReference()) return isOurs ? [neighbourOf(sent)] : [];
    const varied = sampleValue(this.field.type, this.field.name, { suffix, variation: 1 });
    return [neighbourOf(sent), ...(typeof varied === "string" ? [varied] : [])];
  }

  #isReference(): boolean {
    return isReference([this.field.name, this.field.attribute]);
  }

  /** Such a field holds the author's value, finds the object or may name another. */
  #isBound({ isGiven }: TrialInput): boolean {
    return isGiven || this.field.isAddress || this.field.sensitive || this.#isReference();
  }

  /** A name keeps the run's mark, and the author's value says what the field holds. */
  #takesAnyText({ setting, sent }: Pick<Anchor, "setting" | "sent">): boolean {
    return !this.#isBound(setting) && this.#words().length === 0 && notationsOf(sent).length === 0;
  }

  /** A field of unknown content gets texts of every notation, and any other those of its own. */
  #seedsFor(setting: TrialInput): string[] {
    const { type } = this.field;
    const sent = sentText(setting);
    if (type.kind !== "string" || this.#isBound(setting) || sent.includes(this.runner.mark))
      return [];
    // Where a field has one notation, a server may misread any other as that.
    const first = this.anchors[0]?.sent ?? "";
    const known = notationsOf(first).length > 0 ? first : sent;
    const notations = this.#takesAnyText({ setting, sent: known }) ? NOTATIONS : notationsOf(known);
    return notations.flatMap(({ seeds }) => seeds).filter((seed) => fitsText(type, seed));
  }

  /** A default in the place of an unknown text can pass for a respelling, but not for two values. */
  async #tryForm(form: Respelling, first: Anchor): Promise<void> {
    if (form(first.sent) === first.sent) return;
    const other = this.anchors.find(({ stored }) => stored !== first.stored) ?? first;
    // The one that the server does not hold goes first, so that an ignored update can be told.
    const isHeld = this.#held === first.stored && form(other.sent) !== other.sent;
    const [one, two] = isHeld ? [other, first] : [first, other];
    const found = await this.#observe(one.setting, form(one.sent));
    if (found && isRespelt(found)) await this.#observe(two.setting, form(two.sent));
  }

  /** A finding holds if the server respells the same texts the same way with another setting. */
  async holdsWith(vary: (setting: TrialInput) => TrialInput): Promise<boolean> {
    const byRule = new Map(
      this.seen.filter(isRespelt).map((one) => [suggestRule(one.sent, one.stored), one]),
    );
    for (const { sent, stored } of byRule.values()) {
      const setting = this.#results.get(sent)?.setting;
      if (setting && (await this.#write(vary(setting), sent))?.stored !== stored) return false;
    }
    return true;
  }

  /** This method tries what a rule would equate with each respelt text, and a real change to it. */
  async #followUp(setting: TrialInput): Promise<void> {
    const bySort = new Map<string, Observation>();
    for (const one of this.seen.filter(isRespelt)) {
      const rule = one.stored === "" ? undefined : suggestRule(one.sent, one.stored);
      if (rule !== undefined && !bySort.has(rule)) bySort.set(rule, one);
    }
    for (const [rule, { sent, stored }] of [...bySort].slice(0, MAX_FOLLOWED_UP)) {
      // What the server made of it may have lost the run's mark.
      const { mark } = this.runner;
      const text = sent.includes(mark) && !stored.includes(mark) ? sent : stored;
      const at = this.#results.get(sent)?.setting ?? setting;
      const isAnchored = this.anchors.some((one) => one.stored === stored);
      if (!isAnchored && !at.isGiven && isSelfContained(sent))
        await this.#observe(at, neighbourOf(sent));
      const forms = own(FURTHER_FORMS, rule) ?? [String, ...formsOf(text)];
      for (const form of forms) await this.#observe(at, form(text));
    }
  }

  async #tryClearing(setting: TrialInput): Promise<void> {
    if (this.anchors.some(({ sent }) => sent.includes(this.runner.mark))) return;
    await this.#park("");
    if ((await this.#send(setting, CLEARING_WORD))?.stored !== "") return;
    await this.#park("");
    if ((await this.#send(setting, ""))?.stored !== "") this.clearingWord = CLEARING_WORD;
  }

  /** The result is undefined for a text that was tried before, refused or ignored. */
  async #observe(setting: TrialInput, sent: string): Promise<Observation | undefined> {
    if (this.#results.has(sent)) return undefined;
    const anchor = await this.#send(setting, sent);
    const before = anchor?.sighting.before;
    let stored = anchor?.stored;
    // An update that is ignored looks like a respelling into the value that was there.
    if (this.channel === "update" && stored !== undefined && stored !== sent && stored === before) {
      if (this.#isConfirming || !(await this.#park(stored))) return undefined;
      const again = await this.#write(setting, sent);
      stored = again?.stored;
      if (stored === again?.sighting.before) return undefined;
    }
    if (stored === undefined) return undefined;
    this.seen.push({ sent, stored });
    return { sent, stored };
  }

  /** This method makes the server hold something other than `avoided`, and says whether it does. */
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
    const outcome = await this.runner.attempt(
      { isUrgent: this.#isConfirming, ...withPart(setting, sent) },
      this.channel,
    );
    if (outcome.kind === "refused") {
      this.refusal ??= outcome.reason;
      return undefined;
    }
    const { stored } = outcome;
    this.#held = typeof stored === "string" ? stored : stored === null ? "" : undefined;
    return { setting, sent, stored: this.#held, sighting: outcome };
  }
}

function sentText(setting: TrialInput): string {
  const part = partOf(setting);
  return typeof part === "string" ? part : "";
}

/** Texts of one family have the same other spellings. */
function familyOf(text: string): string {
  return `${notationsOf(text)[0]?.rule.name ?? ""} ${String(text.includes(":"))}`;
}

function formsOf(text: string): Respelling[] {
  return notationsOf(text).flatMap(({ forms }) => forms);
}
