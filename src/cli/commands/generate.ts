import { setFlagsFromString } from "node:v8";
import { CONFIG_FILE } from "../../release/init/config-name.js";
import type { GenerateOptions } from "../../generator/generate.js";
import type { FileChange } from "../../generator/output/plan-output.js";
import { providerSourceProblem } from "../../generator/provider-name.js";
import { EXIT, type ExitStatus } from "../exit.js";
import type { Terminal } from "../terminal.js";
import { count } from "../../generator/util/count.js";
import { type Arguments, defineCommand, type ArgumentValues } from "../command.js";
import { rememberInput } from "../last-input.js";
import { NAME_ARGUMENT, SPEC_ARGUMENTS, VALIDATE_ARGUMENT } from "../spec-arguments.js";
import { watch, type WatchFile } from "../watch.js";

const ARGUMENTS = {
  ...SPEC_ARGUMENTS,
  name: { ...NAME_ARGUMENT, requiredUnless: "hashicorp-config" },
  out: { type: "string", describe: "The folder for the TypeScript", required: true },
  docs: {
    type: "flag",
    describe: "Write docs/ and examples/ (the default), or not with --no-docs",
  },
  "docs-root": {
    type: "string",
    describe: "The folder that gets docs/ and examples/, if not the output folder",
    aliases: ["docsRoot"],
  },
  "provider-source": {
    type: "string",
    describe: "The provider's address in a registry, for its example",
    aliases: ["providerSource"],
    check: providerSourceProblem,
  },
  check: { type: "flag", describe: "Write nothing; show a diff and fail if files would change" },
  strict: { type: "flag", describe: "Fail on a warning" },
  "accept-breaking": {
    type: "flag",
    describe: "Go on though the new schema breaks the provider for its users",
    aliases: ["acceptBreaking"],
  },
  baseline: {
    type: "string",
    describe: "Also check for breaking changes against this `providers schema -json`",
  },
  validate: VALIDATE_ARGUMENT,
  watch: { type: "flag", describe: "Run again whenever an input changes" },
} as const satisfies Arguments;

export const generateCommand = defineCommand({
  name: "generate",
  describe: "Write a provider's TypeScript",
  arguments: ARGUMENTS,
  async run(values, { terminal, reload }) {
    // A run is over before inlining pays: compiling it took a fifth of the CPU time.
    setFlagsFromString("--no-turbo-inlining");
    if (!values.watch) return generateOnce(values, terminal);
    return watch(async (watchFile) => {
      watchFile(CONFIG_FILE);
      try {
        await generateOnce(await reload(), terminal, watchFile);
      } catch (error) {
        terminal.fail(error);
      }
      terminal.warn("Watching for changes. Press Ctrl-C to stop.\n");
    });
  },
});

async function generateOnce(
  values: ArgumentValues<typeof ARGUMENTS>,
  terminal: Terminal,
  watchFile?: WatchFile,
): Promise<ExitStatus> {
  const { out, check } = values;
  const { spec, overlays = [], hashicorpConfig = [] } = values;
  for (const file of [spec, overlays, hashicorpConfig].flat()) watchFile?.(file);
  terminal.progress("Reading the spec");
  const { generate } = await import("../../generator/generate.js");
  const { provider, diagnostics, changes } = await generate({
    ...(await generateOptions(values)),
    onReferencedFile: watchFile,
    onFile: (done, total) => {
      terminal.progress(`Generating file ${String(done + 1)} of ${String(total)}`);
    },
  });
  terminal.report(diagnostics);
  if (!check) await rememberInput(out, values);
  if (check && changes.length > 0) {
    const { renderDiff } = await import("../../generator/output/render-diff.js");
    terminal.print(renderDiff(changes));
    terminal.warn(`${out} is out of date. Run generate without --check.\n`);
    return EXIT.failed;
  }
  terminal.print(
    `${count(Object.keys(provider.resources).length, "resource")} in ${out}: ${summary(changes)}.\n`,
  );
  return EXIT.done;
}

export async function generateOptions(
  values: ArgumentValues<typeof ARGUMENTS>,
): Promise<GenerateOptions> {
  const name = values.name ?? (await providerNameIn(values.hashicorpConfig ?? ""));
  return { ...values, name, validate: values.validate ?? true };
}

async function providerNameIn(hashicorpConfig: string): Promise<string> {
  const { readHashicorpConfig } = await import("../../generator/infer/hashicorp/config.js");
  return readHashicorpConfig(hashicorpConfig).config.provider.name;
}

function summary(changes: readonly FileChange[]): string {
  if (changes.length === 0) return "up to date";
  const removed = changes.filter(({ after }) => after === undefined).length;
  const written = `${count(changes.length - removed, "file")} written`;
  return removed > 0 ? `${written}, ${String(removed)} removed` : written;
}
