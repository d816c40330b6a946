import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

export function sha256(content: Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

/** As `sha256sum` prints it, in the order of the names. */
export function checksumList(files: readonly string[]): string {
  return files
    .toSorted((left, right) => (basename(left) < basename(right) ? -1 : 1))
    .map((file) => `${sha256(readFileSync(file))}  ${basename(file)}\n`)
    .join("");
}
