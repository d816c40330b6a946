import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import type { ProviderDefinition } from "../../definition/provider.js";
import { schemasOf } from "../../runtime/schemas.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { outputFailed, pageTooLarge } from "../diagnostics/output-codes.js";
import { type EmitOptions, type EmittedFile, textFile } from "../emit/emitted-file.js";
import { templateFile } from "../emit/template-file.js";
import { paragraphs, summary } from "./markdown.js";
import { providerExample, providerPage } from "./provider-page.js";
import { actionTopic, dataSourceTopic, ephemeralTopic, listTopic } from "./query-topics.js";
import { resourceTopic } from "./resource-topic.js";
import { schemaSections } from "./schema-sections.js";
import { KINDS, type DocumentedProvider, type Topic } from "./topic.js";

export interface DocsOptions {
  /** False leaves out `docs/` and `examples/`. */
  readonly docs?: boolean;
  /** Both go into this folder, by default the output folder. */
  readonly docsRoot?: string;
  /** The example names this address, such as `acme/acme`, in `required_providers`. */
  readonly providerSource?: string;
}

export interface Docs {
  readonly files: readonly EmittedFile[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The Registry cuts off a longer page. */
const MAX_PAGE_BYTES = 500_000;

/** The pages and examples have the Terraform Registry's layout. */
export function docsFiles(provider: ProviderDefinition, options: DocsOptions & EmitOptions): Docs {
  const { name, out, docsRoot = out } = options;
  const docsPath = docsPathOf(options);
  if (options.docs === false) return { files: [], diagnostics: [] };

  const subject = { name, provider, schemas: schemasOf(provider) };
  const example = providerExample(subject, options.providerSource);
  const files = [
    templateFile("docs/index.md", "docs/index.md", providerPage(subject, example)),
    textFile("examples/provider/provider.tf", example),
    ...topicsOf(subject).flatMap((topic) => topicFiles(name, topic)),
  ];
  // A page's input holds all of its text, and little else.
  const diagnostics = files
    .filter(({ input }) => Buffer.byteLength(input) > MAX_PAGE_BYTES)
    .map(({ path }) => pageTooLarge({ path }, { location: { file: resolve(docsRoot, path) } }));
  return {
    files: files.map((file) => ({ ...file, path: posix.join(docsPath ?? "", file.path) })),
    diagnostics,
  };
}

/** The path leads from the output folder to the one that holds the docs, if that is another. */
export function docsPathOf({ out, docsRoot = out }: DocsOptions & EmitOptions): string | undefined {
  const root = relative(out, docsRoot);
  if (!isAbsolute(root)) return root.replaceAll(sep, "/") || undefined;
  throw outputFailed.asError({ reason: `${docsRoot} is on another drive` });
}

function topicsOf(subject: DocumentedProvider): Topic[] {
  const { provider, schemas } = subject;
  return [
    ...Object.entries(provider.resources).map(([name, one]) => resourceTopic(subject, name, one)),
    ...Object.entries(schemas.dataSources).map(([name, one]) =>
      dataSourceTopic(subject, name, one),
    ),
    ...Object.entries(schemas.ephemeralResources).map(([name, one]) =>
      ephemeralTopic(subject, name, one),
    ),
    ...Object.entries(schemas.listResources).map(([name, one]) => listTopic(subject, name, one)),
    ...Object.entries(schemas.actions).map(([name, one]) => actionTopic(subject, name, one)),
  ];
}

function topicFiles(provider: string, topic: Topic): EmittedFile[] {
  const { kind, name, description = "", example, imports, comparison } = topic;
  const typeName = `${provider}_${name}`;
  const page = templateFile(`docs/${kind}/${name}.md`, "docs/page.md", {
    provider,
    typeName,
    kind: KINDS[kind].title,
    summary: summary(description),
    paragraphs: [
      topic.deprecated ? "!> The API marks this as deprecated." : "",
      paragraphs(description),
      ...topic.notes,
    ].filter(Boolean),
    example: example.trimEnd(),
    schema: schemaSections(topic.attributes),
    unordered: comparison?.unordered ?? [],
    spellings: comparison?.spellings ?? [],
    imports: imports
      ? {
          format: imports.format,
          byId: imports.byId.trimEnd(),
          byIdentity: imports.byIdentity?.trimEnd() ?? "",
          command: imports.command.trimEnd(),
        }
      : false,
  });
  const examples = Object.entries({
    [KINDS[kind].example]: example,
    "import-by-string-id.tf": imports?.byId,
    "import-by-identity.tf": imports?.byIdentity,
    "import.sh": imports?.command,
  }).flatMap(([file, text]) =>
    text ? [textFile(`examples/${kind}/${typeName}/${file}`, text)] : [],
  );
  return [page, ...examples];
}
