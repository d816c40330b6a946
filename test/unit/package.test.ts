import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { BUN_VERSION, bunPlatform } from "../../src/release/package/bun.js";
import { thirdPartyNotices } from "../../src/release/package/notices.js";
import { TARGETS, THIS_MACHINE } from "../../src/release/package/targets.js";
import { unpackExecutable } from "../../src/release/package/unpack.js";
import { cli } from "../support/cli.js";
import { readFiles, writeFiles } from "../support/files.js";
import { gpgProgram, newKeyring } from "../support/gpg.js";
import { inRepository, scratchDir } from "../support/paths.js";
import { run } from "../support/programs.js";

const RELEASE = "dist/terraform-provider-acme_1.2.0";
const [ZIP, SUMS] = [`${RELEASE}_${THIS_MACHINE}.zip`, `${RELEASE}_SHA256SUMS`];

const pack = (flags = "") => cli(`package --provider-version v1.2.0 ${flags}`.trim());
const written = () => (existsSync("dist") ? readdirSync("dist") : []);

beforeEach(() => {
  const dir = writeFiles(join(scratchDir("package"), "my répo"), {
    "openapi-to-provider.yaml": "out: gen\npackage: { out: dist }",
    "gen/main.ts": 'import { word } from "@acme/words"; console.log(word);',
    "gen/openapi-to-provider.manifest.json": '{ "name": "acme", "files": {} }',
    "node_modules/@acme/words/package.json": '{ "name": "@acme/words", "version": "2.0.0" }',
    "node_modules/@acme/words/index.js": 'exports.word = "the provider";',
    "node_modules/@acme/words/LICENSE.md": "The licence of words",
  });
  process.chdir(dir);
});
afterEach(() => {
  process.chdir(inRepository());
  vi.unstubAllEnvs();
});

it("writes a release with its licences, and lists another machine's zip", async () => {
  const earlier = `${RELEASE}_windows_arm64.zip`;
  writeFiles(".", { [earlier]: "zip", [`${SUMS}.sig`]: "old" });
  const { status, stderr } = await pack();
  expect([status, stderr]).toEqual([0, expect.stringContaining("earlier-zip-listed")]);
  expect(stderr).not.toContain("warning");
  expect((await run("sha256sum", ["-c", `../${SUMS}`], { cwd: "dist" })).match(/OK/g)).length(3);
  expect(readFileSync(SUMS, "utf8")).toContain(`${hash("sha256", "zip")}  ${earlier.slice(5)}`);
  expect(existsSync(`${SUMS}.sig`)).toBe(false);
  const manifest = JSON.parse(readFileSync(`${RELEASE}_manifest.json`, "utf8"));
  expect(manifest).toEqual({ version: 1, metadata: { protocol_versions: ["6.0"] } });

  const zip = new AdmZip(ZIP);
  expect(zip.getEntry("terraform-provider-acme_v1.2.0").header.fileAttr).toBe(0o755);
  expect(await run(unpackExecutable(ZIP, "acme", scratchDir("bin")), [])).toBe("the provider\n");
  expect(zip.readAsText("provider.cjs")).toContain("the provider");
  const notices = zip.readAsText("THIRD_PARTY_NOTICES.txt");
  expect(notices).toMatch(/@acme\/words 2.0.0\n=+\n\nThe licence of words/);
  expect(notices).toContain(readFileSync(inRepository("LICENSE"), "utf8"));
  expect(notices).toContain("GNU LESSER GENERAL PUBLIC LICENSE");

  expect(() => unpackExecutable(ZIP, "other", ".")).toThrow("does not hold");
  expect(() => unpackExecutable(earlier, "acme", ".")).toThrow("not for this machine");
  expect(() => unpackExecutable(`no_${THIS_MACHINE}.zip`, "acme", ".")).toThrow("is missing");
});

it("warns of a package whose licence is neither in a file nor a standard one", () => {
  const files = ["MIT", "Custom"].map((license) => {
    const manifest = JSON.stringify({ name: license, version: "1", license, author: "Acme" });
    writeFiles(".", { [`node_modules/${license}/package.json`]: manifest });
    return join(process.cwd(), "node_modules", license, "index.js");
  });
  const { text, diagnostics } = thirdPartyNotices(files);
  expect(text).toMatch(/MIT 1 \(MIT\)\n=+\n\nCopyright \(c\) Acme/);
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining("package Custom,") }]);
});

it("pins one version of Bun, for every target and in the notices", () => {
  const { optionalDependencies } = JSON.parse(readFileSync(inRepository("package.json"), "utf8"));
  const platforms = TARGETS.flatMap((target) => [bunPlatform(target), bunPlatform(target, true)]);
  const pins = platforms.map((platform) => [`@oven/bun-${platform}`, BUN_VERSION]);
  expect(optionalDependencies).toEqual(Object.fromEntries(pins));
  expect(thirdPartyNotices([]).text).toContain(`/bun-v${BUN_VERSION}\n`);
});

it("says which Bun it could not fetch, and writes nothing", async () => {
  vi.stubEnv("PATH", scratchDir("nothing"));
  const { status, stderr } = await pack("--target windows_arm64");
  expect(stderr).toContain(`Could not fetch @oven/bun-windows-aarch64@${BUN_VERSION}`);
  expect([status, written()]).toEqual([1, []]);
});

it("lets a hook start a program, and warns that the crash reporter stays", async () => {
  const main =
    'import { execSync } from "node:child_process"; console.log(`${execSync("echo a")}`);';
  writeFiles(".", { "gen/main.ts": main });
  expect((await pack()).stderr).toContain("crash-reporter-kept");
  expect(await run(unpackExecutable(ZIP, "acme", scratchDir("bin")), [])).toBe("a\n\n");
});

it("refuses an unknown target", async () => {
  const { status, stderr } = await pack("--target linux-x64");
  expect([status, stderr]).toEqual([2, expect.stringContaining("linux_amd64")]);
});

it.each(["1.2", "01.2.0", "1.2.0/..", "latest"])("refuses the version %s", async (version) => {
  expect(await cli(`package --provider-version ${version}`)).toMatchObject({ status: 2 });
});

describe.runIf(gpgProgram)("signing", () => {
  const SIGN = "--gpg-key me@example.test";
  async function useKey(passphrase: string, algorithm?: string) {
    const keyring = await newKeyring("me@example.test", passphrase, algorithm);
    onTestFinished(keyring.remove);
    writeFiles(keyring.home, { "gpg.conf": "armor\n" });
    vi.stubEnv("GNUPGHOME", keyring.home);
  }

  it("is binary, and a wrong passphrase changes nothing", async () => {
    await useKey("open sésame");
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

  it("refuses a kind of key that the registry refuses", async () => {
    await useKey("", "ed25519");
    const { status, stderr } = await pack(SIGN);
    expect([status, stderr, written()]).toEqual([1, expect.stringContaining("rsa4096"), []]);
  });
});
