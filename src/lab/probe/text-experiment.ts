import { isCreateOnly, wireName } from "../../definition/attribute-facts.js";
import type { Literal, Path } from "../../definition/json.js";
import { firstLines } from "../../generator/diagnostics/wording.js";
import { hasMaskForm, valueAt } from "../../runtime/values/index.js";
import type { TrialRunner } from "./trial-runner.js";
import { NOTATIONS } from "../sandbox/spellings.js";
import { BudgetSpent } from "./budget.js";
import type { Channel, ProbedField } from "./fields.js";
import { type FindingsRecorder, quoted } from "./findings.js";
import {
  describe,
  explain,
  type RuleExplanation,
  isRespelt,
  type Observation,
} from "./narrowest-rule.js";
import { type TrialInput, withPart } from "./trial-input.js";
import { TextTrial } from "./text-trial.js";

/** The key is the value of the field's selector, or `""` where it has none. */
type Trials = Map<string, TextTrial>;

const MAX_SORTS = 4;
const STANDARD_RULES: readonly Literal[] = NOTATIONS.flatMap((one) =>
  one.isStandard ? one.rule.name : [],
);
const MAX_EXAMPLES = 3;

/** The experiment finds how the server respells a text field. */
export async function probeText(
  runner: TrialRunner,
  field: ProbedField & { readonly channel: Channel },
  settings: readonly TrialInput[],
  notes: FindingsRecorder,
): Promise<void> {
  const all = await runTrials(runner, field, settings);
  const trials: Trials = new Map([...all].filter(([, { anchors }]) => anchors.length > 0));
  const anchors = [...trials.values()].flatMap((trial) => trial.anchors);
  const [first] = anchors;
  if (!first) {
    const reason = [...all.values()][0]?.refusal ?? "";
    notes.untried(`No value was accepted. Give one with --values. ${reason}`.trim());
  } else if (anchors.every(({ stored }) => stored === undefined)) {
    notes.unexplained("The server accepted it, but no read held it.");
  } else if (![...trials.values()].some((trial) => trial.showsChanges)) {
    noteUnchanging(field, anchors, notes);
  } else {
    if (field.steps.at(-1) === "list") {
      runner.elements.set(field.wire, [
        ...new Map(anchors.map((one) => [one.stored, one.sent])).values(),
      ]);
    }
    // A sort with only one value shows nothing for a rule, and nothing against it.
    await conclude(field, new Map([...trials].filter(([, one]) => one.showsChanges)), notes);
  }
}

/** A rule that holds for one sort of object may hide a change in another, so those are tried too. */
async function runTrials(
  runner: TrialRunner,
  field: ProbedField & { readonly channel: Channel },
  settings: readonly TrialInput[],
): Promise<Trials> {
  const { selector } = field;
  const selectorPath = ({ path }: TrialInput): Path =>
    selector ? [...path.slice(0, selector.depth), selector.attribute[0]] : [];
  const { usual } = runner;
  const sortOf = (setting: TrialInput): string => {
    const sort = valueAt({ ...usual, ...setting.values }, selectorPath(setting));
    return typeof sort === "string" ? sort : "";
  };
  const trials: Trials = new Map();
  try {
    for (const sort of [...new Set(settings.map(sortOf))].slice(0, MAX_SORTS)) {
      const ofSort = settings.filter((setting) => sortOf(setting) === sort);
      trials.set(sort, await new TextTrial(runner, field, ofSort, field.channel).run());
    }
    const sortBy = selector?.attribute[1];
    const telling = [...trials.values()].find(({ seen }) => seen.some(isRespelt));
    if (sortBy?.type.kind !== "string" || !telling) return trials;
    const channel = isCreateOnly(sortBy) ? "create" : field.channel;
    if (channel === "create" && !runner.canRecreate) return trials;
    for (const sort of sortBy.type.enum ?? []) {
      if (trials.has(sort) || trials.size >= MAX_SORTS) continue;
      const vary = (one: TrialInput): TrialInput => ({
        ...withPart(one, sort, selectorPath(one)),
        isUrgent: trials.size === 1,
      });
      const isAlike = channel === field.channel && (await telling.holdsWith(vary));
      const varied = telling.settings.map((one) => withPart(one, sort, selectorPath(one)));
      trials.set(
        sort,
        isAlike ? telling : await new TextTrial(runner, field, varied, channel).run(),
      );
      // The sort of a whole object seldom bears on how one field is spelt.
      if (isAlike && selector?.depth === 0) break;
    }
  } catch (error) {
    // A rule for the sorts that were tried is still right, under its condition.
    const hasFound = [...trials.values()].some(({ seen }) => seen.some(isRespelt));
    if (!(error instanceof BudgetSpent) || !hasFound) throw error;
  }
  return trials;
}

