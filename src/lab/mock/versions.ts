import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import type { Versions } from "../../definition/versioning.js";
import { jsonAt, withJsonAt } from "../../runtime/api.js";
import { Decimal, fromLiteral, isScalar, type Json } from "../../runtime/values/index.js";
import type { Collection } from "./collection.js";
import {
  type RoutedRequest,
  type MockReply,
  type Parameters,
  Refusal,
  type Route,
} from "./exchange.js";
import { withAll } from "./fields.js";
import { pageOf } from "./paging.js";
import type { Replies } from "./replies.js";
import { objectIn } from "./writing.js";

const VERSION = "$version";

interface Version {
  readonly number: number;
  active: boolean;
  /** It has been live. */
  locked: boolean;
  marker: string;
}

/** The versions of every parent of one kind. A new parent has one empty draft. */
export class VersionStore {
  /** The collections whose objects each belong to one version. */
  readonly children: Collection[] = [];
  /** The key is the parent's serial. */
  readonly #histories = new Map<number, Version[]>();

  constructor(
    private readonly model: Versions,
    private readonly parents: Collection,
    private readonly replies: Replies,
  ) {}

  routes(): Route[] {
    const { list, clone, update, validate, activate, deactivate } = this.model;
    const route = (
      operation: Operation | undefined,
      act: (call: RoutedRequest) => Json,
    ): Route[] =>
      operation ? [{ operation, serve: (call) => this.#reply(operation, act(call)) }] : [];
    const show = (version: Version): Json => this.#show(version);
    return [
      {
        operation: list,
        fit: () => 1,
        serve: ({ url, parameters }) => pageOf(list, url, this.#history(parameters), show),
      },
      ...route(clone, (call) => show(this.#clone(call.parameters))),
      ...route(update, (call) => show(this.#mark(call))),
      ...route(validate, (call) => this.#validate(call.parameters)),
      ...route(activate, (call) => show(this.#activate(call.parameters))),
      ...route(deactivate, (call) => show(this.#deactivate(call.parameters))),
    ];
  }

  /** Refuses a child's request if its version is missing, or if it writes to one that was live. */
  admit(parameters: Parameters, isWrite: boolean): void {
    if (own(parameters, VERSION) === undefined) return;
    const { number, locked } = this.#version(parameters);
    if (isWrite && locked) throw new Refusal(409, `Version ${number} is locked. Clone it first.`);
  }

  /** It refuses to delete a parent that is live, if the API can take it offline. */
  admitDeletion(serial: number): void {
    if (this.model.deactivate && this.#histories.get(serial)?.some(({ active }) => active)) {
      throw new Refusal(409, "A version is active. Deactivate it first.");
    }
  }

  #reply(operation: Operation, json: Json): MockReply {
    const status = this.replies.status(operation);
    const body = withJsonAt(undefined, operation.envelope ?? [], json);
    return { status, body };
  }

  /** The texts that find the parent, by the names that `Versions.parameters` has. */
  #parentIn(parameters: Parameters): Parameters {
    const text = (name: string): string | undefined =>
      own(parameters, `$${name}`) ?? own(parameters, name);
    return mapRecord(this.model.parameters, (_, name) => text(name));
  }

  #history(parameters: Parameters): Version[] {
    const address = Object.entries(this.#parentIn(parameters)).map(
      ([name, text]) => [own(this.model.parameters, name) ?? name, text] as const,
    );
    const parent = this.parents.find(Object.fromEntries(address));
    if (!parent || parent.isDeleted) {
      throw new Refusal(404, `There is no such ${this.parents.name}.`);
    }
    const history = this.#histories.get(parent.serial) ?? [draft(1)];
    this.#histories.set(parent.serial, history);
    return history;
  }

  #version(parameters: Parameters): Version {
    const version = this.#history(parameters)[Number(own(parameters, VERSION)) - 1];
    if (!version) throw new Refusal(404, "There is no such version.");
    return version;
  }

  #clone(parameters: Parameters): Version {
    const [history, source] = [this.#history(parameters), this.#version(parameters)];
    const copy = { ...draft(history.length + 1), marker: source.marker };
    history.push(copy);
    const inSource = { ...parameters, ...this.#parentIn(parameters) };
    for (const children of this.children) {
      for (const child of children.within(inSource)) {
        children.put({
          ...child,
          parameters: { ...child.parameters, [VERSION]: String(copy.number) },
        });
      }
    }
    return copy;
  }

  #mark({ parameters, body }: RoutedRequest): Version {
    this.admit(parameters, true);
    const { update, fields } = this.model;
    const version = this.#version(parameters);
    const object = update && objectIn(update, body);
    const marker = fields.marker === undefined ? null : jsonAt(object, fields.marker.split("."));
    if (isScalar(marker)) version.marker = String(marker);
    return version;
  }

  #validate(parameters: Parameters): Json {
    this.admit(parameters, false);
    return fromDotted(
      Object.entries(this.model.valid ?? {}).map(([at, v]) => [at, fromLiteral(v)]),
    );
  }

  #activate(parameters: Parameters): Version {
    const version = this.#version(parameters);
    for (const other of this.#history(parameters)) other.active = false;
    return Object.assign(version, { active: true, locked: true });
  }

  #deactivate(parameters: Parameters): Version {
    const version = this.#version(parameters);
    if (!version.active) throw new Refusal(409, `Version ${version.number} is not active.`);
    return Object.assign(version, { active: false });
  }

  #show({ number, active, locked, marker }: Version): Json {
    const { fields } = this.model;
    return fromDotted([
      [fields.number, Decimal.from(number)],
      [fields.active, active],
      [fields.locked, locked],
      [fields.marker, marker],
    ]);
  }
}

function draft(number: number): Version {
  return { number, active: false, locked: false, marker: "" };
}

function fromDotted(fields: readonly (readonly [string | undefined, Json])[]): Json {
  return withAll(
    {},
    fields.map(([dotted, value]) => [dotted?.split("."), value]),
  );
}
