import { hash } from "node:crypto";
import type { Json } from "../support/engine-output.js";
import { FakeApi, type Request } from "./fake-api.js";
import {
  asText,
  type Fields,
  fieldsLike,
  kindsIn,
  mapValues,
  refusal,
  written,
} from "./fastly-kinds.js";

export const FASTLY_TOKEN = "fake-token";

interface Version {
  number: number;
  active: boolean;
  locked: boolean;
  comment: string;
  /** By the path of a kind, and then by name. */
  children: Record<string, Record<string, Json>>;
  settings: Json;
  http3?: Json;
  package?: Buffer;
}

interface Service {
  fields: Json;
  versions: Version[];
}

const SERVICE = "/service/{service}";
const VERSION = `${SERVICE}/version/{version}`;

const SETTINGS = {
  "general.default_host": "",
  "general.default_ttl": 3600,
  "general.stale_if_error": false,
  "general.stale_if_error_ttl": 43200,
};
const LINKS = "director/backend";

/** Behaves as Fastly's API does: forms in, numbers out as text, locked versions, soft deletes. */
export class FastlyApi extends FakeApi {
  readonly services = new Map<string, Service>();
  /** Whether a clone gives its resource links new ids. Only the nested layout can follow that. */
  renewsIds = false;
  /** By snippet id, the content that no version holds. */
  readonly dynamicContent = new Map<string, string>();
  readonly kinds: Record<string, Fields>;
  #ticks = 0;

  /** `spec` is the published one, with no overlay. */
  constructor(spec: Json) {
    super();
    this.kinds = kindsIn(spec);
    this.#serviceRoutes();
    this.#versionRoutes();
    for (const kind of Object.keys(this.kinds)) this.#kindRoutes(kind);
    this.#linkRoutes();
    this.#singletonRoutes();
    this.#dynamicSnippetRoutes();
  }

  live(id: string) {
    return this.services.get(id)?.versions.find(({ active }) => active);
  }

  /** What somebody does by hand: clone, edit and activate. */
  releaseOutside(id: string, edit: (version: Version) => void) {
    const service = this.services.get(id)!;
    const draft = this.#clone(service, this.live(id)!);
    edit(draft);
    this.#activate(service, draft);
  }

  protected override admit({ headers }: Request) {
    if (headers["fastly-key"] !== FASTLY_TOKEN) {
      throw refusal(401, "Provided credentials are missing or invalid", "");
    }
  }

  #now() {
    return new Date(Date.UTC(2030, 0, 1, 0, 0, ++this.#ticks)).toISOString().replace(".000", "");
  }

  #stamps() {
    return { created_at: this.#now(), updated_at: this.#now(), deleted_at: null };
  }

  #service({ params }: Request) {
    const service = this.services.get(params.service!);
    if (service) return service;
    throw refusal(404, "Record not found", `Cannot find service '${params.service}'`);
  }

