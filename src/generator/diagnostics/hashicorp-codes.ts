import { defineDiagnostic } from "./diagnostic.js";

export const unusedSetting = defineDiagnostic<{ setting: string; reason: string; remedy: string }>(
  "unused-hashicorp-setting",
  "warning",
  ({ setting, reason, remedy }) => ({ message: `${setting} has no effect: ${reason}.`, remedy }),
);
