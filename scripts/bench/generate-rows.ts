import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { scratchDir } from "../../test/support/paths.js";
import { firstRun, peerRun } from "./generators.js";
import { corpusSpec, type Row } from "./row.js";

function fromRealSpec(title: string, file: string): Row {
  return async function* () {
    const spec = corpusSpec(file);
    if (!spec) return;
    yield {
      work: `\`generate\`, ${title}`,
      beside: "openapi-typescript",
      limit: { time: 1.5, memory: 2 },
      runs: 3,
      ours: firstRun(spec),
      theirs: await peerRun(spec),
    };
  };
}

/** widgets.yaml many times over, each copy with its own paths and components. */
function manyWidgets(count: number): string {
  const text = JSON.stringify(
    load(readFileSync(join(import.meta.dirname, "widgets.yaml"), "utf8")),
  );
  const copies = Array.from({ length: count }, (_, n) =>
    JSON.parse(text.replaceAll("/widgets", `/shop${n}/widgets`).replaceAll("Widget", `Widget${n}`)),
  );
  const merged = (parts: object[]) => Object.assign({}, ...parts);
  const sections = Object.keys(copies[0].components).map((section) => ({
    [section]: merged(copies.map(({ components }) => components[section])),
  }));
  const paths = merged(copies.map((copy) => copy.paths));
  const spec = join(scratchDir("spec"), "widgets.json");
  writeFileSync(spec, JSON.stringify({ ...copies[0], paths, components: merged(sections) }));
  return spec;
}

const USUAL_RESOURCES = 100;

const tenTimes: Row = async function* () {
  yield {
    work: `\`generate\` of ${10 * USUAL_RESOURCES} resources`,
    beside: `${USUAL_RESOURCES} resources`,
    limit: { time: 12, memory: 12 },
    runs: 1,
    ours: firstRun(manyWidgets(10 * USUAL_RESOURCES)),
    theirs: firstRun(manyWidgets(USUAL_RESOURCES)),
  };
};

export const generateRows: Record<string, Row> = {
  "generate-github": fromRealSpec("GitHub", "github.json"),
  "generate-netbox": fromRealSpec("NetBox", "netbox.yaml"),
  "generate-growth": tenTimes,
};
