import type { z } from "zod";
import type { Diagnostic, DiagnosticKind } from "../../diagnostics/diagnostic.js";
import { invalidExtension, unknownField } from "../../diagnostics/schema-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import { checkExtension, checkExtensionName } from "./check-extension.js";
import type { FlatSchema } from "./flat-schema.js";
import type { Implied } from "./implied.js";
import type { ResourceFacts, FieldDecision } from "./request.js";
import type { SchemaReader } from "./schema-reader.js";
import type { DanglingRef, SchemaRef } from "./schema-ref.js";

/** A context serves one inference, and collects each of its findings once. */
export class SchemaContext {
  readonly diagnostics = new Map<string, Diagnostic>();
  readonly dangling = new Map<string, DanglingRef>();
  readonly #noted = new Set<FlatSchema>();

  constructor(
    readonly reader: SchemaReader,
    /** Nothing can be written: the attributes are a data source's. */
    readonly readOnly: boolean,
    readonly resource?: ResourceFacts,
    readonly decisions: ReadonlyMap<string, FieldDecision> = new Map(),
    /** The keys are dotted wire paths. */
    readonly conventions: ReadonlyMap<string, Implied> = new Map(),
  ) {}

  /** A schema that shapes an attribute is checked. One that is only looked at needs only the reader. */
  use(ref: SchemaRef): FlatSchema {
    const flat = this.reader.flatten(ref);
    if (this.#noted.has(flat)) return flat;
    this.#noted.add(flat);
    for (const broken of flat.dangling) this.dangling.set(broken.pointer, broken);
    for (const [name, uses] of flat.extensions) {
      for (const use of uses) this.#add(checkExtensionName(this.reader.spec, name, use));
    }
    return flat;
  }

  report<Args>(kind: DiagnosticKind<Args>, args: Args, pointer: string): void {
    this.#add([kind(args, placeAt(this.reader, pointer))]);
  }

  reportInvalid(key: string, problem: string, pointer: string): void {
    this.report(invalidExtension, { key, problem }, pointer);
  }

  /** `user` is the key that names the field. The nearest of `known` is offered in its place. */
  reportUnknownField(user: string, field: string, known: Iterable<string>, pointer: string): void {
    this.report(unknownField, { user, field, nearest: nearestWord(field, known) }, pointer);
  }

  check<Value>(schema: z.ZodType<Value>, ref: SchemaRef): Value | undefined {
    const { value, diagnostics } = checkExtension(this.reader.spec, schema, ref);
    this.#add(diagnostics);
    return value;
  }

  #add(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const { code, pointer, severity, message } = diagnostic;
      // A warning about a schema is given for the first attribute that uses it.
      const key = JSON.stringify([code, pointer, severity === "error" && message]);
      if (!this.diagnostics.has(key)) this.diagnostics.set(key, diagnostic);
    }
  }
}
