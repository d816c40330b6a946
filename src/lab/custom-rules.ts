import type { Type } from "../definition/attribute.js";
import type { ProviderDefinition } from "../definition/provider.js";
import type { Rule } from "../definition/rule.js";
import { DiagnosticError } from "../generator/diagnostics/diagnostic.js";
import { unloadableRule } from "../generator/diagnostics/mock-codes.js";
import { custom } from "../runtime/values/rules/index.js";

type CustomModel = Extract<Rule, { kind: "custom" }>;

/** The author's normalizers, by the rule that names each. */
export type CustomRules = ReadonlyMap<Rule, Rule>;

export async function loadCustomRules({ resources }: ProviderDefinition): Promise<CustomRules> {
  const named = resources.flatMap(({ attributes }) => customIn({ kind: "object", attributes }));
  const modules = new Map<string, Record<string, unknown>>();
  const rules = new Map<Rule, Rule>();
  for (const rule of named) {
    const module = modules.get(rule.file) ?? (await load(rule));
    modules.set(rule.file, module);
    const normalize = module[rule.exportName];
    if (typeof normalize !== "function") throw failure(rule, "it exports no such function");
    rules.set(rule, custom(rule.exportName, normalize as (text: string) => string));
  }
  return rules;
}

function customIn(type: Type): CustomModel[] {
  const among = (rules: readonly Rule[] = []): CustomModel[] =>
    rules.flatMap((rule) => {
      if (rule.kind === "when") return among(rule.then);
      return rule.kind === "custom" ? [rule] : [];
    });
  const parts = type.kind === "object" ? type.attributes.map((one) => one.type) : [];
  const below = type.kind === "list" || type.kind === "map" ? [type.element] : parts;
  return [...among(type.normalize), ...below.flatMap(customIn)];
}

async function load(rule: CustomModel): Promise<Record<string, unknown>> {
  const [{ build }, { createRequire }, { compileFunction }] = await Promise.all([
    import("esbuild"),
    import("node:module"),
    import("node:vm"),
  ]);
  try {
    const { outputFiles } = await build({
      entryPoints: [rule.file],
      bundle: true,
      platform: "node",
      write: false,
      logLevel: "silent",
    });
    const module = { exports: {} };
    const run = compileFunction(outputFiles[0]?.text ?? "", ["module", "exports", "require"]);
    run.call(undefined, module, module.exports, createRequire(rule.file));
    return module.exports;
  } catch (error) {
    throw failure(rule, (error as Error).message);
  }
}

function failure({ file, exportName }: CustomModel, problem: string): DiagnosticError {
  return new DiagnosticError([unloadableRule({ file, exportName, problem })]);
}
