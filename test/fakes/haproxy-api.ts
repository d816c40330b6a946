import type { Json } from "../support/engine-output.js";
import { FakeApi, Refusal, type Request } from "./fake-api.js";

const ROOT = "/services/haproxy";
const BACKENDS = `${ROOT}/configuration/backends`;

/** By name. Each backend has its `servers` by name, which no read of a backend shows. */
type Backends = Record<string, Json>;

/** HAProxy's Data Plane API, as far as backends and servers go. It takes no write outside a transaction. */
export class HaproxyApi extends FakeApi {
  version = 1;
  backends: Backends = {};
  readonly transactions = new Map<string, { version: number; backends: Backends }>();
  /** What each commit put live. */
  readonly commits: Backends[] = [];
  /** The requests that were refused for breaking a rule, with the reason. */
  readonly violations: string[] = [];
  failsToReload = false;
  #polls = 0;
  #serial = 0;

  constructor() {
    super();
    this.#transactionRoutes();
    this.#childRoutes(BACKENDS, (request) => this.#backendsFor(request));
    this.#childRoutes(`${BACKENDS}/{parent}/servers`, (request) => {
      return (found(this.#backendsFor(request)[request.params.parent]).servers ??= {});
    });
  }

  /** What another client's commit does. */
  commitOutside(edit: (backends: Backends) => void) {
    edit(this.backends);
    this.version++;
  }

  #refuse({ line }: Request, status: number, reason: string): never {
    this.violations.push(`${line}: ${reason}`);
    throw new Refusal(status, reason, { code: status, message: reason });
  }

  #transaction(request: Request, id: string) {
    return this.transactions.get(id) ?? this.#refuse(request, 404, "no such transaction");
  }

  #backendsFor(request: Request) {
    const id = request.query.get("transaction_id");
    if (request.query.has("version")) this.#refuse(request, 400, "give a transaction or a version");
    if (id !== null) return this.#transaction(request, id).backends;
    return request.method === "GET" ? this.backends : this.#refuse(request, 400, "no transaction");
  }

  #transactionRoutes() {
    const show = (id: string, _version: number) => ({ id, _version, status: "in_progress" });
    this.route(`GET ${ROOT}/configuration/version`, () => ({ body: this.version }));
    this.route(`GET ${ROOT}/transactions`, () => ({
      body: [...this.transactions].map(([id, { version }]) => show(id, version)),
    }));
    this.route(`POST ${ROOT}/transactions`, (request) => {
      const { version, backends } = this;
      if (request.query.get("version") !== String(version))
        this.#refuse(request, 409, "version mismatch");
      const id = `273e3385-${++this.#serial}`;
      this.transactions.set(id, { version, backends: structuredClone(backends) });
      return { status: 201, body: show(id, version) };
    });
    this.route(`DELETE ${ROOT}/transactions/{id}`, ({ params }) => {
      found(this.transactions.delete(params.id) || undefined);
      return {};
    });
    this.route(`PUT ${ROOT}/transactions/{id}`, (request) => {
      const { id } = request.params;
      const { version, backends } = this.#transaction(request, id);
      if (version !== this.version) throw new Refusal(406, "the transaction is outdated");
      this.transactions.delete(id);
      this.commits.push(structuredClone((this.backends = backends)));
      this.#polls = 0;
      const headers = { "Reload-ID": `2030-01-01-${++this.version}` };
      return { status: 202, headers, body: { ...show(id, version), status: "success" } };
    });
    this.route(`GET ${ROOT}/reloads/{id}`, ({ params: { id } }) => {
      if (++this.#polls < 2) return { body: { id, status: "in_progress" } };
      const failure = { status: "failed", response: "cannot bind socket" };
      return { body: { id, ...(this.failsToReload ? failure : { status: "succeeded" }) } };
    });
  }

  #childRoutes(path: string, childrenFor: (request: Request) => Backends) {
    const show = ({ servers, ...child }: Json) => child;
    const one = (request: Request) => found(childrenFor(request)[request.params.name]);
    this.route(`GET ${path}`, (request) => ({
      body: Object.values(childrenFor(request)).map(show),
    }));
    this.route(`POST ${path}`, (request) => {
      const [children, { body }] = [childrenFor(request), request];
      if (children[body.name]) this.#refuse(request, 409, `${body.name} exists`);
      if (body.address === "unresolvable") throw new Refusal(400, "the address does not resolve");
      return { status: 201, body: show((children[body.name] = body)) };
    });
    this.route(`GET ${path}/{name}`, (request) => ({ body: show(one(request)) }));
    this.route(`PUT ${path}/{name}`, (request) => {
      const { servers } = one(request);
      const replaced = { ...request.body, ...(servers && { servers }) };
      return { body: show((childrenFor(request)[request.params.name] = replaced)) };
    });
    this.route(`DELETE ${path}/{name}`, (request) => {
      delete childrenFor(request)[one(request).name];
      return {};
    });
  }
}

function found<T>(thing: T | undefined) {
  if (thing === undefined) throw new Refusal(404, "not found", { code: 404, message: "missing" });
  return thing;
}
