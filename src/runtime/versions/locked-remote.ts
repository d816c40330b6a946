import type { Remote } from "../lifecycle/remote.js";
import type { ObjectValue } from "../values/value.js";
import type { Parent } from "./parents.js";

/** Each write runs under its parent's lock. A parent's own create needs none. */
export function lockedRemote(
  remote: Remote,
  parentOf: (state: ObjectValue) => Parent | undefined,
): Remote {
  const locked = <Result>(state: ObjectValue, job: () => Promise<Result>): Promise<Result> =>
    parentOf(state)?.lock.run(job) ?? job();
  return {
    address: remote.address,
    scope: remote.scope,
    checkAddress: remote.checkAddress,
    rewrites: remote.rewrites,
    takesOver: remote.takesOver,
    read: (state, call) => remote.read(state, call),
    create: (change, call) => locked(change.planned, () => remote.create(change, call)),
    update: (change, prior, call) => locked(prior, () => remote.update(change, prior, call)),
    delete: (state, call) => locked(state, () => remote.delete(state, call)),
  };
}
