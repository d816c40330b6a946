// npm run corpus -- FOLDER [NAME…]: checks each spec of a folder, with no overlay. See docs/corpus.md.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { build, generate } from "../src/index.js";
import { checkDocs } from "../test/support/doc-examples.js";
import { engines } from "../test/support/engines.js";
import { inRepository, scratchDir } from "../test/support/paths.js";
import { run } from "../test/support/programs.js";
import { providerAt } from "../test/support/providers.js";
import { Workspace } from "../test/support/workspace.js";
import { compareEntities } from "./corpus-entities.js";

const FAMILIES_FILE = "families.json";
const WANTED_SHARE = 0.95;
const NAME = "corpus";

type Families = Record<string, { item: string }[] | undefined>;

interface Row {
  resources: number;
  found: number;
  entities?: string | undefined;
  /** The steps that passed, in order. */
  passed: string[];
}

async function compile(dir: string): Promise<void> {
  const project = {
    extends: inRepository("test/golden/tsconfig.json"),
    compilerOptions: { rootDir: parse(dir).root, typeRoots: [inRepository("node_modules/@types")] },
    include: ["source"],
  };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(project));
  writeFileSync(join(dir, "package.json"), JSON.stringify({ type: "module" }));
  await run(process.execPath, [inRepository("node_modules/typescript/bin/tsc"), "--project", dir]);
}

/** The engine must list every resource. The provider is never configured, so it calls nothing. */
async function loadSchema(workspace: Workspace, resources: readonly string[]): Promise<void> {
  const { status, stdout, stderr } = await workspace.run("providers", "schema", "-json");
  rmSync(workspace.dir, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const { provider_schemas } = JSON.parse(stdout) as {
    provider_schemas: Record<string, { resource_schemas?: object }>;
  };
  const listed = Object.values(provider_schemas)[0]?.resource_schemas ?? {};
  const missing = resources.filter((name) => !(`${NAME}_${name}` in listed));
  if (missing.length > 0) throw new Error(`Not in the schema: ${missing.join(", ")}`);
}

async function check(spec: string, items: readonly string[]): Promise<Row> {
  const row: Row = { resources: 0, found: 0, passed: [] };
  const dir = scratchDir(NAME);
  try {
    const source = join(dir, "source");
    const definition = (await generate({ spec, name: NAME, out: source })).provider;
    const resources = Object.values(definition.resources);
    const reads = new Set(resources.map(({ operations }) => operations.read.source));
    row.resources = resources.length;
    row.found = items.filter((item) => reads.has(`GET ${item}`)).length;
    row.entities = await compareEntities(spec, resources);
    row.passed.push("generate");
    await compile(dir);
    row.passed.push("tsc");
    const provider = providerAt((await build({ dir: source, out: join(dir, "bin") })).executable);
    for (const engine of engines) {
      await loadSchema(
        new Workspace(engine, provider, { endpoint: "http://127.0.0.1" }),
        Object.keys(definition.resources),
      );
      row.passed.push(engine.name);
    }
    await checkDocs({ provider, root: source });
    row.passed.push("docs");
  } catch (error) {
    console.error(`${spec}: ${String(error).slice(0, 4000)}`);
  } finally {
    rmSync(dir, { recursive: true });
  }
  return row;
}

function stop(message: string): never {
  console.error(`${message}\nUsage: npm run corpus -- FOLDER [NAME…]`);
  process.exit(2);
}

const [given, ...wanted] = process.argv.slice(2);
if (given === undefined) stop("Name a folder of specs.");
const folder = resolve(process.env.INIT_CWD ?? ".", given);
if (!existsSync(folder)) stop(`${folder} does not exist.`);
if (engines.length === 0) stop("Neither tofu nor terraform is on PATH or in .tools/bin.");

const all = readdirSync(folder)
  .filter((file) => /\.(json|ya?ml)$/.test(file) && file !== FAMILIES_FILE)
  .sort();
const isNamed = (file: string, name: string): boolean => [file, parse(file).name].includes(name);
const unknown = wanted.filter((name) => !all.some((file) => isNamed(file, name)));
if (all.length === 0 || unknown.length > 0)
  stop(`${folder} has no spec ${unknown.join(", ")}`.trim());
const files = all.filter(
  (file) => wanted.length === 0 || wanted.some((name) => isNamed(file, name)),
);
const familiesFile = join(folder, FAMILIES_FILE);
const families = (
  existsSync(familiesFile) ? JSON.parse(readFileSync(familiesFile, "utf8")) : {}
) as Families;

const steps = ["generate", "tsc", ...engines.map(({ name }) => name), "docs"];
const columns = ["Spec", "Resources", "Families", ...steps];
const print = (cells: readonly (string | number)[]): void => {
  const padded = cells.map((cell, at) => String(cell).padEnd(at === 0 ? 20 : 9));
  console.log(`| ${padded.join(" | ")} |`);
};
print(columns);
print(columns.map(() => "---"));

const total = { resources: 0, found: 0, families: 0, failed: 0 };
const notes: string[] = [];
for (const file of files) {
  const { name } = parse(file);
  const items = (families[name] ?? []).map(({ item }) => item);
  const { resources, found, entities, passed } = await check(join(folder, file), items);
  const marks = steps.map((_, at) =>
    at < passed.length ? "ok" : at === passed.length ? "FAILED" : "-",
  );
  print([name, resources, items.length > 0 ? `${found}/${items.length}` : "-", ...marks]);
  if (entities !== undefined) notes.push(`${name}: ${entities}`);
  total.resources += resources;
  total.found += found;
  total.families += items.length;
  total.failed += Number(passed.length < steps.length);
}

const share = total.families === 0 ? 1 : total.found / total.families;
console.log(
  `\n${files.length - total.failed} of ${files.length} specs pass, with ${total.resources} resources.`,
);
if (total.families > 0) {
  const percent = (100 * share).toFixed(1);
  console.log(
    `${total.found} of ${total.families} families are resources: ${percent}%, and ${100 * WANTED_SHARE}% must be.`,
  );
}
for (const note of notes) console.log(note);
process.exitCode = total.failed > 0 || share < WANTED_SHARE ? 1 : 0;
