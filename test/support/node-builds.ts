import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { create } from "tar";
import { FUSE } from "../../src/release/package/node-build.js";
import { writeFiles } from "./files.js";
import { scratchDir } from "./paths.js";

/** A Linux target that is not this machine, so that nothing tries to run its stand-in. */
export const OTHER = process.arch === "arm64" ? "linux_amd64" : "linux_arm64";

export const nodeMarks = (version = process.version) => `\0${FUSE}:0\0node.js/${version}\0`;

/** A small real ELF file that passes for Node on `OTHER`. It takes a payload, but cannot run it. */
export function standInNode(marks = nodeMarks()) {
  const executable = Buffer.concat([readFileSync("/bin/true"), Buffer.from(marks)]);
  executable.writeUInt16LE(OTHER === "linux_arm64" ? 0xb7 : 0x3e, 18);
  return executable;
}

/** Laid out like Node's own archives, which also hold npm's licence. */
export function nodeArchive(executable = standInNode()) {
  const cwd = writeFiles(scratchDir("node"), {
    "node-v/LICENSE": "Node's licence",
    "node-v/bin/node": executable,
    "node-v/lib/node_modules/npm/LICENSE": "npm's licence",
  });
  const file = join(cwd, "nöde build.tar.gz");
  create({ sync: true, gzip: true, cwd, file }, ["node-v"]);
  return file;
}

/** Serves `files` on loopback as a mirror of this Node version. */
export async function startMirror(files: Record<string, string | Buffer>) {
  const server = createServer(({ url }, reply) => {
    const file = files[url.replace(`/dist/${process.version}/`, "")];
    reply.writeHead(file === undefined ? 404 : 200).end(file);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/dist/`;
  return { url, stop: () => once(server.close(), "close") };
}
