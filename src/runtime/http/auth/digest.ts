import { createHash, randomBytes } from "node:crypto";
import type { BasicCredentials } from "../connection.js";
import type { WireRequest } from "../exchange.js";

// Digest authentication follows RFC 7616.

/** A challenge's parameters are keyed by lower-case name. */
export type Challenge = ReadonlyMap<string, string>;

const HASHES = new Map([
  ["MD5", "md5"],
  ["SHA-256", "sha256"],
  ["SHA-512-256", "sha512-256"],
]);
/** A part is a scheme's name, or a parameter with a quoted or a bare value. */
const PART = /([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

function hashOf(challenge: Challenge): string | undefined {
  return HASHES.get((challenge.get("algorithm") ?? "MD5").toUpperCase().replace(/-SESS$/, ""));
}

/** A server lists its challenges by preference, so the first that can be answered is taken. */
export function digestChallenge(header: string): Challenge | undefined {
  const challenges: Map<string, string>[] = [];
  let current: Map<string, string> | undefined;
  for (const [, name = "", quoted, bare] of header.matchAll(PART)) {
    const value = quoted?.replace(/\\(.)/g, "$1") ?? bare;
    if (value !== undefined) current?.set(name.toLowerCase(), value);
    else current = name.toLowerCase() === "digest" ? new Map() : undefined;
    if (current?.size === 0) challenges.push(current);
  }
  return challenges.find((challenge) => challenge.has("nonce") && hashOf(challenge));
}

/** The answer is the `Authorization` header for the `count`th use of a challenge's nonce. */
export function digestAnswer(
  challenge: Challenge,
  user: BasicCredentials,
  { method, url, body = "" }: WireRequest,
  count: number,
  cnonce = randomBytes(16).toString("hex"),
): string {
  const digest = (data: string | Uint8Array): string =>
    createHash(hashOf(challenge) ?? "md5")
      .update(data)
      .digest("hex");
  // Node gives a header's bytes as Latin-1, and the user's own text is hashed as UTF-8.
  const hash = (...parts: string[]): string => digest(Buffer.from(parts.join(":"), "latin1"));
  const bytes = (text: string): string => Buffer.from(text).toString("latin1");
  const { realm = "", nonce = "", algorithm, opaque, ...rest } = Object.fromEntries(challenge);
  const offered = rest.qop?.toLowerCase().split(/[\s,]+/) ?? [];
  const qop = ["auth", "auth-int"].find((each) => offered.includes(each));
  const uri = url.pathname + url.search;
  const nc = count.toString(16).padStart(8, "0");

  const secret = hash(bytes(user.name), realm, bytes(user.password));
  const a1 = /-sess$/i.test(algorithm ?? "") ? hash(secret, nonce, cnonce) : secret;
  const a2 = qop === "auth-int" ? hash(method, uri, digest(body)) : hash(method, uri);
  const response = qop ? hash(a1, nonce, nc, cnonce, qop, a2) : hash(a1, nonce, a2);

  const isHashed = rest.userhash?.toLowerCase() === "true";
  const fields = [
    nameField(isHashed ? hash(bytes(user.name), realm) : user.name),
    ...Object.entries({ realm, uri, nonce, response }).map(([name, text]) => field(name, text)),
    ...(algorithm === undefined ? [] : [`algorithm=${algorithm}`]),
    ...(qop ? [`qop=${qop}`, `nc=${nc}`, field("cnonce", cnonce)] : []),
    ...(opaque === undefined ? [] : [field("opaque", opaque)]),
    ...(isHashed ? ["userhash=true"] : []),
  ];
  return `Digest ${fields.join(", ")}`;
}

function field(name: string, text: string): string {
  return `${name}="${text.replace(/["\\]/g, "\\$&")}"`;
}

function nameField(name: string): string {
  if (/^[ -~]*$/.test(name)) return field("username", name);
  const escape = (letter: string): string => `%${letter.charCodeAt(0).toString(16)}`;
  return `username*=UTF-8''${encodeURIComponent(name).replace(/['()*]/g, escape)}`;
}
