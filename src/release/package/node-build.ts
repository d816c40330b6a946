import { existsSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import AdmZip from "adm-zip";
import { list } from "tar";
import { DiagnosticError, type Place } from "../../generator/diagnostics/diagnostic.js";
import { unusableNode } from "../../generator/diagnostics/package-codes.js";
import { nodeArchiveName, type Target, targetOf } from "./targets.js";

/** Node looks for a payload once the `:0` after this text has become `:1`. */
export const FUSE = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2";

/** The licence is beside a bare executable, or where Node's archives and Linux packages put it. */
const LICENCE_PLACES = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"];

const WANTED_MEMBER = /^[^/]+\/(bin\/node|node\.exe|LICENSE)$/;

export interface NodeBuild {
  readonly target: Target;
  readonly executable: Buffer;
  readonly licence?: Buffer;
}

/** The Node of Debian, Homebrew or Alpine is not portable: it needs this machine's libraries. */
export function isOwnNodePortable(): boolean {
  const isLinked = Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith("node_shared") && String(value) === "true",
  );
  return !isLinked && process.release.sourceUrl?.startsWith("https://nodejs.org/") === true;
}

/** The file is an official archive, or the executable out of one. */
export function readNodeBuild(file: string): NodeBuild {
  const place = { location: { file: resolve(file) } };
  const content = orUnusable(place, () => readFileSync(file));
  if (!targetOf(content)) return unpackNodeBuild(content, place);
  const licence = LICENCE_PLACES.map((path) => resolve(file, "..", path)).find(existsSync);
  return checked(content, licence === undefined ? undefined : readFileSync(licence), place);
}

export function unpackNodeBuild(archive: Buffer, place: Place = {}): NodeBuild {
  const unpack = { "1f8b": tarMembers, "504b": zipMembers }[archive.toString("hex", 0, 2)];
  if (!unpack) throw unusable("it is no .tar.gz, no .zip and no executable of a target", place);
  const members = orUnusable(place, () => unpack(archive));
  const executable = members.get("node") ?? members.get("node.exe");
  if (!executable) throw unusable("it holds neither bin/node nor node.exe", place);
  return checked(executable, members.get("LICENSE"), place);
}

function checked(executable: Buffer, licence: Buffer | undefined, place: Place): NodeBuild {
  const target = targetOf(executable);
  if (!target) throw unusable("it is built for none of the targets", place);
  if (!executable.includes(`${FUSE}:0`)) {
    throw unusable("it has no place for a single executable's payload", place, target);
  }
  const at = executable.indexOf("node.js/v");
  const version = /v\d+\.\d+\.\d+/.exec(executable.toString("latin1", at, at + 30))?.[0];
  if (version !== process.version) {
    const problem = `it is ${version ?? "of an unknown version"}, not ${process.version}`;
    throw unusable(problem, place, target);
  }
  return { target, executable, licence };
}

function tarMembers(archive: Buffer): Map<string, Buffer> {
  const members = new Map<string, Buffer>();
  list({
    sync: true,
    strict: true,
    filter: (path) => WANTED_MEMBER.test(path),
    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      entry.on("data", (chunk) => chunks.push(chunk));
      entry.on("end", () => members.set(posix.basename(entry.path), Buffer.concat(chunks)));
    },
  }).end(archive);
  return members;
}

function zipMembers(archive: Buffer): Map<string, Buffer> {
  const entries = new AdmZip(archive).getEntries();
  const wanted = entries.filter(({ entryName }) => WANTED_MEMBER.test(entryName));
  return new Map(wanted.map((entry) => [entry.name, entry.getData()]));
}

function orUnusable<T>(place: Place, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw unusable(`it cannot be read (${(error as Error).message})`, place);
  }
}

function unusable(problem: string, place: Place, target: Target = "linux_arm64"): DiagnosticError {
  return new DiagnosticError([unusableNode({ problem, wanted: nodeArchiveName(target) }, place)]);
}
