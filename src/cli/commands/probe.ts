import { defineCommand } from "../command.js";
import { EXIT } from "../exit.js";
import { GENERATED_ARGUMENT, SANDBOX_ARGUMENTS, SPEC_ARGUMENTS } from "../spec-arguments.js";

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
    "max-writes": {
      type: "number",
      describe: "The most writes that the experiments make (default: 150 for each resource)",
    },
    resume: { type: "flag", describe: "Go on from where the run that wrote --out stopped" },
    verify: { type: "flag", describe: "End by verifying what was learnt (on by default)" },
  },
  async run(values, { terminal }) {
    const { isSuccess, runProbe } = await import("../../lab/probe/run-probe.js");
    const result = await runProbe(values, terminal);
    return result && isSuccess(result) ? EXIT.done : EXIT.failed;
  },
});
