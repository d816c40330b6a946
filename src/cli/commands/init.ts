import { providerNameProblem } from "../../generator/provider-name.js";
import { EXIT } from "../exit.js";
import { defineCommand } from "../command.js";
import { SPEC_ARGUMENTS, specOptions } from "../spec-arguments.js";

export const initCommand = defineCommand({
  name: "init",
  describe: "Make the working folder a provider's repository",
  arguments: {
    ...SPEC_ARGUMENTS,
    name: {
      type: "string",
      describe: "The provider's name, the prefix of its resource types",
      required: true,
      inherits: "name",
      check: providerNameProblem,
    },
    out: {
      type: "string",
      describe: "The folder for the TypeScript (default: src)",
      inherits: "out",
    },
    "provider-source": {
      type: "string",
      describe: "The provider's address in configurations (default: example.test/me/NAME)",
      inherits: "provider-source",
    },
  },
  async run(values, { terminal }) {
    const { init } = await import("../../release/init/init.js");
    const { name, out, "provider-source": source } = values;
    const options = { ...specOptions(values), name, out, source, dir: process.cwd() };
    const { files, diagnostics } = await init(options);
    for (const { outcome, path } of files) terminal.print(`${outcome} ${path}\n`);
    terminal.report(diagnostics);
    terminal.print(
      "Next: npm install, npm run probe -- --endpoint URL_OF_A_SANDBOX, npm run generate, npm test.\n",
    );
    return EXIT.done;
  },
});
