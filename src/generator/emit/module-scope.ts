import { dirname, relative, sep } from "node:path";
import { Code } from "./code.js";
import { RUNTIME_MODULE } from "./emitted-file.js";
import { commentText, identifier, memberName, stringLiteral } from "./escape.js";
import type { Declaration, ImportedName, Member, ModuleOutline } from "./module-file.js";

/** What to name a declaration after: as few of the last words as make the name unique. */
export type NameHint = readonly string[];

/** Where a resource's module is, without the ending. No name can leave the folder. */
export function modulePath(folder: string, name: string): string {
  const escape = (character: string): string => `+${character.charCodeAt(0).toString(16)}+`;
  return `${folder}/${name.replace(/[^a-z0-9_-]/g, escape)}`;
}

/** Collects the imports and declarations of one module. Equal declarations are made once. */
export class ModuleScope {
  private readonly runtimeNames = new Map<string, ImportedName>();
  private readonly fileImports = new Map<string, ImportedName[]>();
  private readonly interfaces: Declaration[] = [];
  private readonly constants: Declaration[] = [];
  private readonly namesByContent = new Map<string, string>();
  /** Each taken name, with the last number that was put after it. */
  private readonly taken = new Map<string, number>();

  /** @param file Where the module will be. */
  constructor(private readonly file: string) {}

  /** Imports a value of the runtime. */
  runtime(name: string): string {
    this.runtimeNames.set(name, { name });
    return name;
  }

  runtimeType(name: string): string {
    this.runtimeNames.set(name, { name, isTypeOnly: true });
    return name;
  }

  /** Imports an export of one of the author's own files. */
  authorExport(file: string, exportName: string, suffix: string): Code {
    const from = stringLiteral(this.specifier(file));
    // Half a surrogate pair is a syntax error in an export's name, even in quotes.
    const name = memberName(exportName.replace(/\p{Cs}/gu, "\ufffd"));
    const create = (): string => {
      const alias = this.claim([exportName], suffix, "value");
      this.addImport(file, { name, alias });
      return alias;
    };
    return new Code(this.once(`import ${name} ${from}`, create));
  }

  /** Imports what another generated module defines. */
  defaultImport(file: string, words: string, suffix: string): Code {
    const alias = this.claim([words], suffix, "value");
    this.addImport(file, { name: "default", alias });
    return new Code(alias);
  }

  /** Imports the `mainInterface` that another generated module has named after `words`. */
  mainInterfaceImport(file: string, words: string): string {
    const name = identifier(words, "Model", "type");
    const alias = this.claim([words], "Model", "type");
    this.addImport(file, { name, ...(alias !== name && { alias }), isTypeOnly: true });
    return alias;
  }

  constant(hint: NameHint, suffix: string, { text: value }: Code): Code {
    const create = (): string => {
      const name = this.claim(hint, suffix, "value");
      this.constants.push({ kind: "constant", name, value });
      return name;
    };
    return new Code(this.once(`const ${value}`, create));
  }

  /** Keeps a name for the module's main interface, which is made last but stands first. */
  mainInterface(words: string, doc: string): (members: readonly Member[]) => string {
    const name = this.claim([words], "Model", "type");
    return (members) => {
      this.interfaces.unshift({ kind: "interface", name, doc: commentText(doc), members });
      return name;
    };
  }

  interface(hint: NameHint, doc: string, members: readonly Member[]): string {
    return this.once(`interface ${JSON.stringify(members)}`, () => {
      const name = this.claim(hint, "Model", "type");
      this.interfaces.push({ kind: "interface", name, doc: commentText(doc), members });
      return name;
    });
  }

  outline(defaultExport: Code): ModuleOutline {
    const names = [...this.runtimeNames.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    return {
      imports: [
        { from: stringLiteral(RUNTIME_MODULE), names },
        ...[...this.fileImports].map(([from, names]) => ({ from, names })),
      ],
      declarations: [...this.interfaces, ...this.constants],
      defaultExport: defaultExport.text,
    };
  }

  private addImport(file: string, name: ImportedName): void {
    const from = stringLiteral(this.specifier(file));
    this.fileImports.set(from, [...(this.fileImports.get(from) ?? []), name]);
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
    const path = relative(dirname(this.file), file).replaceAll(sep, "/");
    return (path.startsWith("../") ? path : `./${path}`).replace(/\.([cm]?)ts$/, ".$1js");
  }
}
