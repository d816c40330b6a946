import { placeholdersIn } from "../../definition/address.js";
import type { Operation } from "../../definition/operation.js";
import { parsePath, shapeOf } from "../../generator/infer/operations/path-template.js";
import type { Collection } from "./collection.js";
import type { Contract } from "./contract.js";
import { type Parameters, Refusal } from "./exchange.js";
import { Replies } from "./replies.js";
import { Tasks } from "./tasks.js";

/** The routes of one mock share a context. */
export class MockContext {
  readonly replies: Replies;
  readonly tasks: Tasks;
  /** The key is the shape of the path that reads one object. */
  readonly #parents = new Map<string, Collection[]>();
  #serial = 100;

  constructor(readonly contract: Contract) {
    this.replies = new Replies(contract);
    this.tasks = new Tasks(contract, this.replies);
  }

  nextSerial(): number {
    return ++this.#serial;
  }

  /** From now on, a path below one of its objects needs that object. */
  register(collection: Collection): void {
    const { read, create } = collection.operations;
    const { segments } = parsePath(read.path);
    if (!create || read.find || !segments.at(-1)?.parameters.length) return;
    const shape = shapeOf(segments);
    this.#parents.set(shape, [...(this.#parents.get(shape) ?? []), collection]);
  }

  /** The check refuses a request below an object that does not exist. */
  requireParents(operation: Operation, parameters: Parameters, asker?: Collection): void {
    const { segments } = parsePath(operation.path);
    const texts = placeholdersIn(operation.path).map((name) => parameters[name] ?? "");
    for (let length = 1; length < segments.length; length++) {
      const candidates = this.#parents.get(shapeOf(segments.slice(0, length))) ?? [];
      const [first] = candidates;
      if (!first || (asker && candidates.includes(asker))) continue;
      if (candidates.some((parents) => holds(parents, texts))) continue;
      throw new Refusal(404, `There is no such ${first.name}.`);
    }
  }
}

function holds(parents: Collection, texts: readonly string[]): boolean {
  const names = placeholdersIn(parents.operations.read.path);
  const parent = parents.find(Object.fromEntries(names.map((name, at) => [name, texts[at] ?? ""])));
  return parent !== undefined && !parent.isDeleted;
}
