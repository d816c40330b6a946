/** A target has parameters, in which a quoted string may hold `,` and `<` (RFC 8288). */
const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"<])*)/g;
const PARAMETER = /;\s*([^\s=;]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g;

/** The targets of a `Link` header are keyed by relation type in lower case. */
export function parseLinks(header: string | readonly string[] | undefined): Map<string, string> {
  const links = new Map<string, string>();
  for (const [, target = "", parameters = ""] of [header ?? []].flat().join().matchAll(LINK)) {
    const rel = [...parameters.matchAll(PARAMETER)].find(([, name]) => /^rel$/i.test(name ?? ""));
    for (const type of (rel?.[2] ?? rel?.[3] ?? "").toLowerCase().split(/\s+/)) {
      if (!links.has(type)) links.set(type, target);
    }
  }
  return links;
}
