import { dirname, relative, resolve, sep } from "node:path";
import { Code, commentLines } from "./code.js";
import { type EmittedFile, GENERATED_NOTICE, RUNTIME_MODULE } from "./emitted-file.js";
import { commentText, identifier, memberName } from "./escape.js";
import { FORMATTER, formatTypeScript, type ModuleImport, type ModuleOutline } from "./format.js";

/** Both texts of an interface's member are source code. */
export interface Member {
  readonly name: string;
  readonly type: string;
  readonly hasQuestionToken: boolean;
}

/** An interface that uses the runtime's type of numbers must import it. */
export const DECIMAL = "Decimal";

/** A declaration is named after as few of the last words as make its name unique. */
export type NameHint = readonly string[];

/** Declarations are shared only under one name, so that none is known by another's. */
function lastWord(hint: NameHint): string {
  return hint.at(-1)?.split(" ").at(-1) ?? "";
}

/** The path has no ending. No name can lead it out of the folder. */
export function modulePath(folder: string, name: string): string {
  const escape = (character: string): string => `+${character.charCodeAt(0).toString(16)}+`;
  return `${folder}/${name.replace(/[^a-z0-9_-]/g, escape)}`;
}

/** A scope collects one module's imports and declarations, and makes equal declarations once. */
export class ModuleScope {
  private readonly imports = new Map<string, ModuleImport>();
  private readonly runtimeNames = new Set<string>();
  private readonly interfaces: ModuleOutline["interfaces"][number][] = [];
  private readonly constants: ModuleOutline["constants"][number][] = [];
  private readonly namesByContent = new Map<string, string>();
  /** Each taken name leads to the last number that was put after it. */
  private readonly taken = new Map<string, number>();

  /** The module will be at `path` in the output folder `out`, where relative imports start too. */
  constructor(
    private readonly out: string,
    private readonly path: string,
  ) {}

  runtime(name: string): string {
    this.runtimeNames.add(name);
    return name;
  }

  authorExport(file: string, exportName: string, suffix: string): Code {
    // Half a surrogate pair is a syntax error in an export's name, even in quotes.
    const name = memberName(exportName.replace(/\p{Cs}/gu, "\ufffd"));
    const create = (): string => {
      const alias = this.claim([exportName], suffix, "value");
      this.importFrom(file).namedImports.push({ name, alias });
      return alias;
    };
    return new Code(this.once(`import ${name} ${file}`, create));
  }

  defaultImport(file: string, words: string, suffix: string): Code {
    return new Code((this.importFrom(file).defaultImport ??= this.claim([words], suffix, "value")));
  }

  /** The other module must have named its `mainInterface` after the same `words`. */
  mainInterfaceImport(file: string, words: string): string {
    return this.once(`import type ${file}`, () => {
      const name = identifier(words, "Model", "type");
      const alias = this.claim([words], "Model", "type");
      this.importFrom(file).namedImports.push({
        name,
        ...(alias !== name && { alias }),
        isTypeOnly: true,
      });
      return alias;
    });
  }

  constant(hint: NameHint, suffix: string, { text: initializer }: Code): Code {
    const create = (): string => {
      const name = this.claim(hint, suffix, "value");
      this.constants.push({ name, initializer });
      return name;
    };
    return new Code(this.once(`const ${lastWord(hint)} ${initializer}`, create));
  }

  /** The name is kept at once, since the main interface is made last but stands first. */
  mainInterface(words: string, doc: string): (members: readonly Member[]) => string {
    const name = this.claim([words], "Model", "type");
    return (members) => {
      this.interfaces.unshift(this.declare(name, doc, members));
      return name;
    };
  }

  interface(hint: NameHint, doc: string, members: readonly Member[]): string {
    return this.once(`interface ${lastWord(hint)} ${JSON.stringify(members)}`, () => {
      const name = this.claim(hint, "Model", "type");
      this.interfaces.push(this.declare(name, doc, members));
      return name;
    });
  }

  /** The code becomes the file's default export, below the comments. */
  file({ text: expression }: Code, comments?: readonly string[]): EmittedFile {
    // A block without an interface of its own has no use for the types of its top-level attributes.
    const used = new Set(
      this.interfaces.flatMap(({ properties = [] }) =>
        properties.flatMap(({ type }) => String(type).split(/\W+/)),
      ),
    );
    const others = [...this.imports.values()].map((one) => ({
      ...one,
      namedImports: one.namedImports.filter(
        ({ name, alias = name, isTypeOnly }) => !isTypeOnly || used.has(alias),
      ),
    }));
    const namedImports = [...this.runtimeNames, ...(used.has(DECIMAL) ? [DECIMAL] : [])]
      .sort()
      .map((name) => ({ name, isTypeOnly: name === DECIMAL }));
    const outline: ModuleOutline = {
      imports: [{ moduleSpecifier: RUNTIME_MODULE, namedImports }, ...others],
      interfaces: this.interfaces,
      constants: this.constants,
      defaultExport: { comment: commentLines(comments), expression },
    };
    return {
      path: this.path,
      input: JSON.stringify([FORMATTER, GENERATED_NOTICE, outline]),
      render: () => formatTypeScript(`// ${GENERATED_NOTICE}\n\n`, outline),
    };
  }

  private declare(
    name: string,
    doc: string,
    members: readonly Member[],
  ): ModuleOutline["interfaces"][number] {
    const properties = members.map((member) => ({ ...member, isReadonly: true }));
    return { name, docs: [commentText(doc)], properties };
  }

  private importFrom(file: string): ModuleImport {
    const known = this.imports.get(file) ?? {
      moduleSpecifier: this.specifier(file),
      namedImports: [],
    };
    this.imports.set(file, known);
    return known;
  }

  private once(content: string, create: () => string): string {
    const name = this.namesByContent.get(content) ?? create();
    this.namesByContent.set(content, name);
    return name;
  }

  private claim(hint: NameHint, suffix: string, style: "type" | "value"): string {
    const candidates = [1, 2, 3].map((n) => identifier(hint.slice(-n).join(" "), suffix, style));
    const free = candidates.find((name) => !this.taken.has(name));
    const name = free ?? identifier(hint.at(-1) ?? "", suffix, style);
    const count = (this.taken.get(name) ?? 0) + 1;
    this.taken.set(name, count);
    // No suffix ends in a digit, so a numbered name is free.
    return free ?? `${name}${String(count)}`;
  }

  private specifier(file: string): string {
    const folder = dirname(resolve(this.out, this.path));
    const path = relative(folder, resolve(this.out, file)).replaceAll(sep, "/");
    return (path.startsWith("../") ? path : `./${path}`).replace(/\.([cm]?)ts$/, ".$1js");
  }
}
