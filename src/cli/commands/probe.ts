import { defineCommand } from "../command.js";
import { EXIT } from "../exit.js";
import { SANDBOX_ARGUMENTS } from "../sandbox-arguments.js";
import { GENERATED_ARGUMENT, SPEC_ARGUMENTS, specOptions } from "../spec-arguments.js";

export const probeCommand = defineCommand({
  name: "probe",
  describe: "Learn from a test server which annotations the spec needs",
  arguments: {
    ...SPEC_ARGUMENTS,
    generated: GENERATED_ARGUMENT,
    name: {
      type: "string",
      describe: "The provider's name, and so the prefix of its environment variables",
      required: true,
      inherits: "name",
    },
    endpoint: {
      type: "string",
      describe: "The base URL of the server to write to",
      required: true,
    },
    out: { type: "string", describe: "The overlay to write", required: true },
    ...SANDBOX_ARGUMENTS,
  },
  async run(values, { terminal }) {
    const { runProbe } = await import("../../lab/probe/run-probe.js");
    const result = await runProbe({ ...values, ...specOptions(values) }, terminal);
    return result?.leftovers.every(({ isExpected }) => isExpected) ? EXIT.done : EXIT.failed;
  },
});
