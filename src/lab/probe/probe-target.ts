import type { TrialRunner } from "./trial-runner.js";
import { attributesOn, type ProbedField, fieldsOf, isReference } from "./fields.js";
import { type Findings, recorderFor, type FindingsRecorder, type Proposal } from "./findings.js";
import { probeComputedList, probeList } from "./list-experiment.js";
import { probeReset } from "./reset-experiment.js";
import { withRequiredEnumSiblings } from "./enum-siblings.js";
import { type TrialInput, settingsFor, withPart } from "./trial-input.js";
import { probeText } from "./text-experiment.js";

type Found = ReadonlyMap<ProbedField, readonly Proposal[]>;

/** It runs every experiment on one sort of object. Throws if no such object can be created. */
export async function probeTarget(
  runner: TrialRunner,
  findings: Findings,
  onField: (wire: string) => void,
): Promise<void> {
  const { target } = runner;
  const { object } = await runner.subject();
  const { lookup } = target.operations;
  const fields = fieldsOf(target, [...object.address, ...Object.values(lookup?.find ?? {})]);
  // A create takes the place of the object that updates go to, so those come first.
  const found = new Map<ProbedField, Proposal[]>();
  for (const channel of ["create", "update", undefined]) {
    for (const field of withTextsFirst(fields).filter((one) => one.channel === channel)) {
      onField(field.wire);
      const own: Findings = { proposals: [], remarks: findings.remarks };
      if (!isBelowAbsent(field, found)) {
        await probeField(runner, field, recorderFor(own, target.resource, field.wire));
      }
      found.set(field, own.proposals);
      agree(field, fields, found, findings);
    }
  }
  if (!target.kind) await probeReset(runner, recorderFor(findings, target.resource));
}

async function probeField(
  runner: TrialRunner,
  field: ProbedField,
  notes: FindingsRecorder,
): Promise<void> {
  const { type, channel } = field;
  const attributes = attributesOn(field);
  if (attributes.some(([, { returned }]) => returned === false)) return;
  if (type.kind !== "string" && type.kind !== "list") return;
  // An overlay's path ends at the outermost list.
  if (type.kind === "list" && typeof field.steps.at(-1) === "string") {
    if (channel) notes.untried("The order of a list directly inside a list or a map.");
    return;
  }
  if (!channel) {
    if (type.kind === "list") await probeComputedList(runner, { ...field, type }, notes);
    return;
  }
  if (channel === "create" && !runner.canRecreate) {
    notes.untried("Only a create sets it, and the objects could not be deleted.");
    return;
  }
  if (field.sensitive && !runner.target.operations.create && !runner.target.isInDraft) {
    notes.untried("A singleton's secret could not be put back.");
    return;
  }
  const plain = offeredSettings(runner, field) ?? settingsFor(runner.target, field, runner.suffix);
  const settings = await withRequiredEnumSiblings(runner, { ...field, channel }, plain);
  if (settings.length === 0) {
    const why = attributes.some(isReference) ? "It may name another object" : "It has no value";
    notes.untried(`${why}. Give one with --values.`);
  } else if (type.kind === "list") {
    const known = runner.elements.get(field.wire);
    const spare = known ? settings.slice(0, 1).map((one) => withPart(one, known)) : [];
    await probeList(runner, { ...field, type, channel }, [...settings, ...spare], notes);
  } else {
    await probeText(runner, { ...field, channel }, settings, notes);
  }
}

/** The words that the server itself named count as the author's. */
function offeredSettings({ guesses }: TrialRunner, field: ProbedField): TrialInput[] | undefined {
  const name = attributesOn(field)[0]?.[0] ?? "";
  const words = guesses.wordsFor(name) ?? [];
  if (words.length === 0) return undefined;
  return words.map((word) => ({ values: { [name]: word }, path: [name], isGiven: true }));
}

/** The trials of a list's texts find elements that the server accepts. */
function withTextsFirst(fields: readonly ProbedField[]): ProbedField[] {
  const isOfTexts = ({ type }: ProbedField): boolean =>
    type.kind === "list" && type.element.kind === "string";
  return [...fields.filter((one) => !isOfTexts(one)), ...fields.filter(isOfTexts)];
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
    recorderFor(findings, first.resource, field.wire).unexplained(
      `Only some alternatives of its union need ${first.key}. ${first.evidence[0] ?? ""}`,
    );
  }
}

function isBelowAbsent({ steps }: ProbedField, found: Found): boolean {
  return [...found].some(
    ([above, proposals]) =>
      proposals.some(({ key }) => key === "returned") &&
      above.steps.every((step, depth) => step === steps[depth]),
  );
}
