import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { inRepository } from "../support/paths.js";

const read = (file: string) => readFileSync(inRepository(file), "utf8");
const filesIn = (folder: string, name: RegExp) =>
  readdirSync(inRepository(folder), { recursive: true, encoding: "utf8" })
    .filter((file) => name.test(file))
    .map((file) => `${folder}/${file}`);
const captures = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).join(" "));
const prose = (page: string) => read(page).replace(/^```[^]*?^```/gm, "");

const PAGES = filesIn("docs", /\.md$/);
const [CODES = "", MESSAGES = ""] = read("docs/diagnostics.md").split("\n## The provider's");

it("lists every diagnostic code once, with its level", async () => {
  const modules = await Promise.all(
    filesIn("src/generator/diagnostics", /-codes\.ts$/).map((file) => import(inRepository(file))),
  );
  const kinds = modules
    .flatMap((module) => Object.values<Record<string, string>>(module))
    .filter((one) => one.code);
  const defined = new Set(kinds.map(({ code, severity }) => `${code} ${severity}`));
  expect(captures(CODES, /^\| `(.+?)` +\| (\w+)/gm).sort()).toEqual([...defined].sort());
});

it("lists the provider's messages by their summaries", () => {
  const source = filesIn("src/runtime", /\.ts$/).map(read).join("");
  const summary =
    /(?:ProviderError\(|codedError\(\s*"[a-z-]+",|about\(\s*\w+,|summary = |\? (?="The server ignored)|removal" : |super\(|problem\(|warning\(|summary: |SUMMARY = )\s*"(.+?)"/g;
  const listed = captures(MESSAGES, /^\| (`.+?`) +\|/gm).flatMap((cell) =>
    captures(cell, /`(.+?)`/g),
  );
  const patterns = listed.map((text) => text.replace("…", ".+"));
  const isListed = (text: string) => patterns.some((one) => new RegExp(`^${one}$`).test(text));
  const written = captures(source.replaceAll('summary: ""', ""), summary);
  expect(written.filter((text) => !isListed(text))).toEqual([]);
  expect(patterns.filter((one) => !new RegExp(`["\`]${one}["\`]`).test(source))).toEqual([]);
});

it("names every command and flag", () => {
  const manual = PAGES.map(read).join("");
  const words = COMMANDS.flatMap((command) => [
    `## ${command.name}\n`,
    ...Object.entries(command.arguments).flatMap(([name, { positional }]) =>
      positional ? [] : [`--(no-)?${name}\\b`],
    ),
  ]);
  expect(words.filter((word) => !new RegExp(word).test(manual))).toEqual([]);
});

it("links to every page from the README", () => {
  expect(PAGES.filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

it.each(["README.md", ...PAGES])("has no broken link in %s", (page) => {
  const anchorsOf = (file: string) =>
    captures(prose(file), /^#+ (.+)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = captures(prose(page), /\]\((?!https?:)(.+?)\)/g).filter((link) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(inRepository(file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});
