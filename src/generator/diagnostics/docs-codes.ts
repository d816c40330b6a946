import { defineDiagnostic } from "./diagnostic.js";

export const pageTooLarge = defineDiagnostic<{ path: string }>(
  "page-too-large",
  "info",
  ({ path }) => ({
    message: `${path} has about 500 KB or more, and the Terraform Registry shows only that much of a page.`,
    remedy: "Ignore attributes that nobody needs, or shorten descriptions, with an overlay.",
  }),
);

export const docsLeftBehind = defineDiagnostic<{ folder: string }>(
  "docs-left-behind",
  "warning",
  ({ folder }) => ({
    message: `${folder} holds generated docs and examples, and is no longer their folder. They are kept, because they are outside the output folder.`,
    remedy: "Delete them, or give that folder as --docs-root again.",
  }),
);

export const badProviderSource = defineDiagnostic<{ source: string }>(
  "bad-provider-source",
  "error",
  ({ source }) => ({
    message: `${JSON.stringify(source)} is no provider address.`,
    remedy: "Write NAMESPACE/NAME or HOST/NAMESPACE/NAME, as in required_providers.",
  }),
);
