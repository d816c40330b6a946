import type { Json } from "../support/engine-output.js";
import { FakeApi, Refusal, type Reply, type Request } from "./fake-api.js";

/** A collection at `/queues`. A test gives it its habits by replacing members. */
export class StoreApi extends FakeApi {
  readonly objects = new Map<string, Json>();
  /** The field that an object is stored under. */
  key = "id";
  /** What is stored for a write. By default a PATCH merges the top level, and a PUT replaces. */
  save = (sent: Json, old: Json, { method }: Request): Json =>
    method === "PATCH" ? { ...old, ...sent } : sent;
  /** The body of a reply. */
  show: (stored: Json, request: Request) => Json = (stored) => stored;
  /** Stands between a request and its usual handling. */
  around: (request: Request, usual: () => Reply) => Reply | Promise<Reply> = (_, usual) => usual();
  #count = 0;

  constructor(collection = "/queues") {
    super();
    const serve = (request: Request) => this.around(request, () => this.#answer(request));
    this.route(`POST ${collection}`, serve);
    for (const method of ["GET", "PUT", "PATCH", "DELETE"])
      this.route(`${method} ${collection}/{key}`, serve);
  }

  /** The object that was written last. */
  get last(): Json {
    return [...this.objects.values()].at(-1);
  }

  #answer(request: Request): Reply {
    const { method, params, body } = request;
    const old = this.objects.get(params.key);
    if (method !== "POST" && !old) throw new Refusal(404, "no such queue");
    if (method === "GET") return { body: this.show(structuredClone(old), request) };
    if (method === "DELETE") return { status: this.objects.delete(params.key) ? 204 : 404 };
    const id = this.key === "id" ? { id: old?.id ?? `q${++this.#count}` } : {};
    const fields = Object.entries({ ...id, ...this.save(body, old, request) });
    const stored = Object.fromEntries(fields.filter(([, one]) => (one ?? null) !== null));
    this.objects.delete(params.key);
    this.objects.set(stored[this.key], stored);
    return { status: old ? 200 : 201, body: this.show(structuredClone(stored), request) };
  }
}
