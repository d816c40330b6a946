import { hash } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import AdmZip from "adm-zip";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { earlierZipListed } from "../../generator/diagnostics/release-codes.js";
import { type GpgOptions, signWithGpg } from "./signing.js";
import { executableEnding, type Target, TARGETS } from "./targets.js";

const REGISTRY_MANIFEST = { version: 1, metadata: { protocol_versions: ["6.0"] } };

/** A zip holds local time, so this gives the same bytes in every zone and on every day. */
const ZIP_TIME = new Date(2000, 0, 1);

/** A release gathers the files of one version in a staging folder until all are there. */
export class StagedRelease {
  private readonly staged: string[] = [];

  constructor(
    private readonly name: string,
    private readonly version: string,
    private readonly staging: string,
  ) {}

  addZip(target: Target, executable: Buffer, beside: Readonly<Record<string, string>>): void {
    const zip = new AdmZip();
    const add = (name: string, content: Buffer, mode: number): void => {
      zip.addFile(name, content, "", mode).header.time = ZIP_TIME;
    };
    const ending = executableEnding(target);
    add(`terraform-provider-${this.name}_v${this.version}${ending}`, executable, 0o755);
    for (const [name, text] of Object.entries(beside)) add(name, Buffer.from(text), 0o644);
    this.stage(`${target}.zip`, zip.toBuffer());
  }

  /** The manifest, the checksums and their signature are added, and everything moves into `out`. */
  finish(out: string, gpg: GpgOptions): { files: string[]; diagnostics: Diagnostic[] } {
    this.stage("manifest.json", `${JSON.stringify(REGISTRY_MANIFEST, null, 2)}\n`);
    const earlier = TARGETS.map((target) => this.fileName(`${target}.zip`)).filter(
      (file) => !this.staged.includes(file) && existsSync(resolve(out, file)),
    );
    const listed = [
      ...this.staged.map((file) => join(this.staging, file)),
      ...earlier.map((file) => resolve(out, file)),
    ];
    const checksums = this.stage("SHA256SUMS", checksumList(listed));

    const signature = this.fileName("SHA256SUMS.sig");
    if (gpg.gpgKey === undefined) {
      rmSync(resolve(out, signature), { force: true }); // It signed other checksums.
    } else {
      signWithGpg(checksums, gpg.gpgKey, gpg.gpgPassphrase);
      this.staged.push(signature);
    }
    for (const file of this.staged) renameSync(join(this.staging, file), resolve(out, file));
    return {
      files: this.staged.map((file) => resolve(out, file)),
      diagnostics: earlier.map((file) => earlierZipListed({ file })),
    };
  }

  private stage(ending: string, content: Buffer | string): string {
    const path = join(this.staging, this.fileName(ending));
    writeFileSync(path, content);
    this.staged.push(this.fileName(ending));
    return path;
  }

  private fileName(ending: string): string {
    return `terraform-provider-${this.name}_${this.version}_${ending}`;
  }
}

/** The list is in the format of `sha256sum`, sorted by name. */
function checksumList(files: readonly string[]): string {
  return files
    .toSorted((left, right) => (basename(left) < basename(right) ? -1 : 1))
    .map((file) => `${hash("sha256", readFileSync(file))}  ${basename(file)}\n`)
    .join("");
}
