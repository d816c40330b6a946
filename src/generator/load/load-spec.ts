import { type Diagnostic, DiagnosticError } from "../diagnostics/diagnostic.js";
import {
  externalRef,
  notASpec,
  unloadedMapping,
  unloadedRef,
  unsupportedSpecVersion,
} from "../diagnostics/load-codes.js";
import { Bundler, type Unresolved } from "./bundle.js";
import type { LoadedSpec, LoadOptions } from "./loaded-spec.js";
import { applyOverlay } from "./overlay.js";
import {
  formatRef,
  isObject,
  type JsonObject,
  own,
  parsePointer,
  percentDecoded,
} from "./pointer.js";
import { ReferencedFiles } from "./referenced-files.js";
import { asText, unusedLongIntegers, upgradeSchema } from "./schema-dialect.js";
import { child, createCopier, descend, locationOf, put, type Site, textOf, topOf } from "./site.js";
import { readSourceFile } from "./source-file.js";
import { convertSwagger2 } from "./swagger2.js";
import { redirect, walkDocument } from "./walk.js";

/** Reads a spec and its overlays. Throws a `DiagnosticError` if there is nothing to go on with. */
export async function loadSpec(options: LoadOptions): Promise<LoadedSpec> {
  const spec = readSourceFile(options.spec);
  const top = topOf(spec);
  const version = checkedVersion(top);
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
  const unmatched = overlays.flatMap((overlay) => applyOverlay(top, overlay, copy));
  if (overlays.length > 0) unresolved = await bundler.run();
  const dangling = leaveDangling(unresolved);

  put(top, "openapi", version, "3.1.0");
  const unused = version.key === "swagger" ? convertSwagger2(top) : [];
  asText(descend(top, ["info", "version"]));
  walkDocument(top, (site, kind) => {
    if (kind !== "schema") return;
    upgradeSchema(site);
    unused.push(...unusedLongIntegers(site));
  });

  const sources = [...files.sources, ...overlays];
  return {
    document: top.value as JsonObject,
    locate: (pointer) => locationOf(nearest(top, pointer)),
    files: [...new Set(sources.map(({ file }) => file))],
    diagnostics: [
      ...sources.flatMap((each) => each.diagnostics),
      ...dangling,
      ...unmatched,
      ...unused,
    ],
  };
}

function checkedVersion(top: Site): Site & { key: string } {
  const key = ["openapi", "swagger", "swaggerVersion"].find((k) => own(top.value, k) !== undefined);
  if (key === undefined) {
    const location = { file: locationOf(top).file };
    throw new DiagnosticError([notASpec({ reason: whatItIs(top.value) }, { location })]);
  }
  const site = { value: own(top.value, key), parent: top, key };
  const text = textOf(site);
  if ((key === "openapi" ? /^3(?:$|\.[0-2](?:$|\.))/ : /^2(?:$|\.0)/).test(text)) return site;
  const declared = `${key}: ${text}`;
  throw new DiagnosticError([unsupportedSpecVersion({ declared }, { location: locationOf(site) })]);
}

function whatItIs(data: unknown): string {
  if (data === undefined) return "the file is empty";
  if (!isObject(data)) return `it holds ${Array.isArray(data) ? "a list" : "plain text"}`;
  if (data.overlay !== undefined) return "it is an overlay, which goes after --overlay";
  return "it has no `openapi` or `swagger` key";
}

/** Makes each reference a local pointer to nothing, so that it cannot find something by chance. */
function leaveDangling(unresolved: readonly Unresolved[]): Diagnostic[] {
  return unresolved.map((each) => {
    redirect(each, formatRef(["unresolved", each.text]));
    return explain(each);
  });
}

function explain({ holder, key, text: ref, cause }: Unresolved): Diagnostic {
  const place = { location: locationOf(child(holder, key)) };
  if (key !== "$ref") return unloadedMapping({ ref }, place);
  if (cause.kind === "needs-flag") return externalRef({ ref, leadsTo: cause.leadsTo }, place);
  return unloadedRef({ ref, reason: cause.reason }, place);
}

/** Takes a plain pointer, or one that is percent-encoded as in a `$ref`. */
function nearest(top: Site, pointer: string): Site {
  let site = top;
  for (const key of parsePointer(pointer)) {
    const next = child(site, own(site.value, key) === undefined ? percentDecoded(key) : key);
    if (next.value === undefined) break;
    site = next;
  }
  return site;
}
