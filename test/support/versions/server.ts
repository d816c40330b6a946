import type { ApiRequest } from "../../../src/runtime/http/types.js";
import { codedError } from "../../../src/runtime/base/errors.js";
import type { Json } from "../engine-output.js";
import type { Dice } from "../lifecycle/dice.js";
import { array, crud, integer, object, smallSpec, string } from "../small-spec.js";

const V = "/sites/{site}/versions/{number}";
const flag = { type: "boolean" };
const version = object({ number: integer, active: flag, locked: flag, comment: string });
const named = (fields: object) => object({ name: string, ...fields }, { required: ["name"] });

/** No update takes a backend's `zone`. Nothing configures a backend's `weight`, or any rule. */
export function siteSpec(layout: string) {
  const editable = { host: string, note: string, weight: integer };
  const kinds = {
    backends: named({ ...editable, zone: string }),
    groups: named({ backends: array(string) }),
    rules: named({ action: string }),
  };
  const spec = smallSpec({
    ...crud("/sites/{site}", named({}), named({ id: { ...string, readOnly: true } })),
    "GET /sites/{site}/versions": { reply: array(version) },
    [`PUT ${V}`]: { send: object({ comment: string }), reply: version },
    [`POST ${V}/clone`]: { reply: version },
    [`POST ${V}/activate`]: { reply: version },
    ...Object.assign(
      {},
      ...Object.entries(kinds).map(([kind, schema]) => ({
        [`GET ${V}/${kind}`]: { reply: array(schema) },
        ...crud(`${V}/${kind}/{name}`, schema, schema),
      })),
    ),
    [`PUT ${V}/backends/{name}`]: { send: object(editable), reply: kinds.backends },
  });
  spec.paths["/sites/{site}"]["x-versioned-parent"] = { layout };
  return spec;
}

/** By collection, then by name. */
export type Content = Record<string, Record<string, Json>>;

const FAULTS = [
  ...["500", "500 after acting", "lost reply", "kill", "kill after acting"],
  ...["ignored", "ignored", "stale read", "outside activation", "meddling", "meddling"],
] as const;

/** One site, live from the start. Deleting a backend takes it out of every group. */
export class SiteServer {
  readonly versions: Json[] = [];
  /** Each version that the provider put live, beside the one that was live before. */
  readonly wentLive: { before: Content; after: Content }[] = [];
  readonly log: string[] = [];
  /** How many reads in a hundred meet a fault. Writes are fewer, and meet five times as many. */
  faultRate = 0;
  isKilled = false;
  /** A version's comment may have this many characters. */
  commentLimit = Infinity;
  /** By version, the content before its last write. */
  readonly #earlier = new Map<Json, Content>();
  #serial = 0;

  constructor(private readonly dice: Dice) {
    const rules = { first: { name: "first", action: "allow" } };
    this.#activate(this.#clone({ comment: "", content: { backends: {}, groups: {}, rules } }));
  }

  get live(): Content {
    return this.versions.find(({ active }) => active).content;
  }

  /** A colleague puts a version live, with a new rule, a tuned backend, and perhaps drift. */
  activateOutside() {
    const theirs = this.#clone(this.versions.find(({ active }) => active));
    const name = `rule${++this.#serial}`;
    theirs.content.rules[name] = { name, action: "deny" };
    for (const backend of Object.values<Json>(theirs.content.backends)) {
      if (this.dice.chance(40)) backend.weight = ++this.#serial;
      if (this.dice.chance(20)) backend.host = "drifted";
    }
    this.#activate(theirs);
    this.log.push(`  a colleague activates ${theirs.number}`);
  }

  /** A colleague edits the newest version, unless that has been live. */
  editDraft() {
    const { locked, number, content } = this.versions.at(-1);
    if (locked) return;
    const backends = Object.values<Json>(content.backends);
    if (backends.length > 0 && this.dice.chance(70))
      this.dice.pick(backends).weight = ++this.#serial;
    else this.#meddle(content);
    this.log.push(`  a colleague edits ${number}`);
  }

