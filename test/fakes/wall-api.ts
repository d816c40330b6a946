import type { Json } from "../support/engine-output.js";
import { array, crud, integer, object, smallSpec, string } from "../support/small-spec.js";
import { FakeApi, Refusal, type Request } from "./fake-api.js";

export const VERSION = "/walls/{wall}/versions/{number}";
const flag = { type: "boolean" };
const version = object({ number: integer, active: flag, locked: flag, comment: string });

/** Each rule needs a value for `key`. */
export function wallSpec(layout: string, key = "name") {
  const fields = { [key]: string, action: string };
  const rule = object({ id: string, ...fields });
  const spec = smallSpec({
    ...crud("/walls/{wall}", object({ name: string }), object({ id: string, name: string })),
    "GET /walls/{wall}/versions": { reply: array(version) },
    [`PUT ${VERSION}`]: { send: object({ comment: string }), reply: version },
    [`POST ${VERSION}/clone`]: { reply: version },
    [`POST ${VERSION}/activate`]: { reply: version },
    [`GET ${VERSION}/rules`]: { reply: array(rule) },
    ...crud(`${VERSION}/rules/{id}`, object(fields, { required: [key] }), rule),
  });
  spec.paths["/walls/{wall}"]["x-versioned-parent"] = { layout };
  return spec;
}

/** One wall. A clone gives each rule a new id, and an action of one letter names a rule. */
export class WallApi extends FakeApi {
  readonly versions: Json[] = [{ number: 1, rules: [] }];
  #serial = 0;

  constructor() {
    super();
    const at = ({ params }: Request) => this.versions[+params.number - 1];
    const ruleAt = (request: Request) => {
      const found = at(request).rules.find(({ id }: Json) => id === request.params.id);
      if (!found) throw new Refusal(404, "no such rule");
      return found;
    };
    const wall = () => ({ body: { id: "w", name: "main" } });
    this.route("POST /walls", wall).route("GET /walls/w", wall);
    this.route("GET /walls/w/versions", () => ({ body: this.versions }));
    this.route(`PUT ${VERSION}`, (request) => ({ body: Object.assign(at(request), request.body) }));
    this.route(`POST ${VERSION}/clone`, (request) => ({ body: this.clone(at(request)) }));
    this.route(`POST ${VERSION}/activate`, (request) => ({ body: this.activate(at(request)) }));
    this.route(`GET ${VERSION}/rules`, (request) => ({ body: at(request).rules }));
    this.route(`POST ${VERSION}/rules`, (request) => {
      const [{ rules }, { name, action }] = [at(request), request.body];
      const has = (key: string) => rules.some((one: Json) => one.name === key);
      if (name && has(name)) throw new Refusal(409, "the name is taken");
      if (action.length === 1 && !has(action)) throw new Refusal(422, "no such rule");
      rules.push({ ...request.body, id: `r${++this.#serial}` });
      return { body: rules.at(-1) };
    });
    this.route(`GET ${VERSION}/rules/{id}`, (request) => ({ body: ruleAt(request) }));
    this.route(`PUT ${VERSION}/rules/{id}`, (request) => ({
      body: Object.assign(ruleAt(request), request.body),
    }));
    this.route(`DELETE ${VERSION}/rules/{id}`, (request) => {
      const [{ rules }, leaving] = [at(request), ruleAt(request)];
      if (rules.some(({ action }: Json) => action === leaving.name))
        throw new Refusal(409, "in use");
      rules.splice(rules.indexOf(leaving), 1);
      return {};
    });
  }

  get live() {
    return this.versions.find(({ active }) => active);
  }

  get actions() {
    return Object.fromEntries(this.live.rules.map(({ name, action }: Json) => [name, action]));
  }

  clone(source: Json) {
    const rules = source.rules.map((one: Json) => ({ ...one, id: `r${++this.#serial}` }));
    this.versions.push({ number: this.versions.length + 1, comment: source.comment, rules });
    return this.versions.at(-1);
  }

  activate(draft: Json) {
    for (const one of this.versions) one.active = false;
    return Object.assign(draft, { active: true, locked: true });
  }
}
