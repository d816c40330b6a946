import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

/** The list is in the format of `sha256sum`, sorted by name. */
export function checksumList(files: readonly string[]): string {
  return files
    .toSorted((left, right) => (basename(left) < basename(right) ? -1 : 1))
    .map((file) => `${hash("sha256", readFileSync(file))}  ${basename(file)}\n`)
    .join("");
}
