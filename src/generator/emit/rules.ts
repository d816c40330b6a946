import { camelCase } from "change-case";
import type { Rule } from "../../definition/rule.js";
import { call, Code } from "./code.js";
import type { ModuleScope } from "./module-scope.js";

export function ruleCode(rule: Rule, scope: ModuleScope): Code {
  const rules = scope.runtime("rules");
  switch (rule.kind) {
    case "plain":
      return new Code(`${rules}.${camelCase(rule.name)}`);
    case "aliases":
      return call(`${rules}.aliases`, rule.words);
    case "replace":
      return call(`${rules}.replace`, rule.pattern, rule.with);
    case "unset":
      return call(`${rules}.unset`, rule.word);
    case "when": {
      const then = rule.then.map((inner) => ruleCode(inner, scope));
      return call(`${rules}.when`, rule.fields, then);
    }
    case "custom": {
      const normalizer = scope.authorExport(rule.file ?? "", rule.exportName, "Rule");
      return call(`${rules}.custom`, rule.exportName, normalizer);
    }
  }
}
