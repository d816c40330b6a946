import { createRequire } from "node:module";
import type {
  InterfaceDeclarationStructure,
  OptionalKind,
  Project,
  StatementStructures,
} from "ts-morph";
import { type EmittedFile, GENERATED_NOTICE } from "./emitted-file.js";
import { FORMATTER, formatTypeScript, startFormatter } from "./format.js";

/** A TypeScript module as plain data, so that it can be hashed without loading ts-morph. */
export interface ModuleOutline {
  readonly imports: readonly ModuleImport[];
  readonly interfaces: readonly OptionalKind<InterfaceDeclarationStructure>[];
  readonly constants: readonly { readonly name: string; readonly initializer: string }[];
  readonly defaultExport: { readonly comment: string; readonly expression: string };
}

export interface ModuleImport {
  readonly moduleSpecifier: string;
  defaultImport?: string;
  readonly namedImports: { name: string; alias?: string; isTypeOnly?: boolean }[];
}

type TsMorph = typeof import("ts-morph");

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
      // The file gets one structure, since every further call would parse all of it again.
      const file = project.createSourceFile("module.ts", {
        statements: statements(outline, morph),
      });
      const source = file.getFullText();
      file.forget();
      return formatTypeScript(`// ${GENERATED_NOTICE}\n\n${source}`);
    },
  };
}

function statements(
  { imports, interfaces, constants, defaultExport }: ModuleOutline,
  { StructureKind, VariableDeclarationKind }: TsMorph,
): StatementStructures[] {
  return [
    ...imports.map((one) => ({ ...one, kind: StructureKind.ImportDeclaration }) as const),
    ...interfaces.map(
      (one) => ({ ...one, kind: StructureKind.Interface, isExported: true }) as const,
    ),
    ...constants.map((one): StatementStructures => ({
      kind: StructureKind.VariableStatement,
      leadingTrivia: "\n\n",
      declarationKind: VariableDeclarationKind.Const,
      declarations: [one],
    })),
    {
      kind: StructureKind.ExportAssignment,
      leadingTrivia: `\n\n${defaultExport.comment}`,
      isExportEquals: false,
      expression: defaultExport.expression,
    },
  ];
}
