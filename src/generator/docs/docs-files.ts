import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import {
  type ProviderDefinition,
  settingName,
  withSettingNames,
} from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { type Schema, schemasOf, settingsSchema, variableFor } from "../../runtime/schemas.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { outputFailed, pageTooLarge } from "../diagnostics/output-codes.js";
import { type EmitOptions, type EmittedFile, textFile } from "../emit/emitted-file.js";
import { templateFile } from "../emit/template-file.js";
import type { HclObject } from "../samples/hcl.js";
import { Example } from "./example.js";
import { paragraphs, summary } from "./markdown.js";
import { actionTopic, dataSourceTopic, ephemeralTopic, listTopic } from "./query-topics.js";
import { resourceTopic } from "./resource-topic.js";
import { schemaSections } from "./schema-sections.js";
import type { DocumentedProvider } from "./topic.js";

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

/** Each kind of block has a folder, a title, a name for its example, and a way to make its topic. */
const KINDS = [
  ["resources", "resources", "Resource", "resource.tf", resourceTopic],
  ["dataSources", "data-sources", "Data Source", "data-source.tf", dataSourceTopic],
  [
    "ephemeralResources",
    "ephemeral-resources",
    "Ephemeral Resource",
    "ephemeral-resource.tf",
    ephemeralTopic,
  ],
  ["listResources", "list-resources", "List Resource", "list-resource.tfquery.hcl", listTopic],
  ["actions", "actions", "Action", "action.tf", actionTopic],
] as const;

/** The pages and examples have the Terraform Registry's layout. */
export function docsFiles(provider: ProviderDefinition, options: DocsOptions & EmitOptions): Docs {
  const { name, out, docsRoot = out } = options;
  const docsPath = docsPathOf(options);
  if (options.docs === false) return { files: [], diagnostics: [] };

  const subject = { name, provider, schemas: schemasOf(provider) };
  const example = providerExample(subject, options.providerSource);
  const files = [
    templateFile("docs/index.md", "docs/index.md", {
      name,
      summary: summary(provider.description ?? ""),
      description: paragraphs(provider.description ?? ""),
      example: example.trimEnd(),
      schema: schemaSections(settingsSchema({ ...provider, name })),
    }),
    textFile("examples/provider/provider.tf", example),
    ...KINDS.flatMap((kind) =>
      Object.entries(subject.schemas[kind[0]]).flatMap((block) => topicFiles(subject, kind, block)),
    ),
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

function topicFiles(
  subject: DocumentedProvider,
  [, kind, title, exampleFile, topicOf]: (typeof KINDS)[number],
  [name, schema]: [string, Schema],
): EmittedFile[] {
  const topic = { ...schema, ...topicOf(subject, name, schema) };
  const { description = "", example, imports, comparison } = topic;
  const typeName = `${subject.name}_${name}`;
  const page = templateFile(`docs/${kind}/${name}.md`, "docs/page.md", {
    provider: subject.name,
    typeName,
    kind: title,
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
    [exampleFile]: example,
    "import-by-string-id.tf": imports?.byId,
    "import-by-identity.tf": imports?.byIdentity,
    "import.sh": imports?.command,
  }).flatMap(([file, text]) =>
    text ? [textFile(`examples/${kind}/${typeName}/${file}`, text)] : [],
  );
  return [page, ...examples];
}

/** `source` is the provider's address in a registry. */
function providerExample(
  { name, provider }: DocumentedProvider,
  source: string | undefined,
): string {
  const example = new Example();
  if (source !== undefined) {
    const required = { type: "required_providers", attributes: { [name]: { source } } };
    example.add({ type: "terraform", blocks: [required] });
  }
  const secret = (setting: string): ReturnType<Example["variable"]> =>
    example.variable(
      variableFor(name, settingName(provider, setting)).toLowerCase(),
      "string",
      true,
    );
  const credentials: HclObject = provider.oauth
    ? { client_id: "example", client_secret: secret("client_secret") }
    : provider.digest && !provider.token
      ? { username: "example", password: secret("password") }
      : { token: secret("token") };
  const attributes = {
    ...(provider.endpoint === undefined && { endpoint: "https://api.example.com" }),
    ...mapRecord(provider.globals ?? {}, (global) =>
      global.default === undefined ? (global.values?.[0] ?? "example") : undefined,
    ),
    ...credentials,
    ...mapRecord(provider.defaultTags ?? {}, (form) =>
      form === "map" ? { team: "example" } : ["example"],
    ),
    ...mapRecord(provider.keys ?? {}, (_, setting) => secret(setting)),
  };
  return example
    .add({ type: "provider", labels: [name], attributes: withSettingNames(provider, attributes) })
    .text();
}
