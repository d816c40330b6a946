import { hash } from "node:crypto";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { checksumDiffers, downloadFailed } from "../../generator/diagnostics/package-codes.js";
import { type NodeBuild, unpackNodeBuild } from "./node-build.js";
import { nodeArchiveName, type Target } from "./targets.js";

export const NODE_MIRROR = "https://nodejs.org/dist";

const CHECKSUMS = "SHASUMS256.txt";

/** The mirror is laid out like `NODE_MIRROR`. Its URL may hold a secret, so no message shows it. */
export async function downloadNodeBuild(target: Target, mirror: string): Promise<NodeBuild> {
  const archive = nodeArchiveName(target);
  const failed = (file: string, reason: string): DiagnosticError =>
    new DiagnosticError([downloadFailed({ file, reason, archive })]);
  const get = async (file: string): Promise<Buffer> => {
    try {
      return await download(`${mirror.replace(/\/+$/, "")}/${process.version}/${file}`);
    } catch (error) {
      const { message, cause } = error as Error;
      throw failed(file, cause instanceof Error && cause.message ? cause.message : message);
    }
  };

  const lines = (await get(CHECKSUMS)).toString().split(/\r?\n/);
  const expected = lines.find((line) => line.endsWith(` ${archive}`))?.slice(0, 64);
  if (expected === undefined) throw failed(archive, `${CHECKSUMS} does not list it`);
  const content = await get(archive);
  const actual = hash("sha256", content);
  if (actual !== expected) throw new DiagnosticError([checksumDiffers({ archive })]);
  const build = unpackNodeBuild(content);
  if (build.target !== target) throw failed(archive, `the mirror gave one for ${build.target}`);
  return build;
}

async function download(url: string): Promise<Buffer> {
  if (!/^https?:\/\/[^/@]+\//.test(url) || !URL.canParse(url)) {
    throw new Error("the mirror must be an http or https URL with no user name");
  }
  const reply = await fetch(url);
  const body = Buffer.from(await reply.arrayBuffer());
  if (!reply.ok) throw new Error(`the mirror answered ${reply.status}`);
  return body;
}
