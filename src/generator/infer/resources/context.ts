import type { Diagnostic, Place } from "../../diagnostics/diagnostic.js";
import type { OperationIndex } from "../operations/operation-index.js";
import type { DanglingRef, SchemaReader, SchemaRef } from "../schema/index.js";
import type { DefaultOptions } from "./options.js";

/** What every step of resource inference reads. */
export interface Context {
  readonly reader: SchemaReader;
  readonly operations: OperationIndex;
  /** The provider attribute of each parameter that moved to the provider block. */
  readonly globals: ReadonlyMap<string, string>;
  /** In lower case: parameters that the runtime fills itself, such as the token's header. */
  readonly supplied: ReadonlySet<string>;
  /** `x-terraform.defaults`, and where it is written. */
  readonly defaults: { readonly options: DefaultOptions; readonly ref: SchemaRef };
}

/** Why some operations make no resource. */
export interface Gap {
  readonly kind: "gap";
  readonly reason: string;
  readonly remedy: string;
  readonly dangling?: DanglingRef;
}

export function gap(reason: string, remedy: string): Gap {
  return { kind: "gap", reason, remedy };
}

export function placeAt(reader: SchemaReader, pointer: string): Place {
  return { pointer, location: reader.spec.locate(pointer) };
}

/** A schema that several resources share would otherwise be reported once for each. */
export function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyed = diagnostics.map((each) => [`${each.pointer ?? ""} ${each.message}`, each] as const);
  return [...new Map(keyed).values()];
}
