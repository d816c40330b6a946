import { textRule } from "./text-rule.js";

const NOT_A_URI = /[^\w.~:/?#[\]@!$&'()*+,;=%-]|%(?![\da-f]{2})/i;
const PARTS =
  /^([a-z][a-z\d+.-]*):\/\/([^/?#@]*@)?(\[[^/?#\]]*\]|[^/?#:@[]*)(?::(\d*))?(\/[^?#]*)?([?#].*)?$/i;
const DEFAULT_PORTS = new Map([
  ["http", "80"],
  ["https", "443"],
  ["ws", "80"],
  ["wss", "443"],
  ["ftp", "21"],
]);

/** The rule follows RFC 3986, 6.2.2 and 6.2.3. Node's `URL` repairs text, and so equates too much. */
export const url = textRule("url", (text) => {
  const match = NOT_A_URI.test(text) ? null : PARTS.exec(text);
  if (!match) return undefined;
  const [, written = "", user = "", host = "", port = "", path = "", rest = ""] = match;
  const scheme = written.toLowerCase();
  const defaultPort = DEFAULT_PORTS.get(scheme);
  return [
    `${scheme}://`,
    respellEscapes(user),
    respellEscapes(respellEscapes(host).toLowerCase()),
    port === "" || port === defaultPort ? "" : `:${port}`,
    path === "" && defaultPort ? "/" : removeDotSegments(respellEscapes(path)),
    respellEscapes(rest),
  ].join("");
});

function respellEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}

function removeDotSegments(path: string): string {
  const segments = path.split("/").slice(1);
  const kept: string[] = [];
  for (const [index, segment] of segments.entries()) {
    if (segment === "..") kept.pop();
    if (segment !== "." && segment !== "..") kept.push(segment);
    else if (index === segments.length - 1) kept.push("");
  }
  return kept.map((segment) => `/${segment}`).join("");
}
