const CUE =
  /\b(?:one of|any of|e\.g\.|such as|either|can be|(?:valid|possible|allowed|supported) values)/i;
const QUOTED = /(?<!\w)[`"“'‘]([^\s`"”'’]{1,60})[`"”'’]/g;
const LISTED = /\b(?:one|any) of\W{1,3}((?:[\w.-]+(?:,? or |, ?| ?\| ?| ))*[\w-]+)/i;
/** The rest of a long description is about something else. */
const REACH = 300;

export function quotedIn(text: string): string[] {
  return [...text.slice(0, REACH).matchAll(QUOTED)].map(([, word = ""]) => word);
}

/** A sentence offers values as in "one of `a` or `b`" or "must be one of: a, b". */
export function valuesOfferedIn(text: string): string[] {
  const start = text.search(CUE);
  if (start < 0) return [];
  const rest = text.slice(start, start + REACH);
  const quoted = quotedIn(rest);
  const parts = (LISTED.exec(rest.split(/\.\s/)[0] ?? "")?.[1] ?? "").split(/,? or |, ?| ?\| ?/);
  const isWordList = parts.length > 1 && parts.every((part) => !part.includes(" "));
  return [...new Set(isWordList ? parts : quoted)];
}

export function formatDescribedIn(text: string): string | undefined {
  if (/\b(have|with|including|ends? in) (a|the) (trailing|final) dot\b/i.test(text)) return "fqdn";
  return /^\s*(an?|the|list of)? ?IP(v4)? address/i.test(text) ? "ipv4" : undefined;
}
