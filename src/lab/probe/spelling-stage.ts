import { isCreateOnly } from "../../definition/attribute-facts.js";
import { groupBy } from "../../generator/util/group-by.js";
import { member } from "../../runtime/values/index.js";
import { likeness } from "../sandbox/likeness.js";
import { type Channel, isReference, isSettable, type ProbedField, reachOf } from "./fields.js";
import { type Findings, FindingsRecorder, type Proposal } from "./findings.js";
import { probeComputedList, probeList } from "./list-experiment.js";
import type { Settled } from "./probe-target.js";
import { probeText } from "./text-experiment.js";
import { partOf, settingsFor, type TrialInput, withPart } from "./trial-input.js";
import type { TrialRunner } from "./trial-runner.js";

type Found = ReadonlyMap<ProbedField, readonly Proposal[]>;

/** This stage tries how texts are respelt and lists reordered. It returns unfinished fields. */
export async function probeSpellings(
  runner: TrialRunner,
  all: readonly ProbedField[],
  findings: Findings,
  settled: Settled,
  part: number,
): Promise<ProbedField[]> {
  const { resource } = runner.target;
  // No value of such a field was seen to be stored. A list may yet be, beside the mode that it needs.
  const isHopeless = (field: ProbedField): boolean =>
    !runner.changed.has(field.wire) &&
    findings.remarks.some(
      (one) =>
        one.resource === resource &&
        one.field === field.wire &&
        (one.kind === "untried" || field.type.kind !== "list"),
    );
  // The spelling of a secret could not be shown as evidence.
  const fields = all.filter(
    (field) =>
      (field.type.kind === "string"
        ? !field.hasRules && !field.sensitive
        : field.type.kind === "list") &&
      !field.chain.some(([, { returned, masked }]) => returned === false || masked) &&
      !settled.fields.has(field.wire) &&
      !settled.shared.has(field.sharedAs ?? "") &&
      !isHopeless(field),
  );
  for (const { type, ...field } of fields) {
    if (field.channel || type.kind !== "list") continue;
    const notes = new FindingsRecorder(findings, resource, field.wire);
    await probeComputedList(runner, { ...field, type }, notes);
  }

  // A list of texts waits for the trials of its elements, which find some that the server accepts.
  const isOfTexts = ({ type }: ProbedField): boolean =>
    type.kind === "list" && type.element.kind === "string";
  const written = fields.filter(({ channel }) => channel !== undefined);
  const jobs = groupBy(written, (field) => {
    const isTextInList = field.type.kind === "string" && field.steps.at(-1) === "list";
    return [isOfTexts(field) || isTextInList ? field.path.join() : field];
  });
  const found = new Map<ProbedField, Proposal[]>();
  const job = async (group: readonly ProbedField[]): Promise<void> => {
    for (const field of group.toSorted((left, right) => +isOfTexts(left) - +isOfTexts(right))) {
      const own: Findings = { proposals: [], remarks: [] };
      await probeField(runner, field, new FindingsRecorder(own, resource, field.wire));
      findings.remarks.push(...own.remarks);
      found.set(field, own.proposals);
      agree(field, written, found, findings);
    }
    const [field] = group;
    if (!field) return;
    settled.fields.add(field.wire);
    if (field.sharedAs && group.every((one) => found.get(one)?.length === 0)) {
      settled.shared.add(field.sharedAs);
    }
  };
  // What a usual object holds comes first, and what is deprecated or deep in options last.
  const { initial } = await runner.subject();
  const isNear = ([field]: readonly ProbedField[]): boolean =>
    field !== undefined &&
    reachOf(field, [runner.usual, initial]) <= Number(!field.steps.slice(0, -1).includes("list")) &&
    !field.chain.some(([, { deprecated }]) => deprecated);
  const groups = [...jobs.values()];
  const near = await runner.queue.run(groups.filter(isNear), job, part);
  const isFar = (group: readonly ProbedField[]): boolean =>
    !isNear(group) && !settled.shared.has(group[0]?.sharedAs ?? "");
  return [...near, ...(await runner.queue.run(groups.filter(isFar), job, part))].flat();
}

