import { relative } from "node:path";
import { targetProblem, versionProblem } from "../../release/package/targets.js";
import { EXIT } from "../exit.js";
import { defineCommand } from "../command.js";
import { DIR_ARGUMENT } from "../spec-arguments.js";

export const packageCommand = defineCommand({
  name: "package",
  describe: "Make the release files of a provider that needs no Node",
  arguments: {
    dir: DIR_ARGUMENT,
    out: { type: "string", describe: "The folder for the release files", required: true },
    "provider-version": {
      type: "string",
      describe: "The version to release, such as 1.2.0",
      required: true,
      option: "version",
      check: versionProblem,
    },
    target: {
      type: "list",
      describe: "OS_ARCH, such as linux_arm64, or all (repeatable; default: this machine)",
      option: "targets",
      check: targetProblem,
    },
    musl: { type: "flag", describe: "Make the Linux executables for musl, as on Alpine" },
    "gpg-key": {
      type: "string",
      describe: "The key in gpg's keyring to sign with; GPG_PASSPHRASE may hold its passphrase",
    },
  },
  async run(values, { terminal }) {
    const { packageProvider } = await import("../../release/package/package-provider.js");
    const { files, diagnostics } = await packageProvider({
      ...values,
      dir: values.dir ?? ".",
      gpgPassphrase: process.env.GPG_PASSPHRASE,
      onTarget: (target) => {
        terminal.progress(`Packaging ${target}`);
      },
    });
    terminal.report(diagnostics);
    for (const file of files) terminal.print(`Wrote ${relative(".", file)}\n`);
    if (values.gpgKey === undefined) {
      terminal.print("Not signed. A mirror takes it so, but a registry needs --gpg-key.\n");
    }
    return EXIT.done;
  },
});
