import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { FUSE, unpackNodeBuild } from "../../src/release/package/node-build.js";
import { signForMacOs, withoutWindowsSignature } from "../../src/release/package/signing.js";
import { nodeArchiveName, targetOf } from "../../src/release/package/targets.js";
import { cli } from "../support/cli.js";
import { readFiles, writeFiles } from "../support/files.js";
import { gpgProgram, newKeyring } from "../support/gpg.js";
import { nodeArchive, nodeMarks, OTHER, standInNode, startMirror } from "../support/node-builds.js";
import { inRepository, scratchDir } from "../support/paths.js";
import { run } from "../support/programs.js";

const RELEASE = "dist/terraform-provider-acme_1.2.0";
const [ZIP, SUMS] = [`${RELEASE}_${OTHER}.zip`, `${RELEASE}_SHA256SUMS`];
const ARCHIVE = nodeArchiveName(OTHER);

let served: Record<string, string | Buffer>;
let mirror: Awaited<ReturnType<typeof startMirror>>;
const pack = (flags: string) => cli(`package --provider-version v1.2.0 ${flags}`);
const written = () => (existsSync("dist") ? readdirSync("dist") : []);

beforeEach(async () => {
  const archive = readFileSync(nodeArchive());
  served = { [ARCHIVE]: archive, "SHASUMS256.txt": `${hash("sha256", archive)}  ${ARCHIVE}\n` };
  mirror = await startMirror(served);
  const dir = writeFiles(join(scratchDir("package"), "my répo"), {
    "openapi-to-provider.yaml": `out: gen\npackage: { out: dist, node-mirror: "${mirror.url}" }`,
    "gen/main.ts": 'console.log("the provider");',
    "gen/openapi-to-provider.manifest.json": '{ "name": "acme", "files": {} }',
    "node.tar.gz": archive,
  });
  process.chdir(dir);
});
afterEach(async () => {
  process.chdir(inRepository());
  vi.unstubAllEnvs();
  await mirror.stop();
});

it("gives the same release from a downloaded Node and from a file", async () => {
  expect(await pack(`--target ${OTHER}`)).toMatchObject({ status: 0, stderr: "" });
  const sums = readFileSync(SUMS, "utf8");
  expect((await run("sha256sum", ["-c", `../${SUMS}`], { cwd: "dist" })).match(/OK/g)).length(2);
  const manifest = JSON.parse(readFileSync(`${RELEASE}_manifest.json`, "utf8"));
  expect(manifest).toEqual({ version: 1, metadata: { protocol_versions: ["6.0"] } });

  const zip = new AdmZip(ZIP);
  const entry = zip.getEntry("terraform-provider-acme_v1.2.0");
  expect([targetOf(entry.getData()), entry.header.fileAttr]).toEqual([OTHER, 0o755]);
  expect(entry.getData().toString()).toContain(`${FUSE}:1`);
  expect(entry.getData().toString()).toContain("the provider");
  expect(zip.readAsText("THIRD_PARTY_NOTICES.txt")).toBe("Node's licence");

  delete served[ARCHIVE];
  expect(await pack("--node node.tar.gz")).toMatchObject({ status: 0 });
  expect([readFileSync(SUMS, "utf8"), written().length]).toEqual([sums, 3]);
});

it("lists another machine's zip, drops a stale signature, and misses a licence", async () => {
  const earlier = `${RELEASE}_darwin_arm64.zip`;
  writeFiles(".", { [earlier]: "zip", [`${SUMS}.sig`]: "old", node: standInNode() });
  expect((await pack("--node node")).stderr).toMatch(/earlier-zip-listed[^]*no-node-licence/);
  expect(readFileSync(SUMS, "utf8")).toContain(
    `${hash("sha256", Buffer.from("zip"))}  ${earlier.slice(5)}`,
  );
  expect(existsSync(`${SUMS}.sig`)).toBe(false);
});

it.each([
  ["a changed archive", () => (served[ARCHIVE] = "other"), "does not have the checksum"],
  ["a missing archive", () => delete served[ARCHIVE], "answered 404"],
  ["an unlisted archive", () => (served["SHASUMS256.txt"] = "<html>"), "does not list it"],
])("refuses %s on the mirror", async (_, spoil, message) => {
  spoil();
  const { status, stderr } = await pack(`--target ${OTHER}`);
  expect([status, stderr, written()]).toEqual([1, expect.stringContaining(message), []]);
});

