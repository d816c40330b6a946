import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import {
  cloneResult,
  type Environment,
  type VersionFlag,
  type VersionOperation,
  type Versions,
} from "../../definition/versioning.js";
import { jsonAt, withJsonAt } from "../../runtime/api.js";
import { Decimal, fromLiteral, isScalar, type Json } from "../../runtime/values/index.js";
import type { Collection } from "./collection.js";
import type { MockContext } from "./context.js";
import { type RoutedRequest, type Parameters, Refusal, type MockRoute } from "./exchange.js";
import { withAll } from "./fields.js";
import { pageOf } from "./paging.js";
import { hasConstants, placeholderValues } from "./version-values.js";
import { objectIn } from "./writing.js";

const VERSION = "$version";

interface MockVersion {
  readonly number: number;
  /** Its children are stored under this. It is the number, unless the client names the draft. */
  readonly id: string;
  readonly source?: MockVersion;
  /** The version is live in these environments. An API without any has one, named "". */
  readonly liveIn: Set<string>;
  /** The version has been live. */
  locked: boolean;
  isDiscarded?: boolean;
  marker: string;
}

/** What an operation answers, and what it does once its task has ended. */
type Act = (parameters: Parameters, call: RoutedRequest) => { json: Json; effect?: () => void };

/**
 * A store holds the versions of every parent of one kind. A new parent has one empty version, which
 * is live if the API has a `live` operation and else a draft.
 */
