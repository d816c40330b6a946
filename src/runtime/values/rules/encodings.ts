import { textRule } from "./text-rule.js";

/** Both alphabets are read, with or without padding and line ends. */
function respellBase64(text: string): string | undefined {
  const written = text.replace(/\s+/g, "").replaceAll("-", "+").replaceAll("_", "/");
  const padded = Buffer.from(written, "base64").toString("base64");
  // The decoder skips what it cannot read, so only text that it gives back is base64.
  return written === padded || written === padded.replace(/==?$/, "") ? padded : undefined;
}

export const base64 = textRule("base64", respellBase64);

/** Equal texts have the same blocks in order. Text between blocks is comment (RFC 7468). */
export const pem = textRule("pem", (text) => {
  // Each block is four pieces: what precedes it, BEGIN, the body and END.
  const pieces = text.split("-----");
  if (pieces.length === 1 || pieces.length % 4 !== 1) return undefined;
  let blocks = "";
  for (let start = 1; start < pieces.length; start += 4) {
    const [begin = "", body = "", end] = pieces.slice(start, start + 3);
    const label = /^BEGIN ([A-Z\d #.]+)$/.exec(begin)?.[1];
    const bytes = respellBase64(body);
    if (label === undefined || end !== `END ${label}` || bytes === undefined) return undefined;
    blocks += `-----${begin}-----\n${bytes.replace(/.{1,64}/g, "$&\n")}-----${end}-----\n`;
  }
  return blocks;
});

export const hexColor = textRule("hex-color", (text) => {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1]?.toLowerCase();
  return digits && digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits;
});