it("does not show a mirror's password", async () => {
  const url = mirror.url.replace("//", "//me:hunter2@");
  const { stderr } = await pack(`--target ${OTHER} --node-mirror ${url}`);
  expect(stderr).toContain("no user name");
  expect(stderr).not.toContain("hunter2");
});

it.each([
  ["--node none", 1, "no such file"],
  ["--node gen/main.ts", 1, "it is no .tar.gz"],
  ["--node cut", 1, "cannot be read"],
  ["--node old", 1, `it is v18.0.0, not ${process.version}`],
  ["--node launcher", 1, "no place for"],
  ["--node node.tar.gz --node node.tar.gz", 1, "has a build already"],
  ["--node node.tar.gz --target windows_amd64", 1, "not among the targets"],
  ["--target linux-x64", 2, "linux_amd64"],
])("refuses %s", async (flags, status, message) => {
  writeFiles(".", {
    cut: readFileSync("node.tar.gz").subarray(0, 5000),
    old: standInNode(nodeMarks("v18.0.0")),
    launcher: standInNode(""),
  });
  expect(await pack(flags)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(written()).toEqual([]);
});

it.each(["1.2", "01.2.0", "1.2.0/..", "latest"])("refuses the version %s", async (version) => {
  expect(await cli(`package --provider-version ${version}`)).toMatchObject({ status: 2 });
});

const peHeader = (machine: string) => `4d5a${"00".repeat(58)}4000000050450000${machine}`;

it.each([
  ["darwin_amd64", "cffaedfe07000001"],
  ["darwin_arm64", "cffaedfe0c000001"],
  ["windows_amd64", peHeader("6486")],
  ["windows_arm64", peHeader("64aa")],
  [undefined, peHeader("4c01")],
  [undefined, "4d5a"],
])("reads %s from a header", (target, hex) => {
  expect(targetOf(Buffer.from(hex, "hex"))).toBe(target);
});

it("finds Node in an archive for Windows", () => {
  const zip = new AdmZip();
  const executable = Buffer.concat([
    Buffer.from(peHeader("6486"), "hex"),
    Buffer.from(nodeMarks()),
  ]);
  zip.addFile("node-v/node.exe", executable);
  expect(unpackNodeBuild(zip.toBuffer())).toEqual({ target: "windows_amd64", executable });
});

it("takes Node's signature off an executable for Windows", () => {
  const unsigned = Buffer.concat([Buffer.from(peHeader("6486"), "hex")], 400).fill(1, 240);
  const signed = Buffer.concat([unsigned, Buffer.from("signature")]);
  signed.writeUInt32LE(400, 232);
  signed.writeUInt32LE(9, 236);
  expect(withoutWindowsSignature(signed)).toEqual(unsigned);
  expect(withoutWindowsSignature(unsigned)).toEqual(unsigned);
});

it("refuses to leave an executable for macOS unsigned", () => {
  vi.stubEnv("PATH", scratchDir("nothing"));
  expect(() => signForMacOs("provider")).toThrow(/codesign did not start/);
});

describe.runIf(gpgProgram)("a key with a passphrase", () => {
  const SIGN = "--node node.tar.gz --gpg-key me@example.test";
  let keyring: Awaited<ReturnType<typeof newKeyring>>;
  beforeAll(async () => {
    keyring = await newKeyring("me@example.test", "open sésame");
    writeFiles(keyring.home, { "gpg.conf": "armor\n" });
  });
  afterAll(() => keyring.remove());

  it("signs in binary, and a wrong one changes nothing", async () => {
    vi.stubEnv("GNUPGHOME", keyring.home);
    vi.stubEnv("GPG_PASSPHRASE", "hunter2");
    writeFiles(".", { [SUMS]: "earlier" });
    const before = readFiles("dist");
    const { stderr } = await pack(SIGN);
    expect(stderr).toContain("Could not sign the checksums");
    expect(stderr).not.toContain("hunter2");
    expect(readFiles("dist")).toEqual(before);

    vi.stubEnv("GPG_PASSPHRASE", "open sésame");
    expect(await pack(SIGN)).toMatchObject({ status: 0 });
    await run("gpg", ["--verify", `${SUMS}.sig`, SUMS]);
    expect(readFileSync(`${SUMS}.sig`, "latin1")).not.toContain("BEGIN PGP");
  });
});
