import type { InterfaceDeclarationStructure, OptionalKind } from "ts-morph";
import { type EmittedFile, GENERATED_NOTICE } from "./emitted-file.js";
import { FORMATTER, formatTypeScript } from "./format.js";

/** An outline is plain data, so that it can be hashed without loading ts-morph. */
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

export function moduleFile(path: string, outline: ModuleOutline): EmittedFile {
  return {
    path,
    input: JSON.stringify([FORMATTER, GENERATED_NOTICE, outline]),
    render: () => formatTypeScript(`// ${GENERATED_NOTICE}\n\n`, outline),
  };
}
