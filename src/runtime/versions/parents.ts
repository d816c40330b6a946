import { mapRecord } from "../../definition/records.js";
import type { Versions } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import type { ApiClient } from "../http/types.js";
import { ProviderError } from "../base/errors.js";
import { notesInDataFolder } from "../lifecycle/notes.js";
import { isScalar, type ObjectValue, valueAt } from "../values/value.js";
import { ChildPlans } from "./child-plans.js";
import { FlatDraft } from "./flat-draft.js";
import { VersionApi } from "./version-api.js";
import { WriteLock } from "./write-lock.js";

/** All resources of one parent share this within a process. */
export interface Parent {
  readonly api: VersionApi;
  /** Held for every write to the parent or below it. */
  readonly lock: WriteLock;
  readonly draft: FlatDraft;
  readonly plans: ChildPlans;
}

/** What versioned resources need of their provider. */
export interface VersionContext {
  readonly client: () => ApiClient;
  readonly parents: Parents;
  /** What each type name starts with. */
  readonly prefix: string;
  /** The name lacks the provider's prefix. */
  readonly definition: (name: string) => Promise<ResourceModule>;
}

/** The parent's state is cut down to the parameters that its children hold. */
export function parametersOf({ parameters }: Versions, parent: ObjectValue): ObjectValue {
  return mapRecord(parameters, (attribute) => valueAt(parent, attribute.split(".")) ?? null);
}

export class Parents {
  private readonly known = new Map<string, Parent>();

  /** @param server This text tells apart the servers and accounts of several provider blocks. */
  constructor(
    private readonly client: () => ApiClient,
    private readonly server = (): string => "",
  ) {}

  /** Under a debugger one process serves several runs, and each starts anew. */
  clear(): void {
    this.known.clear();
  }

  /** `holder` has an attribute for each parameter. Undefined while one is null or unknown. */
  find(versions: Versions, holder: ObjectValue): Parent | undefined {
    const names = Object.keys(versions.parameters);
    const values = names.map((name) => valueAt(holder, [name]));
    if (!values.every(isScalar)) return undefined;
    const key = JSON.stringify([
      versions.clone.path,
      versions.activate.path,
      ...values.map(String),
    ]);
    let parent = this.known.get(key);
    if (!parent) {
      const parameters = Object.fromEntries(names.map((name, i) => [name, String(values[i])]));
      const api = new VersionApi(versions, this.client, parameters);
      const lock = new WriteLock();
      const plans = new ChildPlans(
        notesInDataFolder("leaving", this.server() + key, { schema: { attributes: {} } }),
      );
      parent = { api, lock, draft: new FlatDraft(api, lock), plans };
      this.known.set(key, parent);
    }
    return parent;
  }

  get(versions: Versions, holder: ObjectValue): Parent {
    const parent = this.find(versions, holder);
    if (parent) return parent;
    const names = Object.keys(versions.parameters).join(", ");
    throw new ProviderError("The parent cannot be addressed", `There is no value for ${names}.`);
  }
}
