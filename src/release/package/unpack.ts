import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import AdmZip from "adm-zip";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { unusableZip } from "../../generator/diagnostics/release-codes.js";
import { executableEnding, THIS_MACHINE } from "./targets.js";

/** The zip must be the release for this machine. The result is the executable's path. */
export function unpackExecutable(zip: string, name: string, out: string): string {
  const program = `terraform-provider-${name}`;
  const wanted = `${program}_VERSION_${THIS_MACHINE}.zip`;
  const refuse = (problem: string): DiagnosticError =>
    unusableZip.asError({ problem, wanted }, { location: { file: resolve(zip) } });
  if (!basename(zip).endsWith(`_${THIS_MACHINE}.zip`)) throw refuse("it is not for this machine");
  let content: Buffer | undefined;
  try {
    const entries = new AdmZip(zip).getEntries();
    content = entries.find(({ entryName }) => entryName.startsWith(`${program}_v`))?.getData();
  } catch {
    throw refuse("it is missing, or is not a zip");
  }
  if (!content) throw refuse(`it does not hold ${program}`);
  const executable = join(out, program + executableEnding(THIS_MACHINE));
  mkdirSync(out, { recursive: true });
  writeFileSync(executable, content, { mode: 0o755 });
  return executable;
}
