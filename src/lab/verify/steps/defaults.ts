import { isZero, valueAt } from "../../../runtime/values/index.js";
import { type Field, valueOf, withValue } from "../../sandbox/fields.js";
import { isIdentical, isSecret, show } from "../holds.js";
import type { ServerRead } from "../server-object.js";
import { listed, StepFailure, type StepContext } from "../subject.js";
import { allowsTrials, trialObject } from "../trial-create.js";

/**
 * A removal must not empty a flag or a text that the server fills in for each new object of the same
 * configuration, if an update can give it that value.
 */
export async function expectDefaults(
  subject: StepContext,
  removed: readonly Field[],
  after: ServerRead,
): Promise<void> {
  const { instance, run } = subject;
  const emptied = removed.filter((one) => {
    const {
      attribute: { type },
      path,
    } = one;
    // An object that is removed as a whole is cleared as a whole.
    const isAlone = valueOf(instance.current, path.slice(0, -1)) !== undefined;
    const isPlain = type.kind === "bool" || (type.kind === "string" && path.length === 1);
    const isShown =
      subject.updated.includes(one) && !isSecret(one) && !subject.isHidden(one, after);
    return isAlone && isPlain && isShown && isZero(type, valueAt(after.object, path), undefined);
  });
  if (emptied.length === 0 || !allowsTrials(instance, run)) return;
  const fresh = await trialObject(instance, run, instance.current);
  if (typeof fresh === "string") return;
  const filled = emptied.filter(
    (one) => !isZero(one.attribute.type, valueAt(fresh, one.path), undefined),
  );
  const other = filled.length > 0 ? await trialObject(instance, run, instance.current) : "";
  if (typeof other === "string") return;

  const lines: string[] = [];
  for (const field of filled.filter((one) => isIdentical(one, fresh, other))) {
    const value = valueAt(fresh, field.path) as string | boolean;
    await subject.writeOutside([field], withValue(instance.current, field.path, value));
    if (isIdentical(field, fresh, (await subject.read()).object))
      lines.push(`${field.name}: ${show(field, fresh)}`);
  }
  if (lines.length === 0) return;
  throw new StepFailure(
    `A removal emptied what a create fills in:${listed(lines)}\n\nGive the field that value as its serverDefault.`,
  );
}
