import { error, info, warning } from "./diagnostic.js";

export const foreignFile = error("foreign-file", ({ path }: { path: string }) => ({
  message: `${path} is in the way: it exists, and the generator did not write it. Nothing was changed.`,
  remedy: /(^|\/)(docs|examples)\//.test(path)
    ? "Move or delete it, choose another --docs-root, or generate with --no-docs."
    : "Move or delete it, or choose another output folder.",
}));

export const brokenManifest = error("broken-manifest", ({ reason }: { reason: string }) => ({
  message: `The record of generated files cannot be used: ${reason}.`,
  remedy:
    "Restore it from version control (either side of a merge conflict will do), or delete it and the generated files, and generate again.",
}));

export const laterManifest = error("later-manifest", (args: { format: number; known: number }) => ({
  message: `The record of generated files has format ${args.format}, and this release reads up to ${args.known}. Nothing was changed.`,
  remedy: "Upgrade openapi-to-provider.",
}));

export const editsReplaced = info("edits-replaced", ({ path }: { path: string }) => ({
  message: `${path} was edited after it was generated. Generation replaces the edits.`,
  remedy: "Make the change in the spec or an overlay.",
}));

export const editedFileKept = warning("edited-file-kept", ({ path }: { path: string }) => ({
  message: `${path} is no longer generated. It is kept, because it was edited.`,
  remedy: "Delete it if you do not need it.",
}));

export const outputFailed = error("output-failed", ({ reason }: { reason: string }) => ({
  message: `The output folder cannot be used: ${reason}. Nothing was changed.`,
  remedy: "Check that it is a folder, that you may read and write it, and that the disk has room.",
}));

export const noResources = warning("no-resources", ({ spec }: { spec: string }) => ({
  message: `${spec} gives no resource.`,
  remedy:
    "Run inspect to see why each operation is unused. An overlay can state a resource under x-terraform.resources.",
}));

export const strictWarnings = error("strict", ({ count }: { count: number }) => ({
  message: `Strict mode allows no warning, and found ${String(count)}. Nothing was written.`,
  remedy: "Follow the remedy of each warning, or leave out --strict.",
}));

export const notGenerated = error("not-generated", ({ missing }: { missing: string }) => ({
  message: `This is not a generated provider: there is no ${missing}.`,
  remedy: "Run generate first, and give build the folder that was its --out.",
}));

export const buildFailed = error("build-failed", ({ reason }: { reason: string }) => ({
  message: reason,
  remedy: "Correct the file if it is yours. If it is generated, run generate again.",
}));

export const hookDoesNotCompile = error("hook-does-not-compile", (args: { reason: string }) => ({
  message: args.reason,
  remedy:
    "Correct the hook. If the spec has changed, the generated model in resources/ shows what it holds now.",
}));

export const buildWarning = warning("build-warning", ({ reason }: { reason: string }) => ({
  message: reason,
  remedy: "Check the code: it may not do what it seems to.",
}));

export const pageTooLarge = info("page-too-large", ({ path }: { path: string }) => ({
  message: `${path} has about 500 KB or more, and the Terraform Registry shows only that much of a page.`,
  remedy: "Ignore attributes that nobody needs, or shorten descriptions, with an overlay.",
}));

export const docsLeftBehind = warning("docs-left-behind", ({ folder }: { folder: string }) => ({
  message: `${folder} holds generated docs and examples, and is no longer their folder. They are kept, because they are outside the output folder.`,
  remedy: "Delete them, or give that folder as --docs-root again.",
}));

export const badProviderSource = error("bad-provider-source", ({ source }: { source: string }) => ({
  message: `${JSON.stringify(source)} is no provider address.`,
  remedy: "Write NAMESPACE/NAME or HOST/NAMESPACE/NAME, as in required_providers.",
}));
