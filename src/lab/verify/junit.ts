import { type ResourceResult, type Step, STEPS, type VerifyResult } from "./result.js";

interface Case {
  readonly step: Step | "coverage";
  readonly kind?: "failure" | "skipped";
  readonly message: string;
}

/** Each resource is a suite, with a case for each step and one that fails if it is unproven. */
export function renderJUnit({ provider, resources }: VerifyResult): string {
  const suites = resources.map((resource) => {
    const [name, cases] = [escape(`${provider}_${resource.name}`), casesOf(resource)];
    const notes = resource.notes.map((note) => `    <system-out>${escape(note)}</system-out>\n`);
    const body = [...cases.map((one) => caseXml(name, one)), ...notes].join("");
    return `  <testsuite name="${name}" ${counts(cases)}>\n${body}  </testsuite>\n`;
  });
  const head = `<testsuites name="${escape(provider)}" ${counts(resources.flatMap(casesOf))}>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${head}\n${suites.join("")}</testsuites>\n`;
}

function casesOf({ steps, skipped, gaps }: ResourceResult): Case[] {
  const unproven: Case = { step: "coverage", kind: "failure", message: gaps.join("\n") };
  const cases = STEPS.map((step): Case => {
    const result = steps[step];
    if (!result) return { step, kind: "skipped", message: skipped ?? "It was not reached." };
    if (result.status === "passed") return { step, message: "" };
    return {
      step,
      kind: result.status === "failed" ? "failure" : "skipped",
      message: result.message,
    };
  });
  return gaps.length > 0 ? [...cases, unproven] : cases;
}

function counts(cases: readonly Case[]): string {
  const amount = (kind: Case["kind"]): number => cases.filter((one) => one.kind === kind).length;
  return `tests="${cases.length}" failures="${amount("failure")}" skipped="${amount("skipped")}"`;
}

function caseXml(suite: string, { step, kind, message }: Case): string {
  const open = `    <testcase classname="${suite}" name="${step}"`;
  if (!kind) return `${open}/>\n`;
  const summary = escape(message.split("\n")[0] ?? "");
  const text = kind === "failure" ? escape(message) : "";
  return `${open}>\n      <${kind} message="${summary}">${text}</${kind}>\n    </testcase>\n`;
}

/** XML 1.0 has no way to write most control characters. */
function escape(text: string): string {
  return text
    .replace(/[&<>"]/g, (one) => `&#${one.charCodeAt(0)};`)
    .replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "\uFFFD");
}
