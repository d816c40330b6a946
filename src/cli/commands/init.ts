import { EXIT } from "../exit.js";
import { defineCommand } from "../command.js";
import { NAME_ARGUMENT, SPEC_ARGUMENTS } from "../spec-arguments.js";

export const initCommand = defineCommand({
  name: "init",
  describe: "Make the working folder a provider's repository",
  arguments: {
    ...SPEC_ARGUMENTS,
    name: { ...NAME_ARGUMENT, required: true, inherits: "name" },
    out: {
      type: "string",
      describe: "The folder for the TypeScript (default: src)",
      inherits: "out",
    },
    "provider-source": {
      type: "string",
      describe: "The provider's address in configurations (default: example.test/me/NAME)",
      inherits: "provider-source",
      option: "source",
    },
  },
  async run(values, { terminal }) {
    const { init } = await import("../../release/init/init.js");
    const { files, diagnostics } = await init({ ...values, dir: process.cwd() });
    for (const { outcome, path } of files) terminal.print(`${outcome} ${path}\n`);
    terminal.report(diagnostics);
    terminal.print(
      "Next: npm install, npm run probe -- --endpoint URL_OF_A_SANDBOX, npm run generate, npm test.\n",
    );
    return EXIT.done;
  },
});
