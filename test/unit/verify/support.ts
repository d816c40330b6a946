import { join } from "node:path";
import { inspect } from "../../../src/generator/inspect.js";
import { chooseResources, readValues, type ChooseOptions } from "../../../src/lab/sandbox/index.js";
import { instancesOf } from "../../../src/lab/verify/instance.js";
import { folderWith } from "../load/files.js";
import { specWith } from "../mock/support.js";

/** What a run would take of a spec with these paths. `values` is the text of a values file. */
export async function prepare(paths: object, values = "", options: Partial<ChooseOptions> = {}) {
  const folder = folderWith({ "spec.json": specWith(paths), "values.yaml": values });
  const { provider } = await inspect({ spec: join(folder, "spec.json") });
  const read = readValues(join(folder, "values.yaml"), provider, "trun");
  const selection = chooseResources(provider, { values: read, ...options });
  const naming = { provider: "acme", values: read, suffix: "trun" };
  return { selection, values: read, instances: instancesOf(selection.chosen, naming) };
}
