import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import type { Json } from "../support/engine-output.js";
import { collection, id, json, object, parameter, specWith, text } from "../unit/mock/support.js";

const texts = { type: "array", items: text };
const thingWith = (more = {}) =>
  object({ id, name: text, owner: text, tags: texts, ...more }, "name");
const fixed = { ...text, "x-terraform": { forceNew: true } };

function listed(path: string, schema: object) {
  const paths = collection(path, schema);
  const get = { responses: { 200: json({ type: "array", items: schema }) } };
  return { ...paths, [path]: { ...paths[path], get } };
}

function patched(path: string) {
  const text = JSON.stringify(collection(path, thingWith()));
  return JSON.parse(text.replace('"put":', '"patch":'));
}

const twinOf = (name: string) => ({ ...text, "x-terraform": { follows: [name] } });

/** Such an object is found by its name, which an update can change. */
function named(path: string) {
  const schema = object({ name: text, owner: text }, "name");
  const write = { requestBody: json(schema), responses: { 200: json(schema) } };
  const { responses } = write;
  const item = { get: { responses }, put: write, delete: { responses } };
  return {
    [path]: { post: write },
    [`${path}/{name}`]: { parameters: [parameter("name")], ...item },
  };
}

/**
 * The sounds, their parts, the movers and the tickers are as the spec says. In lockers and switchers, fields only
 * depend on a switch. Each other differs in one way.
 */
export const flawedSpec = specWith(
  Object.assign(
    {},
    ...[
      ...["/sounds/{sound_id}/parts", "/sorters", "/lowerers", "/fussies", "/deafs", "/stickies"],
      ...["/refusers", "/refusers/{refuser_id}/parts", "/stubborns", "/keepers", "/resetters"],
      ...["/wipers", "/pickies", "/freezers", "/trimmers", "/titleds"],
    ].map((path) => collection(path, thingWith())),
    listed("/sounds", thingWith({ region: fixed })),
    ...["/lockers", "/switchers", "/droppers", "/defaulters"].map((path) =>
      collection(path, thingWith({ on: { type: "boolean" } })),
    ),
    collection("/minters", thingWith({ id: { ...text, "x-terraform": { computed: false } } })),
    collection("/pinners", thingWith({ region: fixed })),
    listed("/concealers", thingWith()),
    collection(
      "/hiders",
      thingWith({ admin: { type: "boolean", "x-terraform": { returned: false } } }),
    ),
    collection("/folders", thingWith({ owner: { ...text, "x-normalize": "lowercase" } })),
    collection(
      "/aliasers",
      thingWith({ owner: { ...text, "x-normalize": { aliases: { team: "default" } } } }),
    ),
    collection("/constants", object({ id, name: { ...text, enum: ["only"] } }, "name")),
    patched("/forgetters"),
    collection("/stampers", thingWith({ accessor: { ...text, readOnly: true } })),
    collection("/tickers", thingWith({ accessor: { ...text, readOnly: true } })),
    collection("/twinners", thingWith({ owner: twinOf("holder"), holder: twinOf("owner") })),
    collection("/ratchets", object({ id, name: text }, "name")),
    named("/movers"),
    named("/copiers"),
  ),
  {
    "x-terraform": {
      defaults: { delete: { wait: false } },
      resources: Object.fromEntries(
        ["mover", "copier"].map((name) => [name, { attributes: { name: { forceNew: false } } }]),
      ),
    },
  },
);

/** `onWrite` runs after a write has taken effect, and before its reply. */
export async function startFlawedApi(onWrite: (method: string) => unknown = () => {}) {
  const objects = new Map<string, Json>();
  const givenUp = new Set<string>();
  let serial = 0;
  let stamps = 0;
  let region: string | undefined;

  function answer(method: string, path: string, body: Json): [number, Json?] {
    const is = (...names: string[]) => names.includes(path.split("/")[1]);
    const store = (at: string): [number, Json] => {
      if (is("sorters")) body.tags?.sort();
      if (is("lowerers")) body.name = body.name.toLowerCase();
      if (is("hiders"))
        body = { ...body, admin: undefined, is_admin: body.admin ?? held?.is_admin };
      if (is("trimmers")) body.owner = body.owner?.trim();
      if (is("titleds")) body.name = held?.name ?? body.name;
      if (is("switchers") && !body.on) delete body.owner;
      if (is("droppers") && held && body.owner !== held.owner) delete body.owner;
      if (is("forgetters")) body = { ...held, owner: "", ...body };
      if (is("stampers")) body.accessor = held?.accessor ?? `accessor-${++stamps}`;
      if (is("tickers")) body.accessor = `accessor-${++stamps}`;
      if (is("twinners")) body = { ...body, owner: body.holder || body.owner, holder: undefined };
      if (is("defaulters")) body.on ??= true;
      if (is("pinners")) body.region = region ??= body.region;
      if (is("wipers")) body.quota = held ? "" : "gold";
      objects.set(at, is("movers", "copiers") ? body : { ...body, id: at.split("/").at(-1) });
      return [200, objects.get(at)];
    };
    const held = objects.get(path);
    if (is("fussies") && body.owner) return [422, { message: "There is no such owner." }];
    if (is("pickies") && (body.owner || body.tags)) return [400, { message: "No." }];
    if (method === "POST") {
      if (is("minters") && body.id) return [400, { message: "Nothing to update." }];
      if (is("refusers")) return [403, { message: "Not for you." }];
      return store(`${path}/${is("movers", "copiers") ? body.name : ++serial}`);
    }
    if (path === "/concealers") return [200, []];
    if (path === "/sounds") {
      return [200, [...objects].filter(([at]) => /^\/sounds\/\w+$/.test(at)).map(([, one]) => one)];
    }
    if (!held) return [404, { message: "Not found." }];
    if (method === "GET" || (method === "PUT" && is("deafs"))) return [200, held];
    if (method === "DELETE") {
      if (!is("stickies")) objects.delete(path);
      return [204];
    }
    if (is("stubborns")) return [400, { message: "Never." }];
    if (is("freezers") && body.owner !== held.owner) return [400, { message: "Cannot be done." }];
    if (is("lockers") && held.on && (body.owner !== held.owner || !body.on))
      return [409, { message: "Locked." }];
    if (is("ratchets") && givenUp.has(body.name)) return [400, { message: "No way back." }];
    if (is("ratchets") && body.name !== held.name) givenUp.add(held.name);
    if (is("keepers")) body.owner ||= held.owner;
    if (is("resetters") && body.name !== held.name && body.owner === held.owner) body.owner = "";
    if (is("movers")) objects.delete(path);
    return store(is("movers", "copiers") ? path.replace(/[^/]+$/, body.name) : path);
  }

  const server = createServer(async (request, reply) => {
    const { method = "", url = "" } = request;
    const [status, body] = answer(method, url, JSON.parse((await readText(request)) || "{}"));
    if (method !== "GET") await onWrite(method);
    reply.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    objects,
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => void server.close().closeAllConnections(),
  };
}
