import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { own } from "../../definition/records.js";

const [unzipped, unbrotlied] = [promisify(unzip), promisify(brotliDecompress)];
const DECODERS = { gzip: unzipped, "x-gzip": unzipped, deflate: unzipped, br: unbrotlied };

/**
 * The codings of `Content-Encoding` are undone in reverse (RFC 9110, 8.4). Other words are passed
 * over, because some servers name their character set there.
 */
export async function decodeContent(
  content: Buffer,
  codings: string,
  maxOutputLength: number,
): Promise<Buffer> {
  let decoded = content;
  for (const coding of codings.toLowerCase().split(",").reverse()) {
    decoded = (await own(DECODERS, coding.trim())?.(decoded, { maxOutputLength })) ?? decoded;
  }
  return decoded;
}
