import { z } from "zod";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { invalidExtension, unknownWord } from "../../diagnostics/schema-codes.js";
import { isObject } from "../../load/pointer.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import type { Locator } from "../origin.js";
import { child, entries, pointerName, type SchemaRef } from "./schema-ref.js";

type ZodSchema = z.core.$ZodType;
type Issue = z.core.$ZodIssue;

export interface Checked<Value> {
  readonly value: Value | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export const EXTENSIONS = [
  "x-identifying-keys",
  "x-normalize",
  "x-terraform",
  "x-versioned-parent",
];
/** Further than this, a name is taken for another tool's extension. */
const MISSPELLING_EDITS = 2;

/** The schema must use `z.strictObject`, so that a misspelt key is found. */
export function checkExtension<Value>(
  spec: Locator,
  schema: z.ZodType<Value>,
  ref: SchemaRef,
): Checked<Value> {
  const result = schema.safeParse(ref.node);
  if (result.success) return { value: result.data, diagnostics: [] };
  const diagnostics = result.error.issues.flatMap((issue) => explain(spec, issue, ref, [schema]));
  return { value: undefined, diagnostics };
}

/** A key that is nearly one of our extensions, such as `x-normalise`, is an error. */
export function checkExtensionNames(spec: Locator, ref: SchemaRef): Diagnostic[] {
  return entries(ref).flatMap(([key, value]) => checkExtensionName(spec, key, value));
}

export function checkExtensionName(spec: Locator, word: string, ref: SchemaRef): Diagnostic[] {
  if (!/^x[-_]/i.test(word) || EXTENSIONS.includes(word)) return [];
  const nearest = nearestWord(word, EXTENSIONS, MISSPELLING_EDITS);
  if (nearest === undefined) return [];
  return [unknownWord({ what: "extension", word, nearest }, placeAt({ spec }, ref.pointer))];
}

function explain(spec: Locator, issue: Issue, base: SchemaRef, roots: ZodSchema[]): Diagnostic[] {
  const path = issue.path.map(String);
  const ref = child(base, ...path);
  const place = placeAt({ spec }, ref.pointer);
  const schemas = path.reduce(schemasBelow, roots.flatMap(alternatives));
  const invalid = (problem: string): Diagnostic[] => [
    invalidExtension({ key: ownerName(ref.pointer), problem }, place),
  ];
  if (issue.code === "unrecognized_keys") {
    const known = schemas.flatMap((s) => (s instanceof z.ZodObject ? Object.keys(s.shape) : []));
    return issue.keys.map((word) =>
      known.includes(word)
        ? invalidExtension({ key: word, problem: "it cannot stand beside the other keys" }, place)
        : unknownWord(
            { what: "key", word, nearest: nearestWord(word, known) },
            placeAt({ spec }, child(ref, word).pointer),
          ),
    );
  }
  if (issue.code === "invalid_value" && typeof ref.node === "string") {
    const words = issue.values.filter((value) => typeof value === "string");
    const nearest = nearestWord(ref.node, words);
    if (nearest) return [unknownWord({ what: "word", word: ref.node, nearest }, place)];
  }
  if (ref.node === undefined) return invalid("it is missing");
  if (issue.code !== "invalid_union") return invalid(issue.message.replace("Invalid input: ", ""));
  const closest = closestBranch(issue.errors, ref.node);
  if (!closest) return invalid(`expected ${kindsOf(schemas)}`);
  // A misspelt key is also a missing one, and the first says it all.
  const misspelt = closest.filter(({ code }) => code === "unrecognized_keys");
  return (misspelt.length > 0 ? misspelt : closest).flatMap((inner) =>
    explain(spec, inner, ref, schemas),
  );
}

/** Of the branches that take this kind of value, the one that knows most of its keys wins. */
function closestBranch(branches: readonly Issue[][], node: unknown): Issue[] | undefined {
  const wrongKind = ({ code, path }: Issue): boolean =>
    path.length === 0 &&
    (code === "invalid_type" || (code === "invalid_value" && typeof node !== "string"));
  const strangers = (issues: Issue[]): number =>
    issues.flatMap((issue) =>
      issue.code === "unrecognized_keys" && issue.path.length === 0 ? issue.keys : [],
    ).length;
  const fitting = branches.filter((issues) => !issues.some(wrongKind));
  return (isObject(node) ? fitting.sort((a, b) => strangers(a) - strangers(b)) : fitting)[0];
}

const KINDS: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  enum: "a word",
  number: "a number",
  object: "a mapping",
  record: "a mapping",
  string: "text",
};

function kindsOf(branches: readonly ZodSchema[]): string {
  const kinds = branches.map((branch) =>
    branch instanceof z.ZodLiteral
      ? [...branch.values].join(" or ")
      : (KINDS[branch._zod.def.type] ?? "another kind of value"),
  );
  return [...new Set(kinds)].join(" or ");
}

function ownerName(pointer: string): string {
  return pointerName(pointer.replace(/(\/\d+)+$/, ""));
}

function alternatives(schema: ZodSchema): ZodSchema[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(alternatives);
  if (schema instanceof z.ZodPipe) return [schema.in, schema.out].flatMap(alternatives);
  if (schema instanceof z.ZodLazy) return alternatives(schema.unwrap());
  const { def } = schema._zod;
  return "innerType" in def ? alternatives(def.innerType as ZodSchema) : [schema];
}

function schemasBelow(schemas: ZodSchema[], key: string): ZodSchema[] {
  return schemas
    .flatMap((schema): ZodSchema[] => {
      if (schema instanceof z.ZodArray) return [schema.element];
      if (schema instanceof z.ZodRecord) return [schema.valueType];
      const declared = schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key);
      return declared ? [schema.shape[key] as ZodSchema] : [];
    })
    .flatMap(alternatives);
}
