import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { noLicenceText } from "../../generator/diagnostics/release-codes.js";

const TOOL = fileURLToPath(new URL("../../..", import.meta.url));
const BUN_NOTICES = join(TOOL, "templates/notices");
const LICENCE_FILE = /^(licen[cs]e|copying|notice)\b/i;

/** The text holds the licences of this tool, of the npm packages among `inputs`, and of Bun. */
export function thirdPartyNotices(inputs: readonly string[]): {
  text: string;
  diagnostics: Diagnostic[];
} {
  const folders = inputs.flatMap(
    (file) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? [],
  );
  const standard = filesIn(BUN_NOTICES);
  const sections = new Map<string, string>();
  const diagnostics: Diagnostic[] = [];
  for (const folder of new Set([TOOL, ...folders.sort()])) {
    const { name, version, license, author } = JSON.parse(
      read(folder, "package.json"),
    ) as PackageJson;
    const texts = filesIn(folder)
      .filter((file) => LICENCE_FILE.test(file))
      .map((file) => read(folder, file));
    const declared = typeof license === "string" ? ` (${license})` : "";
    if (texts.length === 0) {
      const holder = (typeof author === "object" ? author.name : author) ?? "its authors";
      texts.push(`Copyright (c) ${holder}.\n`);
      const isStandard = standard.includes(`licence-${String(license)}.txt`);
      if (!isStandard) diagnostics.push(noLicenceText({ name }));
    }
    sections.set(`${name} ${version}${declared}`, texts.join("\n"));
  }
  for (const file of standard) {
    sections.set(file.replace(/\.txt$/, ""), read(BUN_NOTICES, file));
  }
  const rule = "=".repeat(80);
  const parts = [...sections].map(([title, text]) => `${rule}\n${title}\n${rule}\n\n${text}\n`);
  return { text: parts.join(""), diagnostics };
}

interface PackageJson {
  readonly name: string;
  readonly version: string;
  readonly license?: unknown;
  readonly author?: string | { readonly name?: string };
}

function filesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? entry.name : [])).sort();
}

function read(folder: string, file: string): string {
  return readFileSync(join(folder, file), "utf8");
}
