import type { Json } from "../support/engine-output.js";
import { FakeApi, Refusal, type Request } from "./fake-api.js";

const API = "/apis/shop";
const REVISION = `${API};rev={rev}`;

/** The server of specs/portal.yaml, with one API. Its first revision is current from the start. */
export class PortalApi extends FakeApi {
  api: Json;
  /** By number. */
  readonly revisions: Record<string, Json> = {};
  current = "1";
  /** The routes of each revision that a release made current. */
  readonly wentLive: Json[] = [];
  readonly #releases = new Set<string>();

  constructor() {
    super();
    const found = <T>(thing: T | undefined) => {
      if (!thing) throw new Refusal(404, "not found");
      return thing;
    };
    const numberIn = (link: string) => found(/^\/apis\/shop;rev=(\d+)$/.exec(link))[1];
    const routes = ({ method, params: { rev } }: Request) => {
      if (method !== "GET" && rev === this.current) throw new Refusal(409, "it is current");
      return found(this.revisions[rev]).routes;
    };
    this.route(`GET ${API}`, () => ({ body: found(this.api) }));
    this.route(`PUT ${API}`, ({ body }) => {
      this.revisions[1] ??= { description: "", routes: {} };
      return { status: 201, body: (this.api = body) };
    });
    this.route(`DELETE ${API}`, () => ({ body: (this.api = undefined) }));
    this.route(`GET ${API}/revisions`, () => ({
      body: Object.entries(this.revisions).map(([revision, { description }]) => ({
        ...{ revision, description },
        state: revision === this.current ? "current" : "offline",
      })),
    }));
    this.route(`PUT ${REVISION}`, ({ params: { rev }, body: { source, description } }) => {
      if (this.revisions[rev]) throw new Refusal(409, "the number is taken");
      const copied = structuredClone(found(this.revisions[numberIn(source)]).routes);
      this.revisions[rev] = { description, routes: copied };
      return { status: 201 };
    });
    this.route(`DELETE ${REVISION}`, (request) => {
      routes(request);
      delete this.revisions[request.params.rev];
      return {};
    });
    this.route(`PUT ${API}/releases/{id}`, ({ params: { id }, body: { target } }) => {
      if (this.#releases.has(id)) throw new Refusal(409, "there is such a release");
      this.#releases.add(id);
      this.wentLive.push(structuredClone(found(this.revisions[numberIn(target)]).routes));
      this.current = numberIn(target);
      return { status: 201 };
    });
    const item = `${REVISION}/routes/{name}`;
    this.route(`GET ${REVISION}/routes`, (request) => ({ body: Object.values(routes(request)) }));
    this.route(`GET ${item}`, (request) => ({ body: found(routes(request)[request.params.name]) }));
    this.route(`PUT ${item}`, (request) => {
      const { params, body } = request;
      if (!body.path.startsWith("/")) throw new Refusal(422, "a path starts with a slash");
      return { status: 201, body: (routes(request)[params.name] = { ...body, name: params.name }) };
    });
    this.route(`DELETE ${item}`, (request) => {
      delete routes(request)[request.params.name];
      return {};
    });
  }
}
