import { createRequire } from "node:module";
import { dirname, resolve, sep } from "node:path";
import { Project, ts } from "ts-morph";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { hookDoesNotCompile } from "../../generator/diagnostics/output-codes.js";
import { RUNTIME_MODULE } from "../../generator/emit/emitted-file.js";
import { readManifest } from "../../generator/output/manifest.js";

const NODE_TYPES = createRequire(import.meta.url).resolve("@types/node/package.json");

/** The hooks, and the author's files that they import, must pass strict TypeScript. */
export function checkHooks(dir: string, hooks: string, runtime: string): Diagnostic[] {
  const project = new Project({
    compilerOptions: {
      strict: true,
      target: ts.ScriptTarget.ES2023,
      lib: ["lib.es2023.d.ts"],
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      allowImportingTsExtensions: true,
      noEmit: true,
      skipLibCheck: true,
      typeRoots: [resolve(NODE_TYPES, "../..")],
      types: ["node"],
      paths: { [RUNTIME_MODULE]: [runtime.replace(/\.js$/, ".d.ts")] },
    },
  });
  // This check stays in memory. Without it, a wrong default export would fail only at start-up.
  const file = project.addSourceFileAtPath(hooks);
  file.insertText(
    file.getEnd(),
    `\nimport __hooked from "./${file.getBaseName()}";\n__hooked satisfies import("${RUNTIME_MODULE}").ProviderDefinition;`,
  );
  const appendedAt = file.getFullText().lastIndexOf("\nimport __hooked");

  const program = project.getProgram().compilerObject;
  const generated = [...(readManifest(dir)?.files.keys() ?? [])].map((path) => resolve(dir, path));
  const isAuthors = (source: ts.SourceFile): boolean => {
    const path = resolve(source.fileName);
    const isOurs = path.startsWith(dirname(runtime) + sep) || generated.includes(path);
    return !isOurs && !source.isDeclarationFile && !program.isSourceFileFromExternalLibrary(source);
  };
  return program
    .getSourceFiles()
    .filter(isAuthors)
    .flatMap((source) => {
      const syntax = program.getSyntacticDiagnostics(source);
      const found =
        syntax.length > 0
          ? syntax
          : [
              ...program.getSemanticDiagnostics(source),
              ...strayAttributes(program, source, runtime),
            ];
      return found.map(({ start = 0, messageText }) => {
        const path = resolve(source.fileName);
        if (path === hooks && start > appendedAt && syntax.length === 0) {
          const reason = "Its default export must be withHooks(provider, { … }).";
          return hookDoesNotCompile({ reason }, { location: { file: path } });
        }
        const { line, character } = source.getLineAndCharacterOfPosition(start);
        const reason = ts.flattenDiagnosticMessageText(messageText, "\n");
        const location = { file: path, line: line + 1, column: character + 1 };
        return hookDoesNotCompile({ reason }, { location });
      });
    });
}

type CompilerMessage = Pick<ts.Diagnostic, "start" | "messageText">;

/** TypeScript lets a function return properties that its type lacks, such as a former attribute. */
function strayAttributes(
  program: ts.Program,
  source: ts.SourceFile,
  runtime: string,
): CompilerMessage[] {
  const checker = program.getTypeChecker();
  const isFields = (type: ts.Type): boolean =>
    type.getStringIndexType() === undefined &&
    (type.getSymbol()?.declarations ?? []).some(
      (node) =>
        ts.isMappedTypeNode(node) &&
        node.parent.kind === ts.SyntaxKind.ConditionalType &&
        resolve(node.getSourceFile().fileName).startsWith(resolve(runtime, "../hooks")),
    );
  const findings: CompilerMessage[] = [];
  const visit = (node: ts.Node): void => {
    node.forEachChild(visit);
    if (!ts.isObjectLiteralExpression(node)) return;
    const expected = checker.getContextualType(node);
    const fields = (expected?.isUnion() ? expected.types : [expected]).find(
      (t) => t && isFields(t),
    );
    for (const { name } of fields ? node.properties : []) {
      if (!name || ts.isComputedPropertyName(name) || fields?.getProperty(name.text)) continue;
      findings.push({
        start: name.getStart(),
        messageText: `There is no attribute '${name.text}'.`,
      });
    }
  };
  visit(source);
  return findings;
}
