import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const fromRoot = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const MESSAGES_FILE = fromRoot("src/runtime/protocol/wire/messages.ts");

const HEADER = `// Generated from tfplugin6.proto by \`npm run proto\`. Do not edit.
/* eslint-disable */
// @ts-nocheck
`;

function pbf(...flags: string[]): string {
  const proto = fromRoot("src/runtime/protocol/wire/tfplugin6.proto");
  const command = [fromRoot("node_modules/pbf/bin/pbf"), proto, ...flags];
  const output = execFileSync(process.execPath, command, { encoding: "utf8" });
  return output.replace(/^\/\/ code generated .*\n/, "");
}

function namesIn(code: string): string[] {
  return code.match(/\w+/g) ?? [];
}

/** Every name in the protocol's own code. */
function usedNames(): string[] {
  const folder = fromRoot("src/runtime/protocol");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) =>
    join(folder, file),
  );
  return files
    .filter((file) => file.endsWith(".ts") && file !== MESSAGES_FILE)
    .flatMap((file) => namesIn(readFileSync(file, "utf8")));
}

/**
 * Joins pbf's JavaScript and its declarations, so that tsc treats them as any other source. pbf
 * reads and writes every message, and a provider needs one direction, so only `wanted` and what it
 * needs is kept.
 */
export function generateMessages(wanted: readonly string[] = usedNames()): string {
  const signatures = new Map<string, string>();
  const types = pbf("--dts")
    .replace(/^export const \w+: \{[^}]*\};\n/gm, "")
    .replace(/^export function (\w+).*\n/gm, (line, name: string) => {
      signatures.set(name, line);
      return "";
    });
  const code = pbf();
  const [imports = "", ...declarations] = (types + code).split(/^(?=export )/m);
  const nameOf = (declaration: string): string => namesIn(declaration)[2] ?? "";
  const needed = new Set(wanted);
  for (const name of needed) {
    const own = declarations.filter((one) => nameOf(one) === name);
    for (const other of [signatures.get(name) ?? "", ...own].flatMap(namesIn)) needed.add(other);
  }
  const kept = declarations
    .filter((one) => needed.has(nameOf(one)))
    .map((one) => (signatures.get(nameOf(one)) ?? "") + one.trim());
  return `${HEADER}${[imports.trim(), ...kept].join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(MESSAGES_FILE, generateMessages());
}
