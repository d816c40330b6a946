import type { Diagnostic } from "../diagnostics/diagnostic.js";
import {
  externalRef,
  notASpec,
  unloadedMapping,
  unloadedRef,
  unsupportedSpecVersion,
} from "../diagnostics/load-codes.js";
import { Bundler, type UnresolvedRef } from "./bundle.js";
import type { LoadedSpec, LoadOptions } from "./loaded-spec.js";
import { applyOverlay } from "./overlay.js";
import { formatRef, isObject, type RawObject, parsePointer, percentDecoded } from "./pointer.js";
import { ReferencedFiles } from "./referenced-files.js";
import { asText, unusedLongIntegers, upgradeSchema } from "./schema-dialect.js";
import { createCopier, SpecNode } from "./spec-node.js";
import { readSourceFile } from "./source-file.js";
import { convertSwagger2 } from "./swagger2.js";
import { redirect, walkDocument } from "./walk.js";

/** A spec or an overlay that cannot be used at all throws a `DiagnosticError`. */
export async function loadSpec(options: LoadOptions): Promise<LoadedSpec> {
  const spec = readSourceFile(options.spec);
  const root = SpecNode.rootOf(spec);
  const version = checkedVersion(root);
  const overlays = (options.overlays ?? []).map((path) => readSourceFile(path));
  const files = new ReferencedFiles(
    spec,
    options.allowExternalRefs ?? false,
    options.onReferencedFile,
  );
  const copy = createCopier();
  const bundler = new Bundler(spec, overlays, files, copy);

  // Bundling comes first so that overlays reach every file, and last since they may change a $ref.
  let unresolved = await bundler.run();
  const unmatched = overlays.flatMap((overlay) => applyOverlay(root, overlay, copy));
  if (overlays.length > 0) unresolved = await bundler.run();
  const dangling = leaveDangling(unresolved);

  root.put("openapi", version, "3.1.0");
  const unused = version.key === "swagger" ? convertSwagger2(root) : [];
  asText(root.descend(["info", "version"]));
  walkDocument(root, (node, kind) => {
    if (kind !== "schema") return;
    upgradeSchema(node);
    unused.push(...unusedLongIntegers(node));
  });

  const sources = [...files.sources, ...overlays];
  return {
    document: root.value as RawObject,
    locate: (pointer) => nearest(root, pointer).location(),
    files: [...new Set(sources.map(({ file }) => file))],
    diagnostics: [
      ...sources.flatMap((each) => each.diagnostics),
      ...dangling,
      ...unmatched,
      ...unused,
    ],
  };
}

function checkedVersion(root: SpecNode): SpecNode {
  const key = ["openapi", "swagger", "swaggerVersion"].find((k) => root.get(k) !== undefined);
  if (key === undefined) {
    const location = { file: root.location().file };
    throw notASpec.asError({ reason: whatItIs(root.value) }, { location });
  }
  const node = root.child(key);
  const text = node.text();
  if ((key === "openapi" ? /^3(?:$|\.[0-2](?:$|\.))/ : /^2(?:$|\.0)/).test(text)) return node;
  const declared = `${key}: ${text}`;
  throw unsupportedSpecVersion.asError({ declared }, { location: node.location() });
}

function whatItIs(data: unknown): string {
  if (data === undefined) return "the file is empty";
  if (!isObject(data)) return `it holds ${Array.isArray(data) ? "a list" : "plain text"}`;
  if (data.overlay !== undefined) return "it is an overlay, which goes after --overlay";
  return "it has no `openapi` or `swagger` key";
}

/** Each reference becomes a local pointer to nothing, so that it cannot find something by chance. */
function leaveDangling(unresolved: readonly UnresolvedRef[]): Diagnostic[] {
  return unresolved.map((each) => {
    redirect(each, formatRef(["unresolved", each.text]));
    return explain(each);
  });
}

function explain({ holder, key, text: ref, cause }: UnresolvedRef): Diagnostic {
  const place = { location: holder.child(key).location() };
  if (key !== "$ref") return unloadedMapping({ ref }, place);
  if (cause.kind === "needs-flag") return externalRef({ ref, leadsTo: cause.leadsTo }, place);
  return unloadedRef({ ref, reason: cause.reason }, place);
}

/** The pointer may be plain, or percent-encoded as in a `$ref`. */
function nearest(root: SpecNode, pointer: string): SpecNode {
  let node = root;
  for (const key of parsePointer(pointer)) {
    const next = node.child(node.get(key) === undefined ? percentDecoded(key) : key);
    if (next.value === undefined) break;
    node = next;
  }
  return node;
}
