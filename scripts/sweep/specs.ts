import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const MAX_BYTES = 3_000_000;

export interface VendorSpec {
  readonly vendor: string;
  readonly file: string;
}

/** This gives numbers from 0 to 1 that depend only on the seed. */
export function randomNumbers(seed: string): () => number {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

function filesAt(path: string): string[] {
  const stat = statSync(path);
  if (!stat.isDirectory())
    return /\.(json|ya?ml)$/.test(path) && stat.size <= MAX_BYTES ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** A vendor is a file or a folder at the top of `folder`. The seed picks one spec of each. */
export function oneSpecPerVendor(folder: string, vendors: RegExp, seed: string): VendorSpec[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith("_") && vendors.test(name))
    .sort()
    .flatMap((vendor) => {
      const [file] = shuffled(filesAt(join(folder, vendor)), randomNumbers(seed + vendor));
      return file === undefined ? [] : [{ vendor, file }];
    });
}
