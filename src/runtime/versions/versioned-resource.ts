import type { Versioning } from "../../definition/versioning.js";
import type { ResourceModule } from "../modules.js";
import { HttpRemote } from "../remote/http-remote.js";
import { manageResource } from "../lifecycle/managed-resource.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { activationResource } from "./activation.js";
import { flatChildResource } from "./flat-child.js";
import { flatParentRemote } from "./flat-parent.js";
import { lockedRemote } from "./locked-remote.js";
import { nestedResource } from "./nested-resource.js";
import type { VersionContext } from "./parents.js";

/** A resource that has a part in a parent's versions gets this lifecycle. */
export function versionedResource(
  name: string,
  definition: ResourceModule,
  versioning: Versioning,
  context: VersionContext,
): ManagedResource {
  switch (versioning.role) {
    case "nested":
      return nestedResource(name, definition, versioning, context);
    case "parent":
      return manageResource(definition, flatParentRemote(name, definition, versioning, context));
    case "child":
      return flatChildResource(name, definition, versioning, context);
    case "activation":
      return activationResource(definition, versioning, context);
    case "unversioned": {
      const remote = new HttpRemote(
        definition.attributes,
        definition.operations,
        context.client,
        context.prefix + name,
      );
      const { versions } = versioning;
      return manageResource(
        definition,
        lockedRemote(remote, (state) => context.parents.find(versions, state)),
      );
    }
  }
}
