import { mapRecord } from "../../../definition/records.js";
import { Expression } from "../../../generator/samples/index.js";
import { differences } from "../differences.js";
import { unlistedKinds } from "../../../definition/versioning.js";
import { PASSED, type StepResult } from "../result.js";
import { readable } from "../../sandbox/rewrite.js";
import type { StepContext } from "../subject.js";

/** An import into a new state plans no change, except to values that no read gives. */
export async function importing(subject: StepContext): Promise<StepResult> {
  const { instance, attributes, resource } = subject;
  const unlisted = unlistedKinds(resource);
  const values = mapRecord(readable(attributes, instance.current), (value, name) =>
    unlisted.includes(name) ? undefined : value,
  );
  const target = {
    to: new Expression(instance.address),
    id: instance.importId(subject.state) ?? "",
  };
  const blocks = [instance.block(values), { type: "import", attributes: target }];
  const { action, change, follows } = await subject.succeed("import", blocks);
  if (action === undefined || follows) return PASSED;
  const found = change ? differences(attributes, change) : [];
  const isExcused = found.some(({ unreadable }) => unreadable);
  const shown = found.filter((one) => !isExcused || !(one.unreadable || one.isReorder));
  if (action === "update" && found.length > 0 && shown.length === 0) return PASSED;
  throw subject.planFailure(action, shown);
}
