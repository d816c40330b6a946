import type { Json } from "../support/engine-output.js";
import { FakeApi, Refusal, type Request } from "./fake-api.js";

const POLICY = "/policies/7";
const VERSION = `${POLICY}/versions/{version}`;

/** The server of specs/firewall.yaml, with one policy. A release ends at the third look at it. */
export class FirewallApi extends FakeApi {
  policy: Json;
  readonly versions: Json[] = [];
  /** By network, the version that is live. */
  readonly live: Record<string, Json> = {};
  /** Each version that went live, as "NETWORK number". */
  readonly wentLive: string[] = [];
  readonly #jobs: Json[] = [];

  constructor() {
    super();
    const policy = () => ({ body: this.#found(this.policy) });
    this.route("POST /policies", ({ body }) => {
      this.copy({ notes: "", rules: {} });
      return { status: 201, body: (this.policy = { ...body, id: 7 }) };
    });
    this.route(`GET ${POLICY}`, policy);
    this.route(`DELETE ${POLICY}`, () => {
      if (Object.keys(this.live).length > 0) throw new Refusal(409, "it is active");
      this.policy = undefined;
      return {};
    });
    this.#versionRoutes();
    this.#ruleRoutes();
    this.route("POST /releases", ({ body: { action, network, targets } }) => {
      const [{ policyId, version }] = targets;
      if (policyId !== 7 || typeof version !== "number") throw new Refusal(400, "ids are numbers");
      this.#refuseWhileBusy();
      const job = {
        action,
        network,
        version: this.versions[version - 1],
        looks: 0,
        status: "QUEUED",
      };
      return { status: 202, body: { releaseId: this.#jobs.push(job), status: job.status } };
    });
    this.route("GET /releases/{id}", ({ params }) => {
      this.#work();
      const { status, reason } = this.#jobs[+params.id - 1];
      return { body: { releaseId: +params.id, status, reason } };
    });
  }

  copy({ notes, rules }: Json) {
    this.versions.push({ version: this.versions.length + 1, notes, rules: structuredClone(rules) });
    return this.versions.at(-1);
  }

  release(version: Json, network: string) {
    this.live[network] = Object.assign(version, { frozen: true });
    this.wentLive.push(`${network} ${version.version}`);
  }

  get #running() {
    return this.#jobs.find(({ status }) => status === "QUEUED");
  }

  #refuseWhileBusy() {
    if (this.#running) throw new Refusal(409, "a release is under way");
  }

  /** No network takes a rule that denies everything. */
  #work() {
    const job = this.#running;
    if (!job || ++job.looks < 3) return;
    const rules = Object.values<Json>(job.version.rules);
    job.status = "RELEASED";
    if (job.action === "DEACTIVATE") delete this.live[job.network];
    else if (!rules.some(({ path, action }) => path === "/" && action === "deny"))
      this.release(job.version, job.network);
    else Object.assign(job, { status: "REJECTED", reason: "The whole site would be blocked" });
  }

  #found<T>(thing: T | undefined) {
    if (!thing) throw new Refusal(404, "not found");
    return thing;
  }

  #at({ method, params }: Request) {
    const version = this.#found(this.versions[+params.version - 1]);
    if (method !== "GET" && version.frozen) throw new Refusal(403, "the version is frozen");
    return version;
  }

  #versionRoutes() {
    const statusIn = (version: Json, network: string) => {
      const isPending = this.#running?.version === version && this.#running.network === network;
      return {
        status: isPending ? "Pending" : this.live[network] === version ? "Active" : "Inactive",
      };
    };
    this.route(`GET ${POLICY}/versions`, () => {
      this.#work();
      const versions = this.versions.toReversed().map((one) => ({
        ...{ version: one.version, notes: one.notes, frozen: one.frozen ?? false },
        ...{ staging: statusIn(one, "STAGING"), production: statusIn(one, "PRODUCTION") },
      }));
      return { body: { versions } };
    });
    this.route(`POST ${POLICY}/versions`, ({ body: { copyOf } }) => {
      if (typeof copyOf !== "number") throw new Refusal(400, "copyOf is a number");
      this.#refuseWhileBusy();
      const { version } = this.copy(this.versions[copyOf - 1]);
      return { status: 201, body: { versionLink: `${POLICY}/versions/${version}?view=full` } };
    });
    this.route(`PUT ${VERSION}/notes`, (request) => {
      this.#at(request).notes = request.body.text;
      return {};
    });
  }

  #ruleRoutes() {
    const rule = (request: Request) => this.#found(this.#at(request).rules[request.params.name]);
    const save = (request: Request) => ({
      body: (this.#at(request).rules[request.body.name] = request.body),
    });
    this.route(`GET ${VERSION}/rules`, (request) => ({
      body: Object.values(this.#at(request).rules),
    }));
    this.route(`POST ${VERSION}/rules`, save);
    this.route(`GET ${VERSION}/rules/{name}`, (request) => ({ body: rule(request) }));
    this.route(`PUT ${VERSION}/rules/{name}`, (request) => rule(request) && save(request));
    this.route(`DELETE ${VERSION}/rules/{name}`, (request) => {
      delete this.#at(request).rules[rule(request).name];
      return {};
    });
  }
}
