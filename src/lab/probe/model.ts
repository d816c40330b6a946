import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { writeNeedsKeys } from "../../generator/diagnostics/resource-codes.js";
import { inspect, type InspectOptions } from "../../generator/inspect.js";
import { Narrowing } from "../sandbox/index.js";
import { demote, type Findings, type Proposal } from "./findings.js";
import { flow, overlayText } from "./overlay-text.js";

/** The model infers a resource anew from the spec and from what was proposed for it. */
export class Model {
  readonly #known = new Map<string, { print: string; resource: ResourceDefinition }>();

  constructor(
    private readonly input: InspectOptions,
    private readonly findings: Findings,
    private readonly resources: Readonly<Record<string, ResourceDefinition>>,
  ) {
    for (const [name, resource] of Object.entries(resources)) {
      this.#known.set(name, { print: printOf([]), resource });
    }
  }

  /** A proposal that the generator does not take becomes a remark, so the overlay always applies. */
  async resource(name: string): Promise<ResourceDefinition> {
    const proposed = (): Proposal[] =>
      this.findings.proposals.filter(({ resource }) => resource === name);
    const known = this.#known.get(name);
    const plain = own(this.resources, name);
    if (!known || !plain) throw new Error(`There is no resource ${name}.`);
    if (known.print === printOf(proposed())) return known.resource;
    let resource = plain;
    const narrowing = new Narrowing(proposed(), () => []);
    await narrowing.run(async (more) => {
      const result = await this.#infer(name, [...narrowing.accepted, ...more]);
      if (typeof result === "string") return result;
      resource = result;
      return undefined;
    });
    for (const [proposal, reason] of narrowing.refused) {
      const stated = `${proposal.key}: ${flow(proposal.value)}`;
      demote(this.findings, proposal, "unexplained", `But ${stated} does not apply. ${reason}`);
    }
    this.#known.set(name, { print: printOf(proposed()), resource });
    return resource;
  }

  async #infer(name: string, proposals: Proposal[]): Promise<ResourceDefinition | string> {
    const folder = mkdtempSync(join(tmpdir(), "openapi-to-provider-probe-"));
    try {
      const file = join(folder, "proposed.yaml");
      writeFileSync(file, overlayText({ proposals, remarks: [] }, name));
      const overlays = [...(this.input.overlays ?? []), file];
      const { provider, diagnostics } = await inspect({ ...this.input, overlays, only: [name] });
      const error = diagnostics.find(
        ({ severity, code }) => severity === "error" && code !== writeNeedsKeys.code,
      );
      return error?.message ?? own(provider.resources, name) ?? "The resource would be lost.";
    } catch (error) {
      if (error instanceof DiagnosticError) return error.message;
      throw error;
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

function printOf(proposals: readonly Proposal[]): string {
  return JSON.stringify(proposals.map(({ field, key, value }) => [field, key, value]));
}
