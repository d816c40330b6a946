import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { notProbeOutput, probeFailed } from "../../generator/diagnostics/lab-codes.js";
import { inOutputFolder, writeOutputFile } from "../../generator/output/write-output.js";
import type { Reporter } from "../reporter.js";
import { type ProviderDefinition, withSettingNames } from "../../definition/provider.js";
import type { TokenPlacement } from "../../definition/access.js";
import { DiagnosticError, UsageError } from "../../generator/diagnostics/diagnostic.js";
import { writeNeedsKeys } from "../../generator/diagnostics/resource-codes.js";
import { type InspectOptions, readProvider } from "../../generator/inspect.js";
import { checkProviderName } from "../../generator/provider-name.js";
import { count } from "../../generator/util/count.js";
import {
  type ApiClient,
  type Connection,
  connectionFor,
  createClient,
  ProviderError,
} from "../../runtime/api.js";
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
import { findEngine } from "../verify/engine.js";
import { hasPassed, type VerifyResult } from "../verify/result.js";
import { probeAccess } from "./access-experiment.js";
import { renderConclusion, resetsIn, verifyLearnt, withRerun } from "./conclusion.js";
import type { Findings } from "./findings.js";
import { markOf } from "./marks.js";
import {
  flow,
  HEADER,
  overlayText,
  placeOf,
  type ProbeProgress,
  progressIn,
  remarkLines,
} from "./overlay-text.js";
import { probe, type ProbeResult } from "./probe.js";
import { reasonOf } from "../sandbox/refusals.js";

export interface RunProbeOptions extends InspectOptions, SandboxOptions {
  readonly name: string;
  readonly endpoint: string;
  /** The overlay is written to this path. */
  readonly out: string;
  readonly maxWrites?: number | undefined;
  /** The run goes on from where the overlay in `out` says that an earlier one stopped. */
  readonly resume?: boolean | undefined;
  /** Unless this is false, the run ends by verifying what it learnt. */
  readonly verify?: boolean | undefined;
  readonly engine?: string | undefined;
}

export interface RunProbeResult extends ProbeResult {
  readonly verified: VerifyResult | undefined;
}

