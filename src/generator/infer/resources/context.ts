import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { danglingRef } from "../../diagnostics/resource-codes.js";
import { placeAt } from "../errors.js";
import type { OperationIndex } from "../operations/operation-index.js";
import type { DanglingRef, SchemaReader, SchemaRef } from "../schema/index.js";
import type { DefaultOptions, ResourceOptions } from "./options.js";

export interface SpecContext {
  readonly reader: SchemaReader;
  readonly operations: OperationIndex;
  /** Each parameter that moved to the provider block leads to its attribute there. */
  readonly globals: ReadonlyMap<string, string>;
  /** Each action and ephemeral resource in the schema record has these top-level attributes. */
  readonly recordedQueries?: ReadonlyMap<string, ReadonlySet<string>> | undefined;
  /** The runtime fills these parameters itself, such as the token's header. They are in lower case. */
  readonly supplied: ReadonlySet<string>;
  /** The options are `x-terraform.defaults`, and `ref` is where that is written. */
  readonly defaults: { readonly options: DefaultOptions; readonly ref: SchemaRef };
  /** Each resource in the schema record has these top-level attributes. */
  readonly recorded?: ReadonlyMap<string, ReadonlySet<string>> | undefined;
}

export interface SkipReason {
  readonly kind: "skipped";
  readonly reason: string;
  readonly remedy: string;
  /** These keys of its entry in `x-terraform` would bring the resource back. */
  readonly entry?: ResourceOptions | undefined;
  readonly dangling?: DanglingRef;
}

export function skip(reason: string, remedy: string, entry?: ResourceOptions): SkipReason {
  return { kind: "skipped", reason, remedy, entry };
}

/** A schema that several resources share would otherwise be reported once for each. */
export function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyed = diagnostics.map(
    (each) => [JSON.stringify([each.pointer ?? each.location, each.message]), each] as const,
  );
  return [...new Map(keyed).values()];
}

export function danglingWarnings(
  reader: SchemaReader,
  name: string,
  dangling: readonly DanglingRef[],
): Diagnostic[] {
  return dangling.map(({ target, pointer }) =>
    danglingRef({ name, target, leftOut: false }, placeAt(reader, pointer)),
  );
}
