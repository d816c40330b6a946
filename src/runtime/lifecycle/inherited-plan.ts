import { isDeepStrictEqual } from "node:util";
import { attributeAt } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { type ProviderDiagnostic, ProviderError } from "../base/errors.js";
import { showPath } from "../values/display.js";
import { scalarsIn } from "../values/parts.js";
import { type ObjectValue, valueAt } from "../values/value.js";
import type { Narrowed } from "./inherited-history.js";
import { named } from "./plan-warnings.js";
import { defaultValue } from "./removal.js";

const RECORD =
  "To record what is configured, run plan and then apply in one folder, with nothing changed.";

/** The warnings say what a plan cannot know of an inherited state. */
export function inheritedWarnings({ omitted, filtered }: Narrowed): ProviderDiagnostic[] {
  const sentences = [
    omitted.length > 0 &&
      `The configuration omits ${named(omitted)}, and the server keeps what it has. To remove a value, set it to an empty value.`,
    filtered.length > 0 &&
      `The server has keys in ${named(filtered)} that the state lacks, and they are left to it.`,
  ].filter(Boolean);
  if (sentences.length === 0) return [];
  const detail = `Another provider wrote this state, or an update was killed. ${sentences.join(" ")} ${RECORD}`;
  return [{ severity: "warning", summary: "The state does not say what was configured", detail }];
}

/**
 * Another provider may have stored a digest, had another default, or taken two spellings for equal. So this throws where
 * a replacement may rest on no more than that.
 */
export async function checkReplacements(
  attributes: Attributes,
  paths: readonly Path[],
  { prior, config }: Readonly<Record<"prior" | "config", ObjectValue>>,
): Promise<void> {
  if (paths.length === 0) return;
  const { suggestRule } = await import("../values/rules/suggest.js");
  for (const path of paths) {
    const [stored = [], written = []] = [prior, config].map((one) =>
      scalarsIn(valueAt(one, path)).sort(),
    );
    // A rule in braces would equate any two words.
    const isRespelt = (text: string, index: number): boolean =>
      text === stored[index] || /^[^{]/.test(suggestRule(text, stored[index] ?? "") ?? "");
    const attribute = attributeAt(attributes, path.join("."));
    const isAssumed =
      attribute?.impliesDefault &&
      isDeepStrictEqual(
        defaultValue(attribute) ??
          valueAt(config, [...path.slice(0, -1), attribute.defaultFrom ?? ""]),
        valueAt(config, path),
      );
    const mayBeEqual =
      attribute?.returned === false ||
      isAssumed === true ||
      (stored.length === written.length && written.every(isRespelt));
    if (written.length === 0 || !mayBeEqual) continue;
    const name = showPath(path);
    throw new ProviderError(
      "A replacement may not be meant",
      `A change of ${name} replaces the object, but another provider wrote this state, and may have taken the stored and the configured value for equal. To keep the object, write ${name} as the state has it, or add it to ignore_changes. To replace it, run taint on it first.`,
      path,
    );
  }
}

/** An unsupported text may say which object is meant, and an unsupported flag that it must stay. */
export function checkSupported(
  attributes: Attributes,
  state: ObjectValue,
  step: "read" | "delete",
): void {
  for (const [name, { unsupported }] of Object.entries(attributes)) {
    const value = valueAt(state, [name]);
    const matters = typeof value === "string" ? value !== "" : value === true && step === "delete";
    if (!unsupported || !matters) continue;
    throw new ProviderError(
      "Unsupported argument",
      `The state has a value for ${name}, which this provider does not support, and which may bear on which object is meant, or on whether it may be deleted. Nothing was changed. Remove the resource from the state, and import or delete the object yourself.`,
    );
  }
}
