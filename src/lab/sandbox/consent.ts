import { sourceOf } from "../../definition/operation.js";
import { createInterface } from "node:readline/promises";
import { UsageError } from "../../generator/diagnostics/diagnostic.js";
import { table } from "../../generator/util/table.js";
import type { Reporter } from "../reporter.js";
import { count } from "../../generator/util/count.js";
import { type ResourceSelection, type Chosen, isSingleton, isUndeletable } from "./choose.js";

export interface ConsentOptions {
  readonly endpoint: string;
  readonly selection: ResourceSelection;
  /** The run asks nothing. */
  readonly yes?: boolean;
  readonly input?: NodeJS.ReadableStream & { readonly isTTY?: boolean };
}

/** The check throws a `UsageError` unless the endpoint is a base URL that is safe to print. */
export function checkEndpoint(endpoint: string): void {
  const url = URL.parse(endpoint);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new UsageError("--endpoint must be a whole base URL, such as http://127.0.0.1:3000/v1.");
  }
  if (url.username || url.password) {
    throw new UsageError(
      "--endpoint must hold no credentials: set the provider's environment variables.",
    );
  }
}

/** This function shows what will be done to the server, and says whether the author agrees. */
export async function askConsent(reporter: Reporter, options: ConsentOptions): Promise<boolean> {
  const { yes, input = process.stdin } = options;
  reporter.warn(describeSelection(options));
  if (yes) return true;
  if (!input.isTTY) {
    throw new UsageError("Nothing was done, because nobody can be asked here. Add --yes to go on.");
  }
  reporter.warn('Type "yes" to go on: ');
  for await (const answer of createInterface({ input })) {
    if (/^y(es)?$/i.test(answer.trim())) return true;
    break;
  }
  reporter.warn("Nothing was done.\n");
  return false;
}

function describeSelection({ endpoint, selection: { chosen, skipped } }: ConsentOptions): string {
  const lines = table([
    ...chosen.map((one) => [one.name, describeChosen(one)]),
    ...skipped.map(({ name, reason }) => [name, reason]),
  ]);
  if (skipped.length > 0) lines.splice(chosen.length, 0, "Left alone:");
  const title = `At ${endpoint}, objects of ${count(chosen.length, "resource")} will be created, changed and deleted:`;
  return `${[title, ...lines].join("\n")}\n`;
}

function describeChosen({ resource, wanted }: Chosen): string {
  const { create, update, read } = resource.operations;
  const notes = [
    wanted ? [] : "as a parent",
    isSingleton(resource) ? "a singleton: its present values will be lost" : [],
    !isSingleton(resource) && isUndeletable(resource) ? "no delete: it will stay" : [],
  ].flat();
  return [sourceOf(create ?? update ?? read), ...notes.map((note) => `(${note})`)].join(" ");
}
