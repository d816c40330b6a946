import type { ApiClient, ApiRequest } from "../../../src/runtime/http/types.js";
import type { Json } from "../engine-output.js";
import type { Dice } from "../lifecycle/dice.js";

export const MASK = "********";
export const isObject = (value: unknown) =>
  !!value && typeof value === "object" && !Array.isArray(value);

export function drawHabits(dice: Dice) {
  const verb = dice.pick(["PUT", "PATCH"] as const);
  const styles = verb === "PUT" ? ["replaces", "replaces", "sets"] : ["merges", "sets", "resets"];
  return {
    verb,
    /** What becomes of the fields that an update leaves out. `sets` merges only the top level. */
    style: dice.pick(styles),
    key: dice.pick(["id", "name"] as const),
    secret: dice.pick(["masks", "hides", "shows"] as const),
    /** A secret that nothing in the spec gives away is masked too. */
    masksRelay: verb === "PATCH" && dice.chance(50),
    ignoresNull: dice.chance(25),
    ignoresNote: dice.chance(20),
    addsKeys: dice.chance(50),
    omitsZeros: dice.chance(30),
    locks: dice.chance(30),
    /** How many reads after a write still show what was before it. */
    lag: dice.pick([0, 0, 1, 3]),
  };
}
export type Habits = ReturnType<typeof drawHabits>;

function merged(old: Json, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const entries = Object.entries(patch).map(([key, one]) => [key, merged(old?.[key], one)]);
  return { ...(isObject(old) && old), ...Object.fromEntries(entries) };
}

function without(value: Json, isDropped: (value: Json) => boolean): Json {
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([, one]) => !isDropped(one));
  return Object.fromEntries(kept.map(([key, one]) => [key, without(one, isDropped)]));
}

/** A collection of things. A create or a rename overwrites whatever has the name, if it can. */
export class Server implements ApiClient {
  readonly globals = {};
  readonly store = new Map<string, Json>();
  readonly log: string[] = [];
  /** Answers every request in the server's place. */
  outage: "proxy" | "error" | "empty" | undefined;
  #stale = { reads: 0, store: this.store };
  #count = 0;

  constructor(readonly habits: Habits) {}

  /** Lets the reads catch up, as they would between two runs. */
  rest() {
    this.#stale.reads = 0;
  }

  send({ method, path, body, secrets }: ApiRequest) {
    const sent = body && JSON.parse(body.content as string);
    const [status, reply] = this.#answer(
      method,
      decodeURIComponent(path.split("/")[2] ?? ""),
      sent,
    );
    const text = typeof reply === "string" ? reply : (JSON.stringify(reply) ?? "");
    this.log.push(`  ${method} ${path} ${body?.content.toString() ?? ""} > ${status}`);
    const url = new URL(path, "http://127.0.0.1");
    return Promise.resolve({ url, label: `${method} ${path}`, status, headers: {}, text, secrets });
  }

  add(fields: Json) {
    const made = { id: `t${++this.#count}`, token: `token-of-${this.#count}-shown-once` };
    return this.#put({ ...fields, ...made, version: 0 }, undefined);
  }

  #answer(method: string, key: string, sent: Json): [number, Json?] {
    const { habits, store } = this;
    if (this.outage === "proxy") return [404, "<html><body>Not Found</body></html>"];
    if (this.outage) return [200, this.outage === "error" ? { error: "try later" } : {}];
    if (method === "GET") {
      const found = (this.#stale.reads-- > 0 ? this.#stale.store : store).get(key);
      return found ? [200, this.#show(found)] : [404, { message: "no such thing" }];
    }
    if (sent?.title?.startsWith("refused")) return [422, { message: `bad title: ${sent.title}` }];
    const old = store.get(key);
    if (method !== "POST" && !old) return [404, { message: "no such thing" }];
    if (habits.locks && old && sent && sent.version !== old.version)
      return [409, { message: "stale" }];
    this.#stale = { reads: habits.lag, store: structuredClone(store) };
    if (method === "POST") {
      const known = [...store.values()].find(({ name }) => name === sent.name);
      if (known && habits.key === "id") return [200, this.#show(known)];
      const thing = this.add(sent);
      return [201, { ...this.#show(thing), token: thing.token }];
    }
    store.delete(key);
    if (method === "DELETE") return [204];
    const given = habits.ignoresNull ? without(sent, (one) => one === null) : sent;
    const { id, token, version, api_key, relay } = old;
    const base = { replaces: {}, resets: { api_key, relay } }[habits.style] ?? old;
    const fields = habits.style === "merges" ? merged(old, given) : { ...base, ...given };
    return [200, this.#show(this.#put({ ...fields, id, token, version: version + 1 }, old))];
  }

  #put(fields: Json, old: Json) {
    const { habits } = this;
    const thing = without(fields, (one) => one === null || one === undefined);
    if (habits.ignoresNote) thing.note = old?.note;
    if (habits.addsKeys && thing.labels) thing.labels = { "system/owner": "u7", ...thing.labels };
    if (habits.addsKeys && thing.options) thing.options = { timeout: 30, ...thing.options };
    thing.members &&= thing.members.map((one: Json) => ({ ...one, seat: `seat of ${one.login}` }));
    thing.fingerprint = `print of ${thing.title?.length}${thing.title?.slice(-1)}`;
    this.store.set(thing[habits.key], JSON.parse(JSON.stringify(thing)));
    return thing;
  }

  #show({ token, version, id, ...stored }: Json) {
    const { habits } = this;
    const thing = structuredClone({
      ...stored,
      ...(habits.key === "id" && { id }),
      ...(habits.locks && { version }),
    });
    if (thing.api_key && habits.secret === "masks") thing.api_key = MASK;
    if (habits.secret === "hides") delete thing.api_key;
    if (thing.relay && habits.masksRelay) thing.relay = MASK;
    if (thing.options?.password) thing.options.password = MASK;
    thing.members?.reverse();
    return habits.omitsZeros ? without(thing, (one) => one === "" || one === false) : thing;
  }
}
