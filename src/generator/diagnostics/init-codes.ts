import { defineDiagnostic } from "./diagnostic.js";

export const badSource = defineDiagnostic<{ source: string; name: string }>(
  "bad-provider-source",
  "error",
  ({ source, name }) => ({
    message: `${JSON.stringify(source)} is not an address of the provider ${name}.`,
    remedy: `Write NAMESPACE/${name} or HOST/NAMESPACE/${name}.`,
  }),
);

export const scriptsMissing = defineDiagnostic<{ scripts: readonly (readonly [string, string])[] }>(
  "scripts-missing",
  "warning",
  ({ scripts }) => ({
    message: `package.json was kept as it is, so it lacks this tool's scripts ${scripts.map(([name]) => name).join(", ")}.`,
    remedy: `To set them: npm pkg set ${scripts.map(([name, text]) => `"scripts.${name}=${text}"`).join(" ")}`,
  }),
);

export const toolIsLocal = defineDiagnostic<{ dependency: string }>(
  "tool-is-local",
  "warning",
  ({ dependency }) => ({
    message: `package.json takes openapi-to-provider from ${dependency}, which only this machine has.`,
    remedy:
      "Copy the tool's .tgz into vendor/, run npm install --save-dev ./vendor/FILE, and commit it.",
  }),
);

export const inputOutside = defineDiagnostic<{ path: string }>(
  "input-outside",
  "warning",
  ({ path }) => ({
    message: `${path} is outside the repository, so CI and other people will not find it.`,
    remedy: "Copy it here, and change its path in openapi-to-provider.yaml.",
  }),
);

export const configKept = defineDiagnostic<{ keys: readonly string[] }>(
  "config-kept",
  "warning",
  ({ keys }) => ({
    message: `openapi-to-provider.yaml was kept as it is, and differs from this command in ${keys.join(", ")}.`,
    remedy: "Edit it, or delete it and run init again.",
  }),
);

export const initFailed = defineDiagnostic<{ reason: string }>(
  "init-failed",
  "error",
  ({ reason }) => ({
    message: `A file of the repository cannot be written: ${reason}.`,
    remedy: "Remove the cause and run init again. It keeps what it has written.",
  }),
);
