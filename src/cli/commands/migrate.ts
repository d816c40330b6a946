import { providerNameProblem } from "../../generator/provider-name.js";
import { count } from "../../generator/util/count.js";
import { defineCommand } from "../command.js";
import { EXIT } from "../exit.js";
import { SPEC_ARGUMENTS } from "../spec-arguments.js";

export const migrateCommand = defineCommand({
  name: "migrate",
  describe: "Write the overlay that gives the provider an existing one's names and forms",
  arguments: {
    ...SPEC_ARGUMENTS,
    schema: {
      type: "string",
      describe: "The old provider's `providers schema -json`",
      required: true,
    },
    out: { type: "string", describe: "The overlay to write", required: true },
    name: {
      type: "string",
      describe: "The provider's name, if the schema has several",
      inherits: "name",
      check: providerNameProblem,
    },
  },
  async run(values, { terminal }) {
    const { closingLines, migrate } = await import("../../generator/migrate/migrate.js");
    terminal.progress("Reading the spec");
    const { matched, doubts, unmatched, diagnostics } = await migrate(values);
    terminal.report(diagnostics);
    const lines = [
      `${count(matched.length, "resource")} matched in ${values.out}.`,
      ...(doubts.length > 0
        ? ["", "Doubtful, and marked there:", ...doubts.map((one) => `  ${one}`)]
        : []),
      "",
      ...closingLines(unmatched),
    ];
    terminal.print(`${lines.join("\n")}\n`);
    return diagnostics.length > 0 ? EXIT.failed : EXIT.done;
  },
});
