import { relative } from "node:path";
import type { Diagnostic, Severity, SourceLocation } from "./diagnostic.js";

export interface RenderOptions {
  /** A summary shows the first few diagnostics of each code, and counts the rest. */
  readonly summarize?: boolean;
}

/** What matters most comes last, where a terminal leaves it in sight. */
const ORDER: readonly Severity[] = ["info", "warning", "error"];

const SHOWN_OF_EACH_CODE: Readonly<Record<Severity, number>> = { info: 3, warning: 3, error: 20 };

export function renderDiagnostics(
  diagnostics: readonly Diagnostic[],
  { summarize = false }: RenderOptions = {},
): string {
  const groups = ORDER.flatMap((severity) => {
    const all = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const limit = summarize ? SHOWN_OF_EACH_CODE[severity] : Infinity;
    return [...new Set(all.map(({ code }) => code))].map((code) => {
      const group = all.filter((diagnostic) => diagnostic.code === code);
      return group.slice(0, limit).map(renderDiagnostic).join("") + renderRest(group.slice(limit));
    });
  });
  return printable(groups.join(""));
}

function renderRest(rest: readonly Diagnostic[]): string {
  const [first] = rest;
  if (!first) return "";
  // Only a diagnostic about the spec has a pointer; inspect does not look at the output folder.
  const hint = first.pointer ? " The inspect command lists them all." : "";
  return `... and ${rest.length} more of ${first.code}.${hint}\n\n`;
}

function renderDiagnostic(diagnostic: Diagnostic): string {
  const { severity, code, message, remedy, location, pointer } = diagnostic;
  const where = location ? `${renderLocation(location)}: ` : "";
  const details = [pointer && `at ${pointer}`, remedy].filter(Boolean).join("\n");
  return `${where}${severity} ${code}: ${message}\n${details.replace(/^/gm, "  ")}\n\n`;
}

function renderLocation({ file, line, column }: SourceLocation): string {
  const path = relative(process.cwd(), file) || ".";
  const isElsewhere = path.startsWith("..") && path.length > file.length;
  const parts = [isElsewhere || file.includes("://") ? file : path, line, line && column];
  return parts.filter(Boolean).join(":");
}

/** Text from a spec must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => {
    return `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  });
}
