import { NO_EXPLANATIONS } from "../../definition/explanations.js";
import { DiagnosticError, isError } from "../../generator/diagnostics/diagnostic.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit.js";
import { inspectionJson } from "../inspection/json.js";
import { inspectionText } from "../inspection/text.js";
import { GENERATED_ARGUMENT, SPEC_ARGUMENTS, VALIDATE_ARGUMENT } from "../spec-arguments.js";

export const inspectCommand = defineCommand({
  name: "inspect",
  describe: "Show what would be generated, why, and what was left out",
  arguments: {
    ...SPEC_ARGUMENTS,
    generated: GENERATED_ARGUMENT,
    validate: VALIDATE_ARGUMENT,
    json: { type: "flag", describe: "Print JSON" },
  },
  async run(values, { terminal }) {
    const { inspect } = await import("../../generator/inspect.js");
    terminal.progress("Reading the spec");
    try {
      const result = await inspect({ ...values, validate: values.validate ?? true });
      terminal.print(values.json ? inspectionJson(result) : inspectionText(result));
      return result.diagnostics.some(isError) ? EXIT.failed : EXIT.done;
    } catch (error) {
      // A script that reads the JSON gets it also when the spec cannot be read.
      if (values.json && error instanceof DiagnosticError) {
        const nothing = { provider: { resources: {} }, explanations: NO_EXPLANATIONS };
        terminal.print(inspectionJson({ ...nothing, diagnostics: error.diagnostics }));
      }
      throw error;
    }
  },
});
