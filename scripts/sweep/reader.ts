// A process of its own reads the specs, so that the sweep outlives a hang or a lack of memory.
import { DiagnosticError } from "../../src/generator/diagnostics/diagnostic.js";
import { inspect } from "../../src/generator/inspect.js";
import { type Fault, faultsIn } from "./faults.js";

export interface Finding {
  readonly resources: number;
  /** The spec was refused as bad input, with a diagnostic. */
  readonly isRefused?: boolean;
  readonly faults: readonly Fault[];
}

async function examine(spec: string): Promise<Finding> {
  try {
    const result = await inspect({ spec });
    return { resources: Object.keys(result.provider.resources).length, faults: faultsIn(result) };
  } catch (error) {
    if (error instanceof DiagnosticError) return { resources: 0, isRefused: true, faults: [] };
    const where = error instanceof Error ? (error.stack ?? error.message) : String(error);
    return { resources: 0, faults: [{ kind: "crash", where }] };
  }
}

process.on("message", (spec: string) => void examine(spec).then((found) => process.send?.(found)));