/** Bad input is refused before the first request. The result is undefined if the author declines. */
export async function runProbe(
  options: RunProbeOptions,
  reporter: Reporter,
): Promise<RunProbeResult | undefined> {
  const { name, endpoint, out, yes, maxWrites } = options;
  checkProviderName(name);
  checkEndpoint(endpoint);
  if (maxWrites !== undefined && !(Number.isInteger(maxWrites) && maxWrites > 0)) {
    throw new UsageError("--max-writes must be a whole number above 0.");
  }
  if (options.verify !== false) findEngine(options.engine);
  reporter.progress("Reading the spec");
  // What was learnt is learnt anew, and a chosen resource needs its parents.
  const overlays = options.overlays?.filter((file) => resolve(file) !== resolve(out)) ?? [];
  const input = { ...options, overlays, only: undefined };
  const { spec, provider } = await readWhole(input);
  const values = readValues(options.values, provider, markOf(runSuffix()));
  const selection = chooseResources(provider, { ...options, values, refuse });
  connect(provider, options, values.provider);
  const earlier = earlierProgress(checkOutput(out), options);
  if (!(await askConsent(reporter, { endpoint, selection, yes }))) return;

  const result = await withInterrupts(reporter, async (interrupts) => {
    const clientFor = (token: TokenPlacement | undefined): ApiClient =>
      createClient(connect({ ...provider, token }, options, values.provider), interrupts.abandon);
    const reads = selection.chosen.map(({ resource }) => resource.operations.read);
    const access = { spec, provider, reads, clientFor, mark: values.suffix };
    const { token, proposals } = await probeAccess(access, interrupts.stop).catch(
      (error: unknown) => {
        throw asDiagnostic(error);
      },
    );
    const others = earlier.proposals.filter(({ resource }) => resource !== undefined);
    return probe({
      ...interrupts,
      ...{ input, provider, selection, values, maxWrites, reporter },
      earlier: { ...earlier, proposals: [...proposals, ...others] },
      client: clientFor(token),
    });
  });
  reporter.print(summaryOf(result));
  reporter.warn(renderLeftovers(result.leftovers));
  const write = (findings: Findings): void => {
    writeOutputFile(out, overlayText(findings, name, result.unfinished));
  };
  if (result.probed.length > 0) {
    write(result);
    const next = result.failure === undefined ? "Review it." : "--resume goes on from there.";
    reporter.print(`Wrote ${out}, with the evidence and with what was not tried. ${next}\n`);
  }
  if (result.failure !== undefined) throw asDiagnostic(result.failure);
  if (result.probed.length === 0) {
    throw probeFailed.asError({ reason: "No resource could be tried." });
  }
  if (options.verify === false) return { ...result, verified: undefined };
  const isListed = overlays.length < (options.overlays?.length ?? 0);
  const all = isListed ? (options.overlays ?? []) : [...overlays, out];
  let verified = await verifyLearnt(options, all, selection, values, reporter);
  let added = verified ? resetsIn(verified) : [];
  const learnt = (): ProbeResult => ({ ...result, proposals: [...result.proposals, ...added] });
  if (verified && added.length > 0) {
    const names = added.flatMap(({ resource }) => resource ?? []);
    write(learnt());
    reporter.print(
      `\nTrying send: all for ${names.join(", ")}. It stays if updates work with it.\n`,
    );
    const again = await verifyLearnt(options, all, selection, values, reporter, names);
    const resources =
      again?.resources.filter(({ steps }) => steps.update?.status === "passed") ?? [];
    added = added.filter(({ resource }) => resources.some((one) => one.name === resource));
    write(learnt());
    if (again) verified = withRerun(verified, { ...again, resources });
  }
  if (verified) reporter.print(renderConclusion(verified, result.remarks));
  return { ...learnt(), verified };
}

/** Nothing stays that the author did not agree to, and what was verified is proven. */
export function isSuccess({ leftovers, verified }: RunProbeResult): boolean {
  return leftovers.every(({ isExpected }) => isExpected) && (!verified || hasPassed(verified));
}

async function readWhole(input: InspectOptions): ReturnType<typeof readProvider> {
  const read = await readProvider(input);
  const errors = read.diagnostics.filter(
    ({ severity, code }) => severity === "error" && code !== writeNeedsKeys.code,
  );
  if (errors.length > 0) throw new DiagnosticError(errors);
  return read;
}

function earlierProgress(text: string, { resume, out }: RunProbeOptions): ProbeProgress & Findings {
  if (!resume) return { finished: [], fields: {}, proposals: [], remarks: [] };
  const progress = progressIn(text);
  if (progress) return progress;
  throw new UsageError(
    `${out} holds no unfinished run to resume. Leave out --resume to start anew.`,
  );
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
function checkOutput(out: string): string {
  return inOutputFolder(dirname(out), () => {
    mkdirSync(dirname(out), { recursive: true });
    accessSync(existsSync(out) ? out : dirname(out), constants.W_OK);
    const text = existsSync(out) ? readFileSync(out, "utf8").trim() : "";
    if (text === "" || text.startsWith(HEADER)) return text;
    throw notProbeOutput.asError({}, { location: { file: resolve(out) } });
  });
}

function asDiagnostic(error: unknown): unknown {
  if (!(error instanceof ProviderError)) return error;
  return probeFailed.asError({ reason: `${error.summary}. ${reasonOf(error)}` });
}

function summaryOf({ proposals, remarks, probed, writes }: ProbeResult): string {
  const rows = proposals.map((one) => `  ${placeOf(one)}: ${one.key}: ${flow(one.value)}`);
  const effort = `${count(writes, "write")} to ${count(probed.length, "resource")}`;
  const title = `${effort} gave ${count(rows.length, "annotation")}${rows.length > 0 ? ":" : "."}`;
  return `${[title, ...rows, ...remarkLines(remarks)].join("\n")}\n`;
}
