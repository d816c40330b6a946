import { own } from "../../definition/records.js";
import {
  Expression,
  type HclBlock,
  type HclObject,
  referenceTo,
  writtenForm,
} from "../../generator/samples/index.js";
import { importIdAttribute } from "../../runtime/api.js";
import { formatImportId, timeoutsName } from "../../runtime/schemas.js";
import { isScalar, type ObjectValue } from "../../runtime/values/index.js";
import {
  addressAttributes,
  type AuthorValues,
  type Chosen,
  type GivenValues,
  isSingleton,
  type Link,
  merge,
} from "../sandbox/index.js";
import type { Step, StepResult } from "./result.js";
import { type Field, withValue } from "../sandbox/fields.js";
import { ObjectValues } from "../sandbox/object-values.js";

export interface InstanceOptions {
  /** The name is the provider's. */
  readonly provider: string;
  readonly values: AuthorValues;
  /** The suffix is the run's, as `values` holds it. */
  readonly suffix: string;
}

/**
 * A test object is one object of a run. A subject goes through every step. A parent only holds the
 * subjects of other resources, so that nothing done to a subject can disturb another.
 */
export class TestObject {
  readonly address: string;
  /** Its invented names hold this. */
  readonly suffix: string;
  readonly values: ObjectValues;
  readonly steps: Partial<Record<Step, StepResult>> = {};
  readonly parents: { readonly link: Link; readonly instance: TestObject }[] = [];
  /** An activation puts these subjects live. */
  readonly components: TestObject[] = [];
  readonly gaps: string[] = [];
  readonly notes: string[] = [];
  /** The server refused each invented value of these fields, in these words. */
  readonly refused = new Map<Field, string>();
  /** For each configuration that was refused, this says whether another was found. */
  readonly lessons = new Map<string, Promise<boolean>>();
  /** The next engine run gives it these values. */
  current: HclObject;
  /** The last apply that succeeded gave it these values. */
  applied: HclObject | undefined;
  /** The engine last saw this configuration. */
  config = "";

  constructor(
    readonly chosen: Chosen,
    readonly role: "subject" | "parent",
    serial: number,
    private readonly options: InstanceOptions,
  ) {
    const { name } = chosen;
    // All have one length, so that none is the start of another.
    const suffix = options.suffix + serial.toString(36).padStart(3, "0");
    const personal = (given: GivenValues = {}): GivenValues =>
      JSON.parse(JSON.stringify(given).replaceAll(options.suffix, suffix)) as GivenValues;
    this.suffix = suffix;
    this.address = `${options.provider}_${name}.${role}`;
    this.values = new ObjectValues(chosen, {
      role,
      suffix,
      given: personal(chosen.given),
      updates: personal(options.values.updates.get(name)),
    });
    this.current = this.values.created();
  }

  /** The names of all the run's objects hold this. */
  get runSuffix(): string {
    return this.options.suffix;
  }

  get hasFailed(): boolean {
    return Object.values(this.steps).some(({ status }) => status === "failed");
  }

  /** A new object's create cannot hit one that is there already. Many a create is an upsert. */
  isSurelyNew(): boolean {
    const { resource, links } = this.chosen;
    const path = addressAttributes(resource);
    const isInOwnParent = links.some(({ attribute }) => path.includes(attribute));
    return isSingleton(resource) || isInOwnParent || this.values.hasOwnKey();
  }

  /** The lineage is the instance and the parents that it needs. */
  lineage(): TestObject[] {
    return [...new Set([...this.parents.flatMap(({ instance }) => instance.lineage()), this])];
  }

  /** A configuration that has the instance must have these too. */
  company(): Set<TestObject> {
    const children = this.components.filter(({ hasFailed }) => !hasFailed);
    return new Set([this, ...children].flatMap((one) => one.lineage()));
  }

  block(values: HclObject, timeout?: string): HclBlock {
    const linked = this.parents.reduce((all, { link, instance }) => {
      const reference = referenceTo(instance.address, instance.values.attributes, link.from);
      return merge(all, withValue({}, link.attribute.split("."), reference));
    }, values);
    const revisions = this.components
      .filter(({ hasFailed }) => !hasFailed)
      .map(({ address }) => new Expression(`${address}.revision`));
    const isActivation = this.chosen.resource.versioning?.role === "activation";
    const blocks: HclBlock[] = [];
    if (timeout !== undefined) {
      const attributes = { create: timeout, read: timeout, update: timeout, delete: timeout };
      blocks.push({ type: timeoutsName(this.values.attributes), attributes });
    }
    if (this.role === "parent") {
      blocks.push({ type: "lifecycle", attributes: { ignore_changes: new Expression("all") } });
    }
    return {
      type: "resource",
      labels: [`${this.options.provider}_${this.chosen.name}`, this.role],
      attributes: writtenForm(
        this.values.attributes,
        isActivation ? { ...linked, components: revisions } : linked,
      ),
      blocks,
    };
  }

  importId(state: ObjectValue): string | undefined {
    const { attributes, address } = this.values;
    const stated = own(state, importIdAttribute(attributes) ?? "");
    return isScalar(stated) ? String(stated) : formatImportId(address, state);
  }
}

/** Each wanted resource gets a subject, and each that another needs gets a parent before it. */
export function instancesOf(chosen: readonly Chosen[], options: InstanceOptions): TestObject[] {
  const needed = new Set(chosen.flatMap(({ links }) => links.map(({ parent }) => parent)));
  const parents = new Map<string, TestObject>();
  const instances: TestObject[] = [];
  const add = (one: Chosen, role: TestObject["role"]): TestObject => {
    const instance = new TestObject(one, role, instances.length, options);
    for (const link of one.links) {
      const parent = parents.get(link.parent);
      if (parent) instance.parents.push({ link, instance: parent });
    }
    instances.push(instance);
    return instance;
  };
  for (const one of chosen) {
    if (needed.has(one.name)) parents.set(one.name, add(one, "parent"));
    if (one.wanted) add(one, "subject");
  }
  for (const { chosen: one, components } of instances) {
    const { versioning } = one.resource;
    if (versioning?.role !== "activation") continue;
    const isChild = (other: TestObject): boolean =>
      other.role === "subject" && versioning.children.includes(other.chosen.name);
    components.push(...instances.filter(isChild));
  }
  return instances;
}
