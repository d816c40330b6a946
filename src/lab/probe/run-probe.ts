import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Reporter } from "../reporter.js";
import { type ProviderDefinition, withSettingNames } from "../../definition/provider.js";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { notProbeOutput, probeFailed } from "../../generator/diagnostics/probe-codes.js";
import { writeNeedsKeys } from "../../generator/diagnostics/resource-codes.js";
import { inspect, type InspectOptions } from "../../generator/inspect.js";
import { inOutputFolder } from "../../generator/output/file-errors.js";
import { checkProviderName } from "../../generator/provider-name.js";
import { count } from "../../generator/util/count.js";
import { type Connection, connectionFor, createClient, ProviderError } from "../../runtime/api.js";
import { fromLiteral, type JsonObject } from "../../runtime/values/index.js";
import {
  askConsent,
  checkEndpoint,
  chooseResources,
  type Chosen,
  type GivenValues,
  readValues,
  renderLeftovers,
  runSuffix,
  type SandboxOptions,
  withInterrupts,
} from "../sandbox/index.js";
import { flow, HEADER, overlayText, placeOf, remarkLines } from "./overlay-text.js";
import { probe, type ProbeResult } from "./probe.js";
import { reasonOf } from "../sandbox/refusals.js";

export interface RunProbeOptions extends InspectOptions, SandboxOptions {
  readonly name: string;
  readonly endpoint: string;
  /** The overlay to write. */
  readonly out: string;
}

/** Bad input is refused before the first request. The result is undefined if the author declines. */
export async function runProbe(
  options: RunProbeOptions,
  reporter: Reporter,
): Promise<ProbeResult | undefined> {
  const { name, endpoint, out, yes } = options;
  checkProviderName(name);
  checkEndpoint(endpoint);
  reporter.progress("Reading the spec");
  const provider = await readProvider(options);
  const suffix = runSuffix();
  const values = readValues(options.values, provider, suffix);
  const selection = chooseResources(provider, { ...options, values, refuse });
  const connection = connect(provider, options, values.provider);
  checkOutput(out);
  if (!(await askConsent(reporter, { endpoint, selection, yes }))) return;

  const result = await withInterrupts(reporter, (interrupts) =>
    probe({
      ...interrupts,
      selection,
      values,
      suffix,
      client: createClient(connection, interrupts.abandon),
      onProgress: (place) => {
        reporter.progress(`Trying ${place}`);
      },
    }),
  );
  reporter.print(summaryOf(result));
  reporter.warn(renderLeftovers(result.leftovers));
  if (result.failure !== undefined) throw asDiagnostic(result.failure);
  if (result.probed.length === 0) {
    const reason = "No resource could be tried.";
    throw new DiagnosticError([probeFailed({ reason })]);
  }
  inOutputFolder(dirname(out), () => {
    writeFileSync(out, overlayText(result, name));
  });
  reporter.print(`Wrote ${out}, with the evidence. Review it, and add it with --overlay.\n`);
  return result;
}

/** The whole model, since a chosen resource needs its parents. What was learnt is learnt anew. */
async function readProvider(options: RunProbeOptions): Promise<ProviderDefinition> {
  const overlays = options.overlays?.filter((file) => resolve(file) !== resolve(options.out));
  const { provider, diagnostics } = await inspect({ ...options, overlays, only: undefined });
  const errors = diagnostics.filter(
    ({ severity, code }) => severity === "error" && code !== writeNeedsKeys.code,
  );
  if (errors.length > 0) throw new DiagnosticError(errors);
  return provider;
}

function refuse({ resource: { versioning }, links }: Chosen): string | undefined {
  if (versioning?.role === "activation") return "probe puts no version live";
  const isForeign =
    versioning?.role === "child" && !links.some(({ parent }) => parent === versioning.parent);
  return isForeign
    ? `probe writes to no draft but that of its own ${versioning.parent}`
    : undefined;
}

function connect(
  provider: ProviderDefinition,
  options: RunProbeOptions,
  given: GivenValues,
): Connection {
  const settings = fromLiteral(
    withSettingNames(provider, { ...given, endpoint: options.endpoint }),
  ) as JsonObject;
  try {
    return connectionFor({ ...provider, name: options.name }, settings);
  } catch (error) {
    throw asDiagnostic(error);
  }
}

/** A long run must not end at a file that cannot be written, nor replace the author's own. */
function checkOutput(out: string): void {
  inOutputFolder(dirname(out), () => {
    mkdirSync(dirname(out), { recursive: true });
    accessSync(existsSync(out) ? out : dirname(out), constants.W_OK);
    const text = existsSync(out) ? readFileSync(out, "utf8").trim() : "";
    if (text === "" || text.startsWith(HEADER)) return;
    throw new DiagnosticError([notProbeOutput({}, { location: { file: resolve(out) } })]);
  });
}

function asDiagnostic(error: unknown): unknown {
  if (!(error instanceof ProviderError)) return error;
  return new DiagnosticError([probeFailed({ reason: `${error.summary}. ${reasonOf(error)}` })]);
}

function summaryOf({ proposals, remarks, probed, writes }: ProbeResult): string {
  const rows = proposals.map((one) => `  ${placeOf(one)}: ${one.key}: ${flow(one.value)}`);
  const effort = `${count(writes, "write")} to ${count(probed.length, "resource")}`;
  const title = `${effort} gave ${count(rows.length, "annotation")}${rows.length > 0 ? ":" : "."}`;
  return `${[title, ...rows, ...remarkLines(remarks)].join("\n")}\n`;
}
