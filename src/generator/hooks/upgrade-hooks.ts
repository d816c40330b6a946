import { resolve } from "node:path";
import { Node, Project, ts } from "ts-morph";
import { findHooks, HOOK_FILES } from "./find-hooks.js";

/**
 * The test looks for `resources.NAME.upgrades[VERSION]` in the hooks of `dir`. It reads their source,
 * since hooks for a schema that is not generated yet may not run.
 * @param onFile Called for each file that could change the answer.
 */
export function upgradeHooksIn(
  dir: string,
  onFile?: (file: string) => void,
): (resource: string, version: number) => boolean {
  for (const file of HOOK_FILES) onFile?.(resolve(dir, file));
  const entry = findHooks(dir);
  if (entry === undefined) return () => false;
  const project = new Project({
    skipLoadingLibFiles: true,
    compilerOptions: {
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      types: [],
    },
  });
  const exported = project.addSourceFileAtPath(entry).getDefaultExportSymbol();
  const root = (exported?.getAliasedSymbol() ?? exported)?.getValueDeclaration();

  const has = (node: Node | undefined, path: readonly string[], above: Node[] = []): boolean => {
    if (!node || above.includes(node)) return false;
    onFile?.(node.getSourceFile().getFilePath());
    const [key, ...rest] = path;
    if (key === undefined) return true;
    const trail = [...above, node];
    if (!Node.isObjectLiteralExpression(node)) {
      return sourcesOf(node).some((source) => has(source, path, trail));
    }
    return node.forEachChildAsArray().some((property) => {
      if (Node.isSpreadAssignment(property)) return has(property.getExpression(), path, trail);
      return property.getSymbol()?.getName() === key && has(property, rest, trail);
    });
  };
  return (resource, version) => has(root, ["resources", resource, "upgrades", String(version)]);
}

/** A node gets its value from its sources. A call such as `withHooks` passes on what it is given. */
function sourcesOf(node: Node): (Node | undefined)[] {
  if (Node.isCallExpression(node)) return node.getArguments();
  if (Node.isVariableDeclaration(node) || Node.isPropertyAssignment(node)) {
    return [node.getInitializer()];
  }
  const isShorthand = Node.isShorthandPropertyAssignment(node);
  if (isShorthand || Node.isIdentifier(node) || Node.isPropertyAccessExpression(node)) {
    const symbol = isShorthand ? node.getValueSymbol() : node.getSymbol();
    return [(symbol?.getAliasedSymbol() ?? symbol)?.getValueDeclaration()];
  }
  const isWrapper =
    Node.isExportAssignment(node) ||
    Node.isParenthesizedExpression(node) ||
    Node.isAsExpression(node) ||
    Node.isSatisfiesExpression(node);
  return isWrapper ? [node.getExpression()] : [];
}