async function probeField(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const { type, channel } = field;
  if (!channel) return;
  // An overlay's path ends at the outermost list.
  if (type.kind === "list" && typeof field.steps.at(-1) === "string") {
    notes.untried("The order of a list directly inside a list or a map.");
    return;
  }
  if (channel === "create" && !runner.canRecreate) {
    notes.untried("Only a create sets it, and the objects could not be deleted.");
    return;
  }
  const isOptionalId = field.chain.some((one) => isReference(one) && one[1].mode !== "required");
  const plain = settingsFor(runner, field);
  const settings = await withRequiredEnumSiblings(
    runner,
    { ...field, channel },
    plain.filter(({ isGiven }) => isGiven || !isOptionalId),
  );
  if (settings.length === 0) {
    if (isOptionalId && !runner.changed.has(field.wire)) {
      notes.untried("It may name another object. Give one with --values.");
    }
  } else if (type.kind === "list") {
    const known = runner.elements.get(field.wire) ?? [];
    const spare = known.length > 1 ? settings.slice(0, 1).map((one) => withPart(one, known)) : [];
    await probeList(runner, { ...field, type, channel }, [...settings, ...spare], notes);
  } else {
    await probeText(runner, { ...field, channel }, settings, notes);
  }
}

/**
 * The alternatives of a union may share a wire path, and an overlay's entry applies to them all.
 * So a proposal stands once each of them has led to it.
 */
function agree(
  field: ProbedField,
  all: readonly ProbedField[],
  found: Found,
  findings: Findings,
): void {
  const namesakes = all.filter(
    ({ wire, type }) => wire === field.wire && type.kind === field.type.kind,
  );
  if (!namesakes.every((one) => found.has(one))) return;
  const results = namesakes.map((one) => found.get(one) ?? []);
  const contents = results.map((each) =>
    JSON.stringify(each.map(({ key, value }) => [key, value])),
  );
  const [first] = results.flat();
  if (new Set(contents).size === 1) {
    findings.proposals.push(...(results[0] ?? []));
  } else if (first) {
    new FindingsRecorder(findings, first.resource ?? "", field.wire).unexplained(
      `Only some alternatives of its union need ${first.key}. ${first.evidence[0] ?? ""}`,
    );
  }
}

/**
 * A server may take a list only beside a mode that the spec leaves optional. If that is so, the
 * settings come back with a word for each optional enum.
 */
async function withRequiredEnumSiblings(
  runner: TrialRunner,
  { steps, type, channel }: ProbedField & { readonly channel: Channel },
  settings: readonly TrialInput[],
): Promise<readonly TrialInput[]> {
  const { attributes, given } = runner.target;
  const words = Object.entries(attributes).flatMap(([name, one]) => {
    const isOpen = one.mode === "optional" && isSettable(one) && !isCreateOnly(one);
    const word = isOpen && one.type.kind === "string" ? one.type.enum?.[0] : undefined;
    return word && member(given, name) === undefined ? [[name, word] as const] : [];
  });
  const isInList = type.kind === "list" || steps.includes("list");
  if (!isInList || words.length === 0 || settings.some(({ isGiven }) => isGiven)) return settings;

  const isKept = async (setting: TrialInput | undefined): Promise<boolean> => {
    const outcome = setting && (await runner.attempt(setting, channel));
    return outcome?.kind === "stored" && likeness(setting && partOf(setting), outcome.stored) > 0;
  };
  const joined = settings.map((one) => ({
    ...one,
    values: { ...Object.fromEntries(words), ...one.values },
  }));
  return !(await isKept(settings[0])) && (await isKept(joined[0])) ? joined : settings;
}