function noteUnchanging(
  field: ProbedField,
  anchors: TextTrial["anchors"],
  notes: FindingsRecorder,
): void {
  const stored = anchors[0]?.stored ?? "";
  const isKept = anchors.every(({ sent }) => sent === stored);
  if (field.type.kind === "string" && field.type.enum?.length === 1 && isKept) return;
  if (hasMaskForm(stored)) return;
  if (new Set(anchors.map(({ sent }) => sent)).size < 2) {
    if (isKept) return;
    notes.untried("A rule needs two values to be checked. Give another under updates in --values.");
  } else {
    notes.unexplained(`It reads as ${quoted(stored)} whatever the ${field.channel} sends.`);
  }
}

async function conclude(
  field: ProbedField,
  trials: Trials,
  notes: FindingsRecorder,
): Promise<void> {
  const bySort = new Map([...trials].map(([sort, trial]) => [sort, explain(trial.seen)]));
  const explanations = [...bySort.values()];
  const byRules = new Map(explanations.toReversed().map((one) => [JSON.stringify(one.rules), one]));
  const evidence = [...byRules.values()].flatMap((one) => one.evidence);
  if (field.selector && !bySort.has("")) {
    const sorts = [...bySort.keys()].map(quoted).join(", ");
    evidence.push(`It was tried where ${wireName(field.selector.attribute)} is ${sorts}.`);
  }
  const rules = rulesFor(field, bySort);
  const [word, ...others] = new Set([...trials.values()].map((trial) => trial.clearingWord));
  if (word !== undefined && others.length === 0) {
    rules.push({ unset: word });
    evidence.push(`${quoted(word)} cleared the field, and "" did not.`);
  }
  const [, telling] =
    [...trials].find(([sort]) => bySort.get(sort)?.rules.length) ?? [...trials][0] ?? [];
  const witness = rules.length > 0 ? await telling?.witness() : undefined;
  if (witness) notes.propose("x-normalize", rules, [...new Set(evidence)], witness);
  const unexplained = explanations.flatMap((one) => one.unexplained);
  noteExamples("No safe rule explains that", unexplained, notes);
}

/** A rule has no condition only where every sort that was tried, and more than one, asks for the same. */
function rulesFor(
  { selector, depth }: ProbedField,
  bySort: ReadonlyMap<string, RuleExplanation>,
): Literal[] {
  const groups = new Map<string, { sorts: string[]; rules: readonly Literal[] }>();
  for (const [sort, { rules }] of bySort) {
    const key = JSON.stringify(rules);
    groups.set(key, { sorts: [...(groups.get(key)?.sorts ?? []), sort], rules });
  }
  const isGeneral = groups.size === 1 && (bySort.size > 1 || bySort.has(""));
  return [...groups.values()].flatMap(({ sorts, rules }): readonly Literal[] => {
    // A standard notation means the same whatever sort of thing lies further out.
    const isOuter = selector && depth > selector.depth;
    const isStandard = groups.size === 1 && rules.every((rule) => STANDARD_RULES.includes(rule));
    if (!selector || isGeneral || (isOuter && isStandard)) return rules;
    const named = sorts.filter(Boolean);
    if (rules.length === 0 || named.length === 0) return [];
    return [{ when: { [wireName(selector.attribute)]: named }, then: rules }];
  });
}

function noteExamples(lead: string, seen: readonly Observation[], notes: FindingsRecorder): void {
  const examples = [...new Set(seen.map(describe))];
  if (examples.length === 0) return;
  notes.unexplained(`${lead} ${firstLines(examples, MAX_EXAMPLES).join(", ")}.`);
}
