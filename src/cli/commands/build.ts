import { EXIT } from "../exit.js";
import { defineCommand } from "../command.js";
import { DIR_ARGUMENT } from "../spec-arguments.js";

export const buildCommand = defineCommand({
  name: "build",
  describe: "Bundle a generated provider into an executable",
  arguments: {
    dir: DIR_ARGUMENT,
    out: { type: "string", describe: "The folder for terraform-provider-NAME", required: true },
  },
  async run({ dir = ".", out }, { terminal }) {
    const { build } = await import("../../release/build/build.js");
    const { executable, diagnostics } = await build({ dir, out });
    terminal.report(diagnostics);
    terminal.print(`Built ${executable}\n`);
    return EXIT.done;
  },
});
