import { textRule } from "./text-rule.js";

const ADDRESS = /^([\da-f.:]{2,45})(%[\w.-]+)?(?:\/(0|[1-9]\d{0,2}))?$/i;

/**
 * An address equals its own /32 or /128. Host bits count, and `010.0.0.1` is not read,
 * because programs disagree on whether it is octal.
 */
export const ip = textRule("ip", (text) => {
  const [, address = "", zone = "", prefix] = ADDRESS.exec(text) ?? [];
  const isV4 = /^[\d.]+$/.test(address);
  const bits = isV4 ? 32 : 128;
  const length = Number(prefix ?? bits);
  // `URL` throws on what is no address, and writes IPv6 in its shortest form.
  const { hostname } = new URL(isV4 ? `http://${address}` : `http://[${address}]`);
  if (length > bits || (isV4 && hostname !== address)) return undefined;
  const short = isV4 ? address : hostname.slice(1, -1);
  return short + zone + (length === bits ? "" : `/${String(length)}`);
});

// The pattern is inside a function because Unicode classes are slow to load, and few providers need them.
const isLabel = (text: string): boolean => /^[\p{L}\p{M}\p{N}_*/-]+$/u.test(text);

export const dnsName = textRule("dns-name", (text) => {
  const name = text.endsWith(".") ? text.slice(0, -1) : text;
  return name.split(".").every(isLabel) ? name.toLowerCase() : undefined;
});