export class VersionStore {
  /** Each object of these collections belongs to one version. */
  readonly children: Collection[] = [];
  /** Where the reply to `live` holds the objects of a collection. */
  readonly inLive = new Map<Collection, Path>();
  /** The key is the parent's serial, or the parameters of one that has no object. */
  readonly #histories = new Map<number | string, MockVersion[]>();
  readonly #environments: [
    name: string,
    Pick<Environment, "activate" | "deactivate"> & Partial<Environment>,
  ][];

  /** @param parents This collection is missing where the parent is always there. */
  constructor(
    private readonly model: Versions,
    private readonly parents: Collection | undefined,
    private readonly context: MockContext,
  ) {
    const { environments, activate, deactivate, fields } = model;
    this.#environments = Object.entries(
      environments ?? { "": { activate, deactivate, active: fields.active } },
    );
  }

  routes(): MockRoute[] {
    const { list, live, clone, update, validate, seal, discard } = this.model;
    const route = (operation: VersionOperation | undefined, act: Act): MockRoute[] =>
      operation ? [this.#route(operation, act)] : [];
    const listing = (operation: Operation): MockRoute => ({
      operation,
      fit: () => 1,
      serve: ({ url, parameters }) => {
        const all = this.#history(parameters).filter(
          (one) => !one.isDiscarded && !(live && one.locked),
        );
        return pageOf(operation, url, all, (one) => this.#show(one, operation, [0]));
      },
    });
    return [
      ...(list ? [listing(list)] : []),
      ...route(live, (parameters) => ({ json: live ? this.#live(live, parameters) : null })),
      ...route(clone, (parameters) => {
        const copy = this.#clone(parameters);
        const named = { ...clone, envelope: [], result: cloneResult(this.model) };
        const isVersion = !live && !clone.result;
        const shown = withJsonAt(undefined, clone.envelope ?? [], this.#show(copy, clone));
        return { json: isVersion ? shown : this.#naming(named, copy.id, {}) };
      }),
      ...route(update, (parameters, call) => ({
        json: this.#show(this.#mark(parameters, call), update),
      })),
      ...route(validate, (parameters) => ({ json: this.#verdict(parameters, validate) })),
      ...route(seal, (parameters) => {
        const sealed = String(this.#version(parameters).number);
        return { json: seal ? this.#naming(seal, sealed, this.#verdict(parameters, seal)) : null };
      }),
      ...this.#environments.flatMap(([name, { activate, deactivate }]) => [
        ...route(activate, (parameters) => this.#activate(parameters, name, activate)),
        ...route(deactivate, (parameters) => this.#deactivate(parameters, name, deactivate)),
      ]),
      ...route(discard, (parameters) => {
        this.admit(parameters, true);
        return { json: {}, effect: () => (this.#version(parameters).isDiscarded = true) };
      }),
    ];
  }

  /**
   * A child's parameters get the version under which it is stored. A missing version is refused,
   * and so is a write to one that has been live.
   */
  admit(parameters: Parameters, isWrite: boolean): Parameters {
    const isNamed = own(parameters, VERSION) !== undefined;
    if (!isNamed && !this.model.carried) return parameters;
    const version = isNamed ? this.#version(parameters) : this.#liveVersion(parameters);
    if (isWrite && version.locked)
      throw new Refusal(409, `Version ${version.number} is locked. Clone it first.`);
    return { ...parameters, [VERSION]: version.id };
  }

  /** The check refuses to delete a parent that is live, if the API can take it offline. */
  admitDeletion(serial: number): void {
    const isLive = (name: string): boolean =>
      this.#histories.get(serial)?.some(({ liveIn }) => liveIn.has(name)) ?? false;
    if (this.#environments.some(([name, { deactivate }]) => deactivate && isLive(name)))
      throw new Refusal(409, "A version is active. Deactivate it first.");
  }

  #route(operation: VersionOperation, act: Act): MockRoute {
    const { replies, tasks } = this.context;
    return {
      operation,
      // A resource may have the same operation, as a branch has those of a draft.
      fit: (call) => (hasConstants(operation, call) ? 3 : -3),
      serve: (call) => {
        const { json, effect = () => undefined } = act(placeholderValues(operation, call), call);
        const status = replies.status(operation);
        return tasks.run(operation, call, {
          effect,
          reply: status === 204 ? { status } : { status, body: json },
        });
      },
    };
  }

  /** These texts find the parent, under the names that `Versions.parameters` has. */
  #parentIn(parameters: Parameters): Parameters {
    const text = (name: string): string | undefined =>
      own(parameters, `$${name}`) ?? own(parameters, name);
    return mapRecord(this.model.parameters, (_, name) => text(name));
  }

  #history(parameters: Parameters): MockVersion[] {
    const address = Object.entries(this.#parentIn(parameters)).map(
      ([name, text]) => [own(this.model.parameters, name) ?? name, text] as const,
    );
    const parent = this.parents?.find(Object.fromEntries(address));
    if (this.parents && (!parent || parent.isDeleted))
      throw new Refusal(404, `There is no such ${this.parents.name}.`);
    const key = parent?.serial ?? JSON.stringify(address);
    const isLive = this.model.live !== undefined;
    const first = {
      number: 1,
      id: "1",
      liveIn: new Set(isLive ? [""] : []),
      locked: isLive,
      marker: "",
    };
    const history = this.#histories.get(key) ?? [first];
    this.#histories.set(key, history);
    return history;
  }

  #version(parameters: Parameters, names = [VERSION, "$sealed"]): MockVersion {
    const [text] = names.flatMap((name) => own(parameters, name) ?? []);
    const version = this.#history(parameters).find(({ id, number }) =>
      [id, String(number)].includes(text ?? ""),
    );
    if (!version || version.isDiscarded) throw new Refusal(404, "There is no such version.");
    return version;
  }

  #liveVersion(parameters: Parameters): MockVersion {
    const version = this.#history(parameters).find(({ liveIn }) => liveIn.size > 0);
    if (!version) throw new Refusal(404, "No version is live.");
    return version;
  }

  #live(operation: VersionOperation, parameters: Parameters): Json {
    const { id, number } = this.#liveVersion(parameters);
    const held = [...this.inLive].map(([children, path]): [Path, Json] => {
      const all = children.within({ ...parameters, [VERSION]: id }).filter((one) => !one.isDeleted);
      return [path, all.map((one) => this.context.replies.object(children, one))];
    });
    return this.#naming(operation, String(number), withAll({}, held));
  }

  #clone(parameters: Parameters): MockVersion {
    const history = this.#history(parameters);
    const names = ["$source", VERSION].filter((name) => own(parameters, name) !== undefined);
    const source =
      names.length > 0 ? this.#version(parameters, names) : this.#liveVersion(parameters);
    const number = history.length + 1;
    const { carried, draftName } = this.model;
    const named = own(parameters, `$${draftName ?? (carried ? "unique" : "")}`);
    if (history.some((one) => one.id === named && !one.isDiscarded))
      throw new Refusal(409, "There is such a version already.");
    const marker = own(parameters, "$marker") ?? source.marker;
    const copy = {
      number,
      id: named ?? String(number),
      source,
      liveIn: new Set<string>(),
      locked: false,
      marker,
    };
    history.push(copy);
    const inSource = { ...parameters, ...this.#parentIn(parameters), [VERSION]: source.id };
    for (const children of this.children) {
      for (const child of children.within(inSource))
        children.put({ ...child, parameters: { ...child.parameters, [VERSION]: copy.id } });
    }
    return copy;
  }

  #mark(parameters: Parameters, { body }: RoutedRequest): MockVersion {
    this.admit(parameters, true);
    const { update, fields } = this.model;
    const version = this.#version(parameters);
    const object = update && objectIn(update, body);
    const inField = fields.marker === undefined ? null : jsonAt(object, fields.marker.split("."));
    const marker = own(parameters, "$marker") ?? inField;
    if (isScalar(marker)) version.marker = String(marker);
    return version;
  }

  #verdict(parameters: Parameters, operation: Operation | undefined): Json {
    this.admit(parameters, false);
    const fields = Object.entries(this.model.valid ?? {}).map(
      ([at, value]) =>
        [[...(operation?.envelope ?? []), ...at.split(".")], fromLiteral(value)] as const,
    );
    return withAll({}, fields);
  }

  #activate(parameters: Parameters, environment: string, operation: Operation): ReturnType<Act> {
    const version = this.#version(parameters);
    if (this.model.live && version.source !== this.#liveVersion(parameters))
      throw new Refusal(409, "Another version has gone live since this draft was made.");
    const effect = (): void => {
      for (const other of this.#history(parameters)) other.liveIn.delete(environment);
      version.liveIn.add(environment);
      version.locked = true;
    };
    const liveIn = new Set([...version.liveIn, environment]);
    return { json: this.#show({ ...version, liveIn, locked: true }, operation), effect };
  }

  #deactivate(parameters: Parameters, environment: string, operation?: Operation): ReturnType<Act> {
    const named = own(parameters, VERSION) !== undefined;
    const version = named ? this.#version(parameters) : this.#liveVersion(parameters);
    if (!version.liveIn.has(environment))
      throw new Refusal(409, `Version ${version.number} is not active.`);
    const json = this.#show({ ...version, liveIn: new Set() }, operation);
    return { json, effect: () => version.liveIn.delete(environment) };
  }

  /** The id goes where the operation's reply names what it made. */
  #naming(operation: VersionOperation, id: string, json: Json): Json {
    const { result } = operation;
    return result ? withJsonAt(json, result, this.#typed(id, operation, result)) : json;
  }

  #typed(id: string, operation: Operation | undefined, path: Path): Json {
    const { contract } = this.context;
    const schema = operation && contract.below(contract.replySchema(operation), path);
    const isText = schema && contract.reader.flatten(schema).type === "string";
    return (isText ?? false) ? id : (Decimal.parse(id) ?? id);
  }

  #show(
    { id, liveIn, locked, marker }: MockVersion,
    operation: Operation | undefined,
    at: Path = [],
  ): Json {
    const { fields } = this.model;
    const number = fields.number.split(".");
    const flags = this.#environments.map(
      ([name, { active }]) => [active, liveIn.has(name)] as const,
    );
    // Flags that share a field must not undo one that is set.
    const facts = [...flags, [fields.locked, locked] as const].sort(
      ([, a], [, b]) => Number(a) - Number(b),
    );
    return withAll({}, [
      [number, this.#typed(id, operation, [...at, ...number])],
      ...facts.flatMap(([flag, isSet]) => flagField(flag, isSet)),
      [fields.marker?.split("."), marker],
    ]);
  }
}

/** A status word is left out where it does not apply. */
function flagField(flag: VersionFlag | undefined, isSet: boolean): [Path, Json][] {
  if (typeof flag === "string") return [[flag.split("."), isSet]];
  if (!flag || !isSet) return [];
  const path = flag.field.split(".").map((step) => (step === "*" ? 0 : step));
  return [[path, fromLiteral(flag.values[0] ?? null)]];
}
