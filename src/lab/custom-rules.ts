import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import type { ProviderDefinition } from "../definition/provider.js";
import type { Rule } from "../definition/rule.js";
import { visitProvider } from "../definition/visit.js";
import { unloadableRule } from "../generator/diagnostics/lab-codes.js";
import { rules } from "../runtime/values/index.js";

type Exports = Record<string, unknown>;

/** Each custom rule gets the author's function, as in generated code, which imports it. */
export function withCustomRules(provider: ProviderDefinition): ProviderDefinition {
  const modules = new Map<string, Exports>();
  const attach = (rule: Rule): Rule => {
    if (rule.kind === "when") return { ...rule, then: rule.then.map(attach) };
    if (rule.kind !== "custom" || rule.file === undefined) return rule;
    const { file, exportName } = rule;
    const failure = (problem: string): Error =>
      unloadableRule.asError({ file, exportName, problem });
    const exports = modules.get(rule.file) ?? load(rule.file, failure);
    modules.set(rule.file, exports);
    const normalize = exports[rule.exportName];
    if (typeof normalize !== "function") throw failure("it exports no such function");
    return rules.custom(rule.exportName, normalize as (text: string) => string);
  };
  return visitProvider(provider, {
    type: (type) => (type.normalize ? { ...type, normalize: type.normalize.map(attach) } : type),
  });
}

function load(file: string, failure: (problem: string) => Error): Exports {
  try {
    const { outputFiles } = buildSync({
      entryPoints: [file],
      bundle: true,
      platform: "node",
      write: false,
      logLevel: "silent",
    });
    const module = { exports: {} };
    const run = compileFunction(outputFiles[0]?.text ?? "", ["module", "exports", "require"]);
    run.call(undefined, module, module.exports, createRequire(file));
    return module.exports;
  } catch (error) {
    throw failure((error as Error).message);
  }
}
