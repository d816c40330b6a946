import { createRequire } from "node:module";
import type { Project, StatementStructures } from "ts-morph";
import { type EmittedFile, GENERATED_NOTICE } from "./emitted-file.js";
import { FORMATTER, formatModule, startFormatter } from "./format.js";

/** A TypeScript module as plain data, so that it can be hashed without loading ts-morph. */
export interface ModuleOutline {
  readonly imports: readonly { readonly from: string; readonly names: readonly ImportedName[] }[];
  readonly declarations: readonly Declaration[];
  readonly defaultExport: string;
}

export interface ImportedName {
  readonly name: string;
  readonly alias?: string;
  readonly isTypeOnly?: boolean;
}

/** Every string is source text, already escaped. */
export type Declaration =
  | { readonly kind: "constant"; readonly name: string; readonly value: string }
  | {
      readonly kind: "interface";
      readonly name: string;
      readonly doc: string;
      readonly members: readonly Member[];
    };

export interface Member {
  readonly name: string;
  readonly type: string;
  readonly hasQuestionToken: boolean;
}

type TsMorph = typeof import("ts-morph");

/** Stands for each expression, which ts-morph would scan and parse only to copy it. */
const EXPRESSION = "$";

const require = createRequire(import.meta.url);

let project: Project | undefined;

export function moduleFile(path: string, outline: ModuleOutline): EmittedFile {
  return {
    path,
    input: JSON.stringify([FORMATTER, GENERATED_NOTICE, outline]),
    render() {
      startFormatter();
      // Nothing is awaited, so Prettier has this file before the caller makes the next.
      const morph = require("ts-morph") as TsMorph;
      project ??= new morph.Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
      // One structure a file: every further call would parse the whole file again.
      const file = project.createSourceFile("module.ts", {
        statements: statements(outline, morph),
      });
      const source = withExpressions(file.getFullText(), outline);
      file.forget();
      return formatModule(`// ${GENERATED_NOTICE}\n\n${source}`);
    },
  };
}

function withExpressions(source: string, { declarations, defaultExport }: ModuleOutline): string {
  const constants = declarations.filter((each) => each.kind === "constant").values();
  return source.replace(/ \$;$/gm, () => ` ${constants.next().value?.value ?? defaultExport};`);
}

function statements(outline: ModuleOutline, morph: TsMorph): (StatementStructures | string)[] {
  const { StructureKind } = morph;
  return [
    // As text, since ts-morph would escape the module specifier a second time.
    ...outline.imports.map(({ from, names }) => `import ${importClause(names)} from ${from};`),
    ...outline.declarations.map((declaration) => declare(declaration, morph)),
    {
      kind: StructureKind.ExportAssignment,
      leadingTrivia: "\n\n",
      isExportEquals: false,
      expression: EXPRESSION,
    },
  ];
}

function importClause(names: readonly ImportedName[]): string {
  const [first, ...rest] = names;
  const braces = (some: readonly ImportedName[]): string => `{${some.map(imported).join()}}`;
  if (first?.name !== "default" || first.alias === undefined) return braces(names);
  return rest.length > 0 ? `${first.alias}, ${braces(rest)}` : first.alias;
}

function imported({ name, alias, isTypeOnly }: ImportedName): string {
  return `${isTypeOnly ? "type " : ""}${name}${alias ? ` as ${alias}` : ""}`;
}

function declare(declaration: Declaration, morph: TsMorph): StatementStructures {
  const { StructureKind, VariableDeclarationKind } = morph;
  if (declaration.kind === "constant") {
    return {
      kind: StructureKind.VariableStatement,
      leadingTrivia: "\n\n",
      declarationKind: VariableDeclarationKind.Const,
      declarations: [{ name: declaration.name, initializer: EXPRESSION }],
    };
  }
  return {
    kind: StructureKind.Interface,
    isExported: true,
    name: declaration.name,
    docs: [declaration.doc],
    properties: declaration.members.map((member) => ({ ...member, isReadonly: true })),
  };
}
