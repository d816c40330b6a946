import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { powerDnsProgram, startPowerDns } from "../support/servers/powerdns.js";
import { providerFromServer } from "../support/servers/provider.js";
import type { Server } from "../support/servers/server.js";

const address = "powerdns_zone.this";
const zonePath = "/servers/localhost/zones/example.test.";

const rrset = (name: string, type: string, ...contents: string[]) => ({
  name,
  type,
  ttl: 300,
  records: contents.map((content) => ({ content })),
});
const www = rrset("WWW.Example.test.", "A", "192.0.2.9", "192.0.2.10", "192.0.2.2");
const www6 = rrset("WWW.Example.test.", "AAAA", "2001:0DB8:0000:0000:0000:0000:0000:000A");
const text = rrset("example.test.", "TXT", '"Hello"');
const mail = rrset("example.test.", "MX", "10 mail.example.test.");
const edited = [mail, { ...www, ttl: 60, records: www.records.slice(1) }, www6];
const editedOnServer = {
  "example.test. MX 300": ["10 mail.example.test."],
  "www.example.test. A 60": ["192.0.2.10", "192.0.2.2"],
  "www.example.test. AAAA 300": ["2001:db8::a"],
};

const zone = (rrsets: Json[], name = "Example.TEST.", kind = "primary") => `
resource "powerdns_zone" "this" {
  name   = "${name}"
  kind   = "${kind}"
  rrsets = ${JSON.stringify(rrsets)}
}`;

describe.skipIf(!powerDnsProgram)("a real PowerDNS", () => {
  let server: Server;
  let provider: Provider;
  beforeAll(async () => {
    server = await startPowerDns();
    const source = { name: "powerdns", specPath: "/../docs", only: ["zone"] };
    provider = await providerFromServer(server, source);
  });
  afterAll(() => server?.stop());

  /** The server has these record sets, and one SOA of its own. */
  async function expectRecords(expected: Record<string, string[]>) {
    const { rrsets } = await server.call("GET", zonePath);
    const found = rrsets.map(({ name, type, ttl, records }: Json) => [
      `${name} ${type} ${ttl}`,
      records.map((record: Json) => record.content).sort(),
    ]);
    const soa = { "example.test. SOA 3600": [expect.any(String)] };
    expect(Object.fromEntries(found)).toEqual({ ...expected, ...soa });
  }

  const replaceOutside = (...rrsets: Json[]) =>
    server.call("PATCH", zonePath, {
      rrsets: rrsets.map((set) => ({ ...set, changetype: "REPLACE" })),
    });

  // Each step starts where the one before it ended.
  describe.each(engines)("under $name", (engine) => {
    let workspace: Workspace;
    const open = () => {
      const { endpoint, token } = server;
      return new Workspace(engine, provider, { endpoint, token, server_id: "localhost" });
    };
    beforeAll(() => void (workspace = open()));

    test("a zone that the server respells, reorders and adds to has an empty plan", async () => {
      expect((await workspace.apply(zone([www, www6, text]))).warnings).toEqual([]);
      const stored = await server.call("GET", zonePath);
      expect(stored).toMatchObject({ name: "example.test.", kind: "Master" });
      await expectRecords({
        "www.example.test. A 300": ["192.0.2.10", "192.0.2.2", "192.0.2.9"],
        "www.example.test. AAAA 300": ["2001:db8::a"],
        "example.test. TXT 300": ['"Hello"'],
      });
      await workspace.expectEmptyPlan();
      expect(workspace.state()[address]).toMatchObject({
        name: "Example.TEST.",
        kind: "primary",
        rrsets: [www, www6, text],
      });
    });

    test("another order or spelling in the configuration is no change", async () => {
      const short = rrset("www.example.test.", "AAAA", "2001:db8::a");
      const reversed = { ...www, records: www.records.toReversed() };
      await workspace.expectEmptyPlan(zone([text, short, reversed], "example.test.", "Master"));
    });

    test("letter case in a text record is a change, to that record alone", async () => {
      const { changes } = await workspace.plan(
        zone([www, www6, rrset("example.test.", "TXT", '"hello"')]),
      );
      expect(changes[address].changed).toEqual(["rrsets.2.records.0.content"]);
      expect(changes[address].unknown.filter((path) => /^rrsets\.[01]/.test(path))).toEqual([]);
    });

    test("record sets are added, edited and removed", async () => {
      expect((await workspace.apply(zone(edited))).actions).toEqual({ [address]: "update" });
      await expectRecords(editedOnServer);
      await workspace.expectEmptyPlan();
    });

    test("import, then an empty plan", async () => {
      const other = open();
      const { actions } = await other.generateConfig({ [address]: "example.test." });
      expect(actions).toEqual({ [address]: "import" });
      await other.apply();
      await other.expectEmptyPlan();

      // An import cannot know which record sets the server added. They must survive all the same.
      await other.write("", "generated.tf").expectEmptyPlan(zone(edited));
    });

    test("changes made outside are shown and repaired, and other record sets stay", async () => {
      const foreign = rrset("other.example.test.", "A", "192.0.2.77");
      await replaceOutside(foreign);
      await workspace.expectEmptyPlan();

      await replaceOutside(rrset(www6.name, "AAAA", "2001:db8::b"), { ...mail, records: [] });
      await server.call("PUT", zonePath, { kind: "Native" });
      expect((await workspace.plan()).changes[address].before).toMatchObject({
        kind: "Native",
        rrsets: [{ type: "A" }, { records: [{ content: "2001:db8::b" }] }],
      });
      await workspace.apply();
      expect((await server.call("GET", zonePath)).kind).toBe("Master");
      await expectRecords({ ...editedOnServer, "other.example.test. A 300": ["192.0.2.77"] });
      await workspace.expectEmptyPlan();
    });

    test("a refused batch shows the server's reason and keeps the old state", async () => {
      const { errors } = await workspace.failingApply(
        zone([rrset("example.test.", "TXT", "bare")]),
      );
      expect(errors.join()).toMatch(/PATCH .*422.*\(content\).: Not in expected format/s);
      expect(workspace.state()[address].rrsets).toMatchObject(edited);
      await workspace.expectEmptyPlan(zone(edited));
    });

    test("destroy", async () => {
      await workspace.destroy();
      expect(await server.status(zonePath)).toBe(404);
    });
  });
});
