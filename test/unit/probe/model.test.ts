import { expect, test } from "vitest";
import { inspect } from "../../../src/index.js";
import { FindingsRecorder } from "../../../src/lab/probe/findings.js";
import { Model } from "../../../src/lab/probe/model.js";
import { yamlFile } from "../../support/probe.js";
import { crud, object, smallSpec, string } from "../../support/small-spec.js";

test("the only proposal of a resource has no effect once it is withdrawn", async () => {
  const paths = crud(
    "/things/{id}",
    object({ note: string }),
    object({ id: string, note: string }),
  );
  const input = { spec: yamlFile(smallSpec(paths)) };
  const findings = { proposals: [], remarks: [] };
  const model = new Model(input, findings, (await inspect(input)).provider.resources);
  const isForced = async () => (await model.resource("thing")).attributes.note.forceNew;

  const notes = new FindingsRecorder(findings, "thing", "note");
  const proposal = notes.propose("forceNew", true, ["Seen."]);
  expect(await isForced()).toBe(true);
  notes.withdraw(proposal);
  expect(await isForced()).toBeUndefined();
});
