import type { Path } from "../../../definition/json.js";
import type { Paging } from "../../../definition/paging.js";
import type { ApiReply } from "../../http/types.js";
import { expectJson } from "../../http/reply.js";
import { ProviderError } from "../../base/errors.js";
import { showPath } from "../../values/display.js";
import type { Json } from "../../values/json.js";
import { isList, isObject, isScalar } from "../../values/value.js";
import { jsonAt } from "../../wire/json-path.js";

/** A page is one reply to a list operation, with what it says of the rest of the list. */
export interface Page {
  readonly reply: ApiReply;
  readonly elements: readonly Json[];
  readonly link: URL | undefined;
  readonly cursor: string | undefined;
  readonly total: number | undefined;
  /** The field at `Paging.more` holds this. */
  readonly more: boolean | undefined;
  /** The reply has a place for a link to the next page, and that is empty. */
  readonly endsLinks: boolean;
}

const URL_LIKE = /^(https?:\/\/|[^?]*\?.*=)/i;

/** A target has parameters, in which a quoted string may hold `,` and `<` (RFC 8288). */
const LINK = /<([^<>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"<])*)/g;
const PARAMETER = /;\s*([^\s=;]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))/g;

export function readPage(reply: ApiReply, envelope: Path, paging: Paging): Page {
  const body = reply.status === 204 ? null : expectJson(reply);
  const at = (path: Path | undefined): Json | undefined => path && jsonAt(body, path);
  const links = parseLinks(reply.headers.link);
  const [cursor, nextUrl] = [markerText(at(paging.nextCursor)), markerText(at(paging.nextUrl))];
  // A spec seldom says whether `next` is a cursor or a URL.
  const cursorIsUrl = cursor !== undefined && URL_LIKE.test(cursor);
  const bodyLink = nextUrl !== undefined && /[/?]/.test(nextUrl) ? nextUrl : undefined;
  const target = links.get("next") ?? bodyLink ?? (cursorIsUrl ? cursor : undefined);
  const total = markerText(at(paging.total)) ?? String(reply.headers["x-total-count"]);
  const more = at(paging.more);
  const page = {
    reply,
    link: target === undefined ? undefined : resolveLink(target, reply),
    cursor: cursorIsUrl ? undefined : cursor,
    total: /^\d+$/.test(total) ? Number(total) : undefined,
    more: typeof more === "boolean" ? more : undefined,
    endsLinks:
      target === undefined &&
      (["prev", "first", "last"].some((rel) => links.has(rel)) ||
        (nextUrl === undefined && at(paging.nextUrl) !== undefined)),
  };
  const content = jsonAt(body, envelope);
  if (isList(content)) return { ...page, elements: content };
  // Some servers leave an empty array out.
  const isBlank = isObject(body) && Object.keys(body).length === 0;
  const isOmitted = isBlank || page.total === 0 || page.cursor !== undefined;
  if (content === null || (content === undefined && isOmitted && !holdsList(body))) {
    return { ...page, elements: [] };
  }
  const where = envelope.length > 0 ? ` at ${showPath(envelope)}` : "";
  throw new ProviderError(
    "The API's reply has another shape than its spec",
    `The reply to ${reply.label} holds no list${where}. The provider's spec needs another envelope.`,
  );
}

export function markerText(json: Json | undefined): string | undefined {
  return isScalar(json) && json !== "" && json !== false ? String(json) : undefined;
}

function holdsList(body: Json): boolean {
  return isObject(body) && Object.values(body).some((field) => isList(field) && field.length > 0);
}

function resolveLink(target: string, { url, label }: ApiReply): URL {
  const link = URL.parse(target, url.href);
  if (link && /^https?:$/.test(link.protocol)) return link;
  throw new ProviderError(
    "The list is incomplete",
    `The reply to ${label} links to its next page with something that is no HTTP URL.`,
  );
}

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
