import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, inRepository, providerFromSpec, Workspace } from "../support/index.js";
import type { Json, Provider } from "../support/index.js";
import { meilisearchProgram, startMeilisearch } from "../support/servers/meilisearch.js";
import type { Server } from "../support/servers/server.js";
import { findInCorpus } from "../support/required.js";

const published = findInCorpus("meilisearch.yaml");
const specs = [
  { title: "our spec", spec: inRepository("test/real/meilisearch.yaml"), under: engines },
  { title: "its published spec", spec: published, under: engines.slice(0, 1) },
].filter(({ spec }) => spec);

const settings = "meili_index_settings.books";
const RANKING = ["words", "typo", "sort"];

const books = ({ filterable = ["year", "author"], ranking = RANKING, key = "isbn" }) => `
resource "meili_index" "books" {
  uid         = "books"
  primary_key = "${key}"
}
resource "meili_index_settings" "books" {
  index_uid             = meili_index.books.uid
  filterable_attributes = ${JSON.stringify(filterable)}
  ranking_rules         = ${JSON.stringify(ranking)}
  stop_words            = ["the", "Été"]
  typo_tolerance        = { disable_on_words = ["Zed", "Abc"] }
}
resource "meili_key" "search" {
  name       = "by ${key}"
  actions    = ["search"]
  indexes    = [meili_index.books.uid]
  expires_at = "2141-03-04T00:00:00.000Z"
}`;

describe.skipIf(!meilisearchProgram).each(specs)("a real Meilisearch, by $title", (source) => {
  let server: Server;
  let provider: Provider;
  beforeAll(async () => {
    server = await startMeilisearch();
    provider = await providerFromSpec({
      spec: source.spec,
      name: "meili",
      overlays: [inRepository("specs/overlays/meilisearch.yaml")],
      only: ["index", "index_settings", "key"],
    });
  });
  afterAll(() => server?.stop());

  const unfinishedTasks = async () =>
    (await server.call("GET", "/tasks?statuses=enqueued,processing")).results;

  async function writeOutside(method: string, path: string, body?: Json) {
    await server.call(method, path, body);
    await expect.poll(unfinishedTasks, { timeout: 30_000 }).toEqual([]);
  }

  test.each(source.under)("an index, its settings and a key under $name", async (engine) => {
    const { endpoint, token } = server;
    const workspace = new Workspace(engine, provider, { endpoint, token });
    const stored = () => server.call("GET", "/indexes/books/settings");

    expect((await workspace.apply(books({}))).warnings).toEqual([]);
    expect(await unfinishedTasks()).toEqual([]);
    expect(await stored()).toMatchObject({
      filterableAttributes: ["author", "year"],
      rankingRules: RANKING,
    });
    const { uid, key } = workspace.state()["meili_key.search"];
    expect(await server.call("GET", `/keys/${uid}`)).toMatchObject({ key, indexes: ["books"] });

    // The order of one list means nothing, and that of the other does.
    await workspace.expectEmptyPlan(books({ filterable: ["author", "year"] }));
    await writeOutside("PUT", "/indexes/books/settings/ranking-rules", RANKING.toReversed());
    const { changes } = await workspace.plan(books({}));
    expect(changes[settings].changed).toEqual(["ranking_rules.0", "ranking_rules.2"]);

    const edited = books({ filterable: ["year", "genre"], ranking: ["typo", "words"], key: "id" });
    expect((await workspace.apply(edited)).warnings).toEqual([]);
    expect(await stored()).toMatchObject({
      filterableAttributes: ["genre", "year"],
      rankingRules: ["typo", "words"],
    });
    expect((await server.call("GET", "/indexes/books")).primaryKey).toBe("id");
    expect((await server.call("GET", `/keys/${uid}`)).name).toBe("by id");

    // Both writes are accepted, and only their tasks fail.
    await writeOutside("POST", "/indexes/books/documents", [{ id: 1 }]);
    await writeOutside("POST", "/indexes", { uid: "theirs" });
    const { errors } = await workspace.failingApply(`
      ${edited.replace('primary_key = "id"', 'primary_key = "sku"')}
      resource "meili_index" "theirs" { uid = "theirs" }`);
    expect(errors.sort()).toEqual([
      expect.stringMatching(/task failed: PATCH.*already has a primary key/s),
      expect.stringMatching(/exists already.*id = "theirs"/s),
    ]);
    expect(workspace.state()["meili_index.books"].primary_key).toBe("id");

    await workspace.destroy();
    const paths = ["/indexes/books", `/keys/${uid}`, "/indexes/theirs"];
    expect(await Promise.all(paths.map((path) => server.status(path)))).toEqual([404, 404, 200]);
    await writeOutside("DELETE", "/indexes/theirs");
  });
});
