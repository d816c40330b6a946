import { statSync } from "node:fs";
import type { Rule } from "../../../definition/rule.js";
import { unusableRule } from "../../diagnostics/schema-codes.js";
import type { SchemaContext } from "./context.js";
import { normalizeRule } from "./extensions.js";
import { child, elements, entries, type SchemaRef } from "./schema-ref.js";
import type { ValueNode } from "./tree.js";
import { extensionsOf, schemasOf } from "./value-schemas.js";
import path from "node:path";

export interface DeclaredRules {
  readonly rules: readonly Rule[];
  readonly pointer: string;
  /** The rules end in `sha256`, which is not among `rules`. */
  readonly hashed: boolean;
}

const NONE: DeclaredRules = { rules: [], pointer: "#", hashed: false };

/** Only one `x-normalize` counts for a value: an override's, or else the outermost. */
export function rulesOf(context: SchemaContext, node: ValueNode): DeclaredRules {
  const [ref] = extensionsOf(node.schemas, "x-normalize");
  if (!ref) return NONE;
  const listed = listOf(ref);
  const hashed = listed.at(-1)?.node === "sha256";
  const rules = (hashed ? listed.slice(0, -1) : listed).flatMap((one) => parse(context, node, one));
  return { rules, pointer: ref.pointer, hashed };
}

/** `own` picks the rules for a collection or object itself (`empty`), and not for what it holds. */
export function selectRules(rules: readonly Rule[], own: boolean): Rule[] {
  return rules.flatMap((rule): Rule[] => {
    if (rule.kind !== "when") {
      return (rule.kind === "plain" && rule.name === "empty") === own ? [rule] : [];
    }
    const then = selectRules(rule.then, own);
    return then.length > 0 ? [{ ...rule, then }] : [];
  });
}

function listOf(ref: SchemaRef): SchemaRef[] {
  return Array.isArray(ref.node) ? elements(ref) : [ref];
}

function parse(context: SchemaContext, node: ValueNode, ref: SchemaRef): Rule[] {
  const rule = context.check(normalizeRule, ref);
  const refuse = (name: string, problem: string, remedy: string): [] => {
    context.report(unusableRule, { rule: name, problem, remedy }, ref.pointer);
    return [];
  };
  if (rule === undefined) return [];
  if (rule === "sha256") {
    return refuse(rule, "it must come last, and cannot depend on when", "Move it to the end.");
  }
  if (typeof rule === "string") return [{ kind: "plain", name: rule }];
  if ("unset" in rule) return [{ kind: "unset", word: String(rule.unset) }];
  if ("aliases" in rule) {
    const pairs = entries(child(ref, "aliases")).map(([from, to]) => [from, String(to.node)]);
    return [{ kind: "aliases", words: Object.fromEntries(pairs) as Record<string, string> }];
  }
  if ("replace" in rule) {
    const { pattern } = rule.replace;
    try {
      new RegExp(pattern, "g");
    } catch (error) {
      return refuse("replace", (error as Error).message, "Write an ECMAScript regular expression.");
    }
    return [{ kind: "replace", pattern, with: String(rule.replace.with) }];
  }
  if ("custom" in rule) {
    const mark = rule.custom.lastIndexOf("#");
    const folder = path.dirname(context.reader.spec.locate(child(ref, "custom").pointer).file);
    const file = path.resolve(folder, rule.custom.slice(0, mark));
    if (isFile(file)) return [{ kind: "custom", file, exportName: rule.custom.slice(mark + 1) }];
    const remedy = "Give its path from the file that names it.";
    return refuse("custom", `there is no file ${file}`, remedy);
  }
  const conditions = entries(child(ref, "when"));
  if (conditions.length === 0)
    return refuse("when", "it names no field", "Name one, or drop when.");
  const known = enclosingFields(context, node);
  for (const [field, { pointer }] of conditions.filter(([name]) => !known.has(name))) {
    // A data source lacks the fields that only requests have, and the rule then never applies.
    if (!context.readOnly) context.reportUnknownField("when", field, known, pointer);
  }
  const fields = conditions.map(([name, to]) => [name, [to.node].flat().map(String)] as const);
  const then = listOf(child(ref, "then")).flatMap((one) => parse(context, node, one));
  return [{ kind: "when", fields: Object.fromEntries(fields), then }];
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function enclosingFields({ reader }: SchemaContext, { parent }: ValueNode): Set<string> {
  const names = new Set<string>();
  for (let outer = parent; outer; outer = outer.parent) {
    for (const schema of schemasOf(outer.schemas)) {
      for (const name of reader.allProperties(schema).keys()) names.add(name);
    }
  }
  return names;
}
