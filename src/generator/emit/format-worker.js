// The thread's files are JavaScript, since it gets none of the loaders that run this project from
// its source.
import { createRequire } from "node:module";
import { formatSource } from "./format-source.js";

/** @type {typeof import("ts-morph")} An import would scan all of its text for exports first. */
const { printStructure, StructureKind, VariableDeclarationKind } = createRequire(import.meta.url)(
  "ts-morph",
);

/** @param {import("./format.js").FormatTask} task */
export default function formatTask({ text, outline, options }) {
  return formatSource(outline ? text + printModule(outline) : text, options);
}

/**
 * A ts-morph project would parse the text again, which takes longer than printing it.
 * @param {import("./format.js").ModuleOutline} outline
 */
function printModule({ imports, interfaces, constants, defaultExport }) {
  return printStructure({
    kind: StructureKind.SourceFile,
    statements: [
      ...imports.map((one) => ({ ...one, kind: StructureKind.ImportDeclaration })),
      ...interfaces.map((one) => ({ ...one, kind: StructureKind.Interface, isExported: true })),
      ...constants.map((one) => ({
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
    ],
  });
}
