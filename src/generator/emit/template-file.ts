import { readFileSync } from "node:fs";
import { type EmittedFile, GENERATED_NOTICE } from "./emitted-file.js";
import { FORMATTER, formatTypeScript } from "./format.js";

const TEMPLATES = new URL("../../../templates/", import.meta.url);
const PARTIAL = /\{\{> (\S+)/g;

interface Template {
  /** The sources include those of its partials. */
  readonly sources: readonly string[];
  fill(values: object): Promise<string>;
}

const templates = new Map<string, Template>();

function read(name: string): string {
  return readFileSync(new URL(`${name}.hbs`, TEMPLATES), "utf8").replaceAll("\r\n", "\n");
}

/** A template is compiled when it is first filled. */
function loadTemplate(name: string): Template {
  const source = read(name);
  const parts = [...source.matchAll(PARTIAL)].map(([, part = ""]) => [part, read(part)] as const);
  const compile = async (): Promise<(values: object) => string> => {
    const handlebars = (await import("handlebars")).default.create();
    const options = { noEscape: true, strict: true };
    for (const [part, text] of parts)
      handlebars.registerPartial(part, handlebars.compile(text, options));
    return handlebars.compile(source, options);
  };
  let compiled: ReturnType<typeof compile> | undefined;
  return {
    sources: [source, ...parts.map(([, text]) => text)],
    fill: async (values) => (await (compiled ??= compile()))(values),
  };
}

/**
 * The template is `templates/NAME.hbs`, and a result in TypeScript is formatted. Nothing is escaped
 * here: the caller escapes each value for the language of the file.
 */
export function templateFile(path: string, name: string, data: object = {}): EmittedFile {
  const template = templates.get(name) ?? loadTemplate(name);
  templates.set(name, template);
  const values = { notice: GENERATED_NOTICE, ...data };
  return {
    path,
    input: JSON.stringify([FORMATTER, template.sources, values]),
    async render() {
      const text = await template.fill(values);
      return path.endsWith(".ts") ? formatTypeScript(text) : text;
    },
  };
}
