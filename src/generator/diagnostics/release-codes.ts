import { error, info, warning } from "./diagnostic.js";

export const badVersion = error("bad-provider-version", ({ version }: { version: string }) => ({
  message: `${JSON.stringify(version)} is not a version that the registries take.`,
  remedy: "Write three numbers, such as 1.2.0 or 1.2.0-beta.1.",
}));

export const unknownTarget = error(
  "unknown-target",
  (args: { target: string; valid: readonly string[] }) => ({
    message: `A provider cannot be packaged for ${JSON.stringify(args.target)}.`,
    remedy: `Give --target one of ${args.valid.join(", ")}.`,
  }),
);

export const keyNotRsa = error("gpg-key-not-rsa", ({ key }: { key: string }) => ({
  message: `The key ${key} signs with an elliptic curve, which the Terraform Registry refuses.`,
  remedy: 'Make an RSA key with: gpg --quick-generate-key "NAME <ADDRESS>" rsa4096 sign',
}));

export const noLicenceText = warning("no-licence-text", ({ name }: { name: string }) => ({
  message: `The executable holds the npm package ${name}, which has no licence file to go with it.`,
  remedy: "Check that you may pass the package on, and publish its licence with the release.",
}));

export const crashReporterKept = warning("crash-reporter-kept", () => ({
  message:
    "A hook starts other programs, so the executable keeps Bun's crash reporter. On macOS and Windows it sends a trace of a crash to Bun's makers.",
  remedy: "Do without node:child_process, or tell your users to set DO_NOT_TRACK=1.",
}));

export const unusableZip = error("unusable-zip", (args: { problem: string; wanted: string }) => ({
  message: `This release cannot be verified: ${args.problem}.`,
  remedy: `Give --packaged the file ${args.wanted} that package wrote.`,
}));

export const programFailed = error(
  "packaging-failed",
  (args: { task: string; reason: string; remedy: string }) => ({
    message: `Could not ${args.task}: ${args.reason}`,
    remedy: args.remedy,
  }),
);

export const earlierZipListed = info("earlier-zip-listed", ({ file }: { file: string }) => ({
  message: `${file} is from an earlier run, and is listed in the checksums too.`,
  remedy: "If it is not part of this release, delete it and package again.",
}));

export const badSource = error("bad-provider-source", (args: { source: string; name: string }) => ({
  message: `${JSON.stringify(args.source)} is not an address of the provider ${args.name}.`,
  remedy: `Write NAMESPACE/${args.name} or HOST/NAMESPACE/${args.name}.`,
}));

export const scriptsMissing = warning(
  "scripts-missing",
  (args: { scripts: readonly (readonly [string, string])[] }) => ({
    message: `package.json was kept as it is, so it lacks this tool's scripts ${args.scripts.map(([name]) => name).join(", ")}.`,
    remedy: `To set them: npm pkg set ${args.scripts.map(([name, text]) => `"scripts.${name}=${text}"`).join(" ")}`,
  }),
);

export const toolIsLocal = warning("tool-is-local", ({ dependency }: { dependency: string }) => ({
  message: `package.json takes openapi-to-provider from ${dependency}, which only this machine has.`,
  remedy:
    "Copy the tool's .tgz into vendor/, run npm install --save-dev ./vendor/FILE, and commit it.",
}));

export const inputOutside = warning("input-outside", ({ path }: { path: string }) => ({
  message: `${path} is outside the repository, so CI and other people will not find it.`,
  remedy: "Copy it here, and change its path in openapi-to-provider.yaml.",
}));

export const configKept = warning("config-kept", ({ keys }: { keys: readonly string[] }) => ({
  message: `openapi-to-provider.yaml was kept as it is, and differs from this command in ${keys.join(", ")}.`,
  remedy: "Edit it, or delete it and run init again.",
}));

export const initFailed = error("init-failed", ({ reason }: { reason: string }) => ({
  message: `A file of the repository cannot be written: ${reason}.`,
  remedy: "Remove the cause and run init again. It keeps what it has written.",
}));
