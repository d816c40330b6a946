import type { Access, ServerVariable } from "../../../definition/access.js";
import { PLACEHOLDER } from "../../../definition/address.js";
import { trimmedText } from "../operations/spec-operation.js";
import { child, elements, rootRef, type SchemaRef } from "../schema/index.js";

interface Server {
  readonly ref: SchemaRef;
  readonly written: string;
  /** Each variable that has a default is filled in. */
  readonly url: string;
}

function scalarText({ node }: SchemaRef): string | undefined {
  return typeof node === "string" || typeof node === "number" ? String(node) : undefined;
}

function serversOf(document: unknown): Server[] {
  return elements(child(rootRef(document), "servers")).map((ref) => {
    const written = trimmedText(child(ref, "url").node) ?? "";
    const url = written.replace(
      PLACEHOLDER,
      (whole, name: string) => scalarText(child(ref, "variables", name, "default")) ?? whole,
    );
    return { ref, written, url };
  });
}

/** The URL must be absolute, and its host neither a variable nor an example. */
export function namesRealHost(url: string): boolean {
  if (!/^https?:\/\//i.test(url) || url.includes("{") || !URL.canParse(url)) return false;
  return !new URL(url).hostname.split(".").includes("example");
}

/** A URL on one of the spec's servers becomes a path, so that it follows `endpoint` elsewhere. */
export function relativeToServers(document: unknown, url: string): string {
  const origin = /^https?:\/\/[^/]+(?=\/)/i.exec(url)?.[0];
  const isOwn = serversOf(document)
    .flatMap((server) => [server.url, server.written])
    .some((server) => `${server}/`.startsWith(`${origin ?? ""}/`));
  return origin !== undefined && isOwn ? url.slice(origin.length) : url;
}

/** `claim` gives a free attribute name for a variable. */
export function inferServer(
  document: unknown,
  claim: (variable: string) => string,
): Pick<Access, "endpoint" | "server"> {
  const servers = serversOf(document);
  const fixed = servers.find(
    ({ written, url }) => /^https?:\/\/[^/{}]+(\/|$)/i.test(written) && namesRealHost(url),
  );
  const chosen =
    fixed ?? servers.find(({ written, url }) => written.includes("{") && /^https?:/i.test(url));
  const names = new Set([...(chosen?.written.matchAll(PLACEHOLDER) ?? [])].map(([, name]) => name));
  const endpoint = fixed && { endpoint: fixed.url.replace(/\/+$/, "") };
  if (!chosen || names.size === 0) return { ...endpoint };

  const attributes = new Map([...names].map((name = "") => [name, claim(name)]));
  const variables = [...attributes].map(
    ([name, attribute]) => [attribute, variableOf(child(chosen.ref, "variables", name))] as const,
  );
  const url = chosen.written.replace(
    PLACEHOLDER,
    (_, name: string) => `{${attributes.get(name) ?? name}}`,
  );
  return { ...endpoint, server: { url, variables: Object.fromEntries(variables) } };
}

function variableOf(ref: SchemaRef): ServerVariable {
  const description = trimmedText(child(ref, "description").node);
  const value = scalarText(child(ref, "default"));
  const allowed = elements(child(ref, "enum")).flatMap((each) => scalarText(each) ?? []);
  const isExample = value?.split(/[./]/).includes("example");
  return {
    ...(description !== undefined && { description }),
    ...(value !== undefined && !isExample && { default: value }),
    ...(allowed.length > 0 && { enum: allowed }),
  };
}