  async send({ method, path, body }: ApiRequest) {
    const label = `${method} ${path}`;
    const lost = codedError("no-reply", "No reply from the API", label, "unknown");
    if (this.isKilled) throw lost;
    const fault = this.dice.chance(this.faultRate * (method === "GET" ? 1 : 5))
      ? this.dice.pick(FAULTS)
      : undefined;
    const [, , , , number, kind, name] = path.split("/");
    const draft = this.versions[+number - 1];
    const sent = body && JSON.parse(body.content as string);
    if (fault || method !== "GET")
      this.log.push(`  ${label} ${body?.content ?? ""} ${fault ?? ""}`);

    const isChildWrite = method !== "GET" && draft?.content[kind];
    const act = (at = draft) => this.#answer(method, at, kind, name, sent, path);
    // The provider's last look at a draft is a read, and it cannot see what comes after that.
    if (fault === "meddling" && isChildWrite && !draft.locked) this.#meddle(draft.content);
    if (fault === "outside activation" && kind !== "activate") this.activateOutside();
    const isStale = fault === "stale read" && method === "GET" && name && this.#earlier.has(draft);
    const [status, json] =
      fault === "500" || fault === "kill"
        ? [500, {}]
        : fault === "ignored" && kind === "activate"
          ? [202, {}]
          : fault === "ignored" && isChildWrite
            ? act(structuredClone(draft))
            : act(
                isStale && !draft.locked ? { ...draft, content: this.#earlier.get(draft) } : draft,
              );
    this.isKilled = fault?.startsWith("kill") ?? false;
    if (this.isKilled || fault === "lost reply") throw lost;
    const url = new URL(path, "http://127.0.0.1");
    const reply = fault === "500 after acting" ? { status: 500, text: "{}" } : {};
    return { url, label, status, headers: {}, text: JSON.stringify(json), secrets: [], ...reply };
  }

  /** Somebody has the provider's draft open in a console. */
  #meddle({ rules }: Content) {
    const name = this.dice.pick([...Object.keys(rules), "stray"]);
    if (rules[name] && this.dice.chance(50)) delete rules[name];
    else rules[name] = { name, action: "meddled" };
  }

  #clone({ comment, content }: Json) {
    const number = this.versions.length + 1;
    this.versions.push({
      number,
      active: false,
      locked: false,
      comment,
      content: structuredClone(content),
    });
    return this.versions.at(-1);
  }

  #activate(version: Json) {
    for (const other of this.versions) other.active = other === version;
    version.locked = true;
  }

  #answer(
    method: string,
    at: Json,
    kind: string,
    name: string,
    sent: Json,
    path: string,
  ): [number, Json] {
    const head = ({ content, ...rest }: Json) => rest;
    if (!path.includes("/versions")) return [200, { id: "s", name: "shop" }];
    if (path.endsWith("/versions")) return [200, this.versions.map(head)];
    if (kind === "clone") return [200, head(this.#clone(at))];
    if (kind === "activate") {
      this.wentLive.push(structuredClone({ before: this.live, after: at.content }));
      this.#activate(at);
      return [200, head(at)];
    }
    if (method !== "GET" && at.locked) return [422, { message: "locked" }];
    if (sent?.comment?.length > this.commentLimit) return [400, { message: "too long" }];
    if (!kind) return [200, head(Object.assign(at, sent))];
    const [children, { backends, groups }] = [at.content[kind], at.content];
    if (name && !children[name]) return [404, {}];
    if (method === "GET") return [200, name ? children[name] : Object.values(children)];
    if (sent?.backends?.some((one: string) => !backends[one]))
      return [422, { message: "no such backend" }];
    if (method === "POST" && children[sent.name]) return [409, { message: "exists" }];
    this.#earlier.set(at, structuredClone(at.content));
    if (method === "POST") return [201, (children[sent.name] = sent)];
    if (method === "PUT") return [200, Object.assign(children[name], sent)];
    delete children[name];
    if (kind === "backends") {
      for (const group of Object.values<Json>(groups))
        group.backends = group.backends.filter((one: string) => one !== name);
    }
    return [204, {}];
  }
}
