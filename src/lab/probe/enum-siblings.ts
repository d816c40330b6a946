import { isCreateOnly } from "../../definition/attribute-facts.js";
import { member } from "../../runtime/values/index.js";
import type { TrialRunner } from "./trial-runner.js";
import { type Channel, type ProbedField, isSettable } from "./fields.js";
import { likeness } from "../sandbox/likeness.js";
import { partOf, type TrialInput } from "./trial-input.js";

/**
 * A server may take a list only beside a mode that the spec leaves optional. If that is so, the
 * settings come back with a word for each optional enum.
 */
export async function withRequiredEnumSiblings(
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
