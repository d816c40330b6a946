import { member } from "../../runtime/values/value.js";
import type { Bench } from "./bench.js";
import { type Channel, type Field, isCreateOnly, isSettable } from "./fields.js";
import { likeness } from "./likeness.js";
import { partOf, type Setting } from "./settings.js";

/**
 * A server may take a list only beside a mode that the spec leaves optional. If that is so, the
 * settings come back with a word for each optional enum.
 */
export async function inCompany(
  bench: Bench,
  { steps, type, channel }: Field & { readonly channel: Channel },
  settings: readonly Setting[],
): Promise<readonly Setting[]> {
  const { attributes, given } = bench.target;
  const words = Object.entries(attributes).flatMap(([name, one]) => {
    const isOpen = one.mode === "optional" && isSettable(one) && !isCreateOnly(one);
    const word = isOpen && one.type.kind === "string" ? one.type.enum?.[0] : undefined;
    return word && member(given, name) === undefined ? [[name, word] as const] : [];
  });
  const isInList = type.kind === "list" || steps.includes("list");
  if (!isInList || words.length === 0 || settings.some(({ isGiven }) => isGiven)) return settings;

  const isKept = async (setting: Setting | undefined): Promise<boolean> => {
    const outcome = setting && (await bench.attempt(setting, channel));
    return outcome?.kind === "stored" && likeness(setting && partOf(setting), outcome.stored) > 0;
  };
  const joined = settings.map((one) => ({
    ...one,
    values: { ...Object.fromEntries(words), ...one.values },
  }));
  return !(await isKept(settings[0])) && (await isKept(joined[0])) ? joined : settings;
}
