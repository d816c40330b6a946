import type { Activation, FlatChild, FlatParent } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote } from "../remote/http-remote.js";
import type { Remote } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import { member, type ObjectValue, withValueAt } from "../values/value.js";
import type { VersionHistory } from "./history.js";
import { lockedRemote } from "./locked-remote.js";
import { parametersOf, type VersionContext } from "./parents.js";

/** In the flat layout, a parent is an ordinary resource that goes offline before it is deleted. */
export function flatParentRemote(
  name: string,
  { attributes, operations }: ResourceModule,
  { versions }: FlatParent,
  { client, parents, prefix }: VersionContext,
): Remote {
  const remote = new HttpRemote(attributes, operations, client, prefix + name);
  return {
    ...lockedRemote(remote, (state) => parents.find(versions, parametersOf(versions, state))),
    delete(state, call) {
      const { api, lock } = parents.get(versions, parametersOf(versions, state));
      return lock.run(async () => {
        await api.deactivate(call);
        await remote.delete(state, call);
      });
    },
  };
}

/** The result is null if the parent is gone, though its versions may still be listed. */
export function parentHistory(
  { versions, parent }: FlatChild | Activation,
  state: ObjectValue,
  { client, parents, definition }: VersionContext,
  call: Call,
): Promise<VersionHistory | null> {
  const exists = async (): Promise<boolean> => {
    const { attributes, operations } = await definition(parent);
    const address = Object.entries(versions.parameters).reduce<ObjectValue>(
      (object, [name, path]) => withValueAt(object, path.split("."), member(state, name) ?? null),
      {},
    );
    return (await new HttpRemote(attributes, operations, client).read(address, call)) !== null;
  };
  return parents.get(versions, state).draft.history(exists, call);
}