  #version(request: Request) {
    const version = this.#service(request).versions[Number(request.params.version) - 1];
    if (version) return version;
    throw refusal(404, "Record not found", `Cannot find version '${request.params.version}'`);
  }

  #draft(request: Request) {
    const version = this.#version(request);
    if (version.locked) throw refusal(422, "Version locked", `Version ${version.number} is locked`);
    return version;
  }

  #clone({ versions }: Service, source: Version) {
    const fresh = { number: versions.length + 1, active: false, locked: false };
    const draft = { ...structuredClone(source), ...fresh };
    for (const child of Object.values(draft.children).flatMap((kind) => Object.values(kind))) {
      const isRenewed = this.renewsIds && "resource_id" in child;
      Object.assign(child, this.#stamps(), isRenewed && { id: `link${this.#ticks}` });
    }
    versions.push(draft);
    return draft;
  }

  #activate({ versions }: Service, version: Version) {
    for (const each of versions) each.active = each === version;
    version.locked = true;
  }

  #serviceRoutes() {
    const takes = fieldsLike({ name: null, comment: "", customer_id: null, type: null });
    const reply = ({ fields, versions }: Service) => ({
      body: { ...fields, versions: versions.map((version) => summary(version, fields.id)) },
    });
    this.route("POST /service", (request) => {
      const id = `SU${this.services.size + 1}Z0isxPaozGVKXdv0eY`;
      const usual = { id, comment: "", customer_id: "x4xCwxxJ", type: "vcl", ...this.#stamps() };
      const children = Object.fromEntries([...Object.keys(this.kinds), LINKS].map((k) => [k, {}]));
      const first = { number: 1, active: false, locked: false, comment: "" };
      const fields = written(usual, request, takes);
      this.services.set(id, { fields, versions: [{ ...first, children, settings: SETTINGS }] });
      return reply(this.services.get(id)!);
    });
    this.route(`GET ${SERVICE}`, (request) => reply(this.#service(request)));
    this.route(`PUT ${SERVICE}`, (request) => {
      const service = this.#service(request);
      service.fields = { ...written(service.fields, request, takes), updated_at: this.#now() };
      return reply(service);
    });
    this.route(`DELETE ${SERVICE}`, (request) => {
      const { fields } = this.#service(request);
      if (fields.deleted_at) throw refusal(400, "Bad request", `Service ${fields.id} is deleted`);
      if (this.live(fields.id)) throw refusal(400, "Bad request", "The service is active");
      fields.deleted_at = this.#now();
      return { body: { status: "ok" } };
    });
  }

  #versionRoutes() {
    const act = (route: string, action: (request: Request) => Version | void) =>
      this.route(route, (request) => {
        return { body: summary(action(request) ?? this.#version(request), request.params.service) };
      });
    this.route(`GET ${SERVICE}/version`, (request) => ({
      body: this.#service(request).versions.map((each) => summary(each, request.params.service)),
    }));
    act(`PUT ${VERSION}`, (request) => {
      this.#draft(request).comment = written({}, request, fieldsLike({ comment: "" })).comment;
    });
    act(`PUT ${VERSION}/clone`, (r) => this.#clone(this.#service(r), this.#version(r)));
    act(`PUT ${VERSION}/activate`, (r) => this.#activate(this.#service(r), this.#version(r)));
    act(`PUT ${VERSION}/deactivate`, (r) => void (this.#version(r).active = false));
    this.route(`GET ${VERSION}/validate`, (request) => {
      const { domain, backend, condition } = this.#version(request).children as Json;
      const isOrphan = ({ request_condition: name }: Json) => name && !condition[name];
      const msg =
        (Object.keys(domain).length === 0 && "Version has no domains") ||
        (Object.values(backend).some(isOrphan) && "A backend names an unknown condition");
      return { body: { status: msg ? "error" : "ok", msg: msg || null } };
    });
    this.route(`GET ${VERSION}/settings`, (r) => ({
      body: this.#shown(r, this.#version(r).settings),
    }));
    this.route(`PUT ${VERSION}/settings`, (request) => {
      const draft = this.#draft(request);
      draft.settings = written(draft.settings, request, fieldsLike(SETTINGS));
      return { body: this.#shown(request, draft.settings) };
    });
  }

  #shown(request: Request, fields: Json) {
    const { number: version, locked } = this.#version(request);
    return asText({ ...fields, service_id: request.params.service, version, locked });
  }

  #kindRoutes(kind: string) {
    const takes = this.kinds[kind];
    const hasId = ["resource", "snippet", "acl", "dictionary", "pool"].includes(kind);
    const show = (request: Request, child: Json) => {
      const links = Object.values(this.#version(request).children[LINKS]);
      const own = links.filter(({ director_name }) => director_name === child.name);
      const backends = kind === "director" && { backends: own.map((one) => one.backend_name) };
      return this.#shown(request, { ...child, ...backends });
    };
    const key = kind === "resource" ? "id" : "name";
    const find = (version: Version, { params }: Request) => {
      const child = Object.values(version.children[kind]!).find((one) => one[key] === params.key);
      if (child) return child;
      throw refusal(404, "Record not found", `Couldn't find ${kind} '${params.key}'`);
    };
    const store = (request: Request, child: Json, oldName?: string) => {
      const { children } = this.#draft(request);
      if (child.name !== oldName && children[kind]![child.name]) {
        throw refusal(409, "Duplicate record", `Duplicate ${kind}: '${child.name}'`);
      }
      if (child.request_condition && !children.condition![child.request_condition]) {
        throw refusal(400, "Bad request", `Unknown condition '${child.request_condition}'`);
      }
      if (oldName !== undefined) delete children[kind]![oldName];
      if (kind === "backend") child.hostname = child.address;
      if (child.compression_codec === "gzip" && "gzip_level" in child) child.gzip_level = 3;
      if (child.dynamic && oldName === undefined) this.dynamicContent.set(child.id, child.content);
      if (child.dynamic) child.content = null;
      children[kind]![child.name] = { ...child, updated_at: this.#now() };
      return { body: show(request, children[kind]![child.name]) };
    };
    const [all, one] = [`${VERSION}/${kind}`, `${VERSION}/${kind}/{key}`];
    this.route(`GET ${all}`, (request) => {
      const children = Object.values(this.#version(request).children[kind]!).reverse();
      return { body: children.map((child) => show(request, child)) };
    });
    this.route(`POST ${all}`, (request) => {
      const usual = {
        ...mapValues(takes, (field) => field.usual),
        ...this.#stamps(),
        ...(hasId && { id: `${kind}${this.#ticks}` }),
      };
      return store(request, written(usual, request, takes));
    });
    this.route(`GET ${one}`, (r) => ({ body: show(r, find(this.#version(r), r)) }));
    this.route(`PUT ${one}`, (request) => {
      const old = find(this.#draft(request), request);
      return store(request, written(old, request, takes), old.name);
    });
    this.route(`DELETE ${one}`, (request) => {
      const draft = this.#draft(request);
      const { name } = find(draft, request);
      delete draft.children[kind]![name];
      for (const [id, link] of Object.entries(draft.children[LINKS]!)) {
        if (link[`${kind}_name`] === name) delete draft.children[LINKS]![id];
      }
      return { body: { status: "ok" } };
    });
  }

  #singletonRoutes() {
    const existing = (request: Request, name: "http3" | "package") => {
      const held = this.#version(request)[name];
      if (!held) throw refusal(404, "Record not found", `The version has no ${name}`);
      const metadata = name === "package" && { size: held.length, hashsum: hash("sha512", held) };
      return { body: this.#shown(request, metadata ? { id: "package1", metadata } : held) };
    };
    this.route(`GET ${VERSION}/http3`, (request) => existing(request, "http3"));
    this.route(`POST ${VERSION}/http3`, (request) => {
      const usual = { feature_revision: 1 };
      this.#draft(request).http3 = written(usual, request, fieldsLike(usual));
      return existing(request, "http3");
    });
    this.route(`DELETE ${VERSION}/http3`, (request) => {
      existing(request, "http3");
      delete this.#draft(request).http3;
      return { body: { status: "ok" } };
    });
    this.route(`GET ${VERSION}/package`, (request) => existing(request, "package"));
    this.route(`PUT ${VERSION}/package`, async (request) => {
      const headers = { "content-type": request.headers["content-type"]! };
      const file = (await new Response(request.bytes, { headers }).formData()).get("package");
      if (!(file instanceof Blob)) throw refusal(400, "Bad request", "package must be a file");
      this.#draft(request).package = Buffer.from(await file.arrayBuffer());
      return existing(request, "package");
    });
  }

  #dynamicSnippetRoutes() {
    const show = ({ params: { service, id } }: Request) => {
      if (!this.dynamicContent.has(id)) throw refusal(404, "Record not found", "No such snippet");
      const content = this.dynamicContent.get(id);
      return { body: { service_id: service, snippet_id: id, content } };
    };
    this.route(`GET ${SERVICE}/snippet/{id}`, show);
    this.route(`PUT ${SERVICE}/snippet/{id}`, (request) => {
      const { content } = written(show(request).body, request, fieldsLike({ content: "" }));
      this.dynamicContent.set(request.params.id, content);
      return show(request);
    });
  }

  /** A director's backends go when either end does. */
  #linkRoutes() {
    const path = `${VERSION}/director/{director}/backend/{backend}`;
    const idOf = ({ params }: Request) => `${params.director}>${params.backend}`;
    const existing = (version: Version, request: Request) => {
      const link = version.children[LINKS]![idOf(request)];
      if (link) return { body: this.#shown(request, link) };
      throw refusal(404, "Record not found", "Couldn't find the director's backend");
    };
    this.route(`GET ${path}`, (request) => existing(this.#version(request), request));
    this.route(`POST ${path}`, (request) => {
      const { children } = this.#draft(request);
      const { director, backend } = request.params;
      if (children.director![director!] && children.backend![backend!]) {
        children[LINKS]![idOf(request)] = { director_name: director, backend_name: backend };
      }
      return existing(this.#draft(request), request);
    });
    this.route(`DELETE ${path}`, (request) => {
      existing(this.#draft(request), request);
      delete this.#draft(request).children[LINKS]![idOf(request)];
      return { body: { status: "ok" } };
    });
  }
}

function summary({ number, active, locked, comment }: Version, service_id: string | undefined) {
  return { number, active, locked, comment, service_id };
}
