import {
  type DiagnosticLocation,
  type Diagnostic,
  DiagnosticError,
} from "../diagnostics/diagnostic.js";
import { unknownOperation, unknownParameter } from "../diagnostics/resource-codes.js";
import { unknownField, invalidExtension } from "../diagnostics/schema-codes.js";
import { nearestWord } from "../util/nearest-word.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import type { Locator } from "./origin.js";
import type { SpecContext } from "./resources/context.js";
import type { SchemaRef } from "./schema/index.js";

/** A pointer leads into the spec, so what only the configuration has gets none. */
export function placeAt({ spec }: { spec: Locator }, pointer: string): DiagnosticLocation {
  const location = spec.locate(pointer);
  return spec.isConfigured?.(pointer) ? { location } : { pointer, location };
}

/** If `work` throws diagnostics, the result is what `recover` makes of them. */
export function attempt<Result>(
  work: () => Result,
  recover: (diagnostics: readonly Diagnostic[]) => Result,
): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return recover(error.diagnostics);
  }
}

/** If `work` fails, the result is empty and its diagnostics are added to `errors`. */
export function collecting<Item>(
  errors: Diagnostic[],
  work: () => readonly Item[],
): readonly Item[] {
  return attempt(work, (diagnostics) => {
    errors.push(...diagnostics);
    return [];
  });
}

/** The author named the operation at `ref`, and an unknown one is an error there. */
export function operationNamed(
  { operations, reader }: SpecContext,
  text: string,
  ref: SchemaRef,
): SpecOperation {
  const found = operations.named(text);
  if (found) return found;
  const nearest = operations.nearest(text);
  throw unknownOperation.asError({ text, nearest }, placeAt(reader, ref.pointer));
}

export function noSuchField(
  user: string,
  field: string,
  known: Iterable<string>,
  place: DiagnosticLocation,
): DiagnosticError {
  return unknownField.asError({ user, field, nearest: nearestWord(field, known) }, place);
}

export function noSuchParameter(
  name: string,
  known: string[],
  place: DiagnosticLocation,
): DiagnosticError {
  return unknownParameter.asError({ name, nearest: nearestWord(name, known) }, place);
}

export function invalidKey(
  key: string,
  problem: string,
  place: DiagnosticLocation,
): DiagnosticError {
  return invalidExtension.asError({ key, problem }, place);
}
