import { UsageError } from "../../generator/diagnostics/diagnostic.js";
import { writeOutputFile } from "../../generator/output/write-output.js";
import { CONFIG_FILE } from "../../release/init/config-name.js";
import { EXIT } from "../exit.js";
import { hasPassed } from "../../lab/verify/result.js";
import { defineCommand } from "../command.js";
import { lastInput } from "../last-input.js";
import { DIR_ARGUMENT, SANDBOX_ARGUMENTS, SPEC_ARGUMENTS } from "../spec-arguments.js";

export const verifyCommand = defineCommand({
  name: "verify",
  describe: "Test every resource under a real engine",
  arguments: {
    dir: DIR_ARGUMENT,
    ...SPEC_ARGUMENTS,
    spec: {
      type: "string",
      describe: "The spec of that folder; by default the one that generate last read",
      inherits: "spec",
    },
    only: { type: "list", describe: "Test the resources whose names match this glob (repeatable)" },
    endpoint: { type: "string", describe: "The base URL of a sandbox, in place of the mock" },
    ...SANDBOX_ARGUMENTS,
    packaged: { type: "string", describe: "Test this zip from package, in place of a new build" },
    junit: { type: "string", describe: "Also write the results to this JUnit XML file" },
    keep: { type: "flag", describe: "Keep the configurations that were tested" },
  },
  async run(values, { terminal }) {
    const [{ verify }, { renderReport }, { renderJUnit }] = await Promise.all([
      import("../../lab/verify/verify.js"),
      import("../../lab/verify/report.js"),
      import("../../lab/verify/junit.js"),
    ]);
    const { dir = ".", junit } = values;
    const input = values.spec === undefined ? await lastInput(dir) : { spec: values.spec };
    if (!input)
      throw new UsageError(`--spec is missing: give it, or set verify.spec in ${CONFIG_FILE}.`);
    const overlays = values.overlays ?? ("overlays" in input ? input.overlays : undefined);
    const result = await verify({ ...values, ...input, overlays, dir }, terminal);
    if (!result) return EXIT.failed;
    terminal.print(renderReport(result));
    if (junit !== undefined) writeOutputFile(junit, renderJUnit(result));
    return hasPassed(result) ? EXIT.done : EXIT.failed;
  },
});
