import type { Attribute } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";
import type { Versions } from "../../definition/versioning.js";
import { ProviderError } from "../base/errors.js";
import type { Schema } from "../lifecycle/types.js";
import { configurable } from "../lifecycle/validate.js";
import { isScalar, member } from "../values/value.js";
import type { Parents } from "../versions/parents.js";
import type { Action } from "./service.js";

function argument(description: string): Attribute {
  return { mode: "required", type: { kind: "string" }, description };
}

export function activationSchema(parameters: Versions["parameters"]): Schema {
  const attributes = {
    ...mapRecord(parameters, (name) => argument(`The parent's \`${name}\`.`)),
    version: argument("The number of the version."),
  };
  return { description: "Validates a version and puts it live.", attributes };
}

/** This action rolls back to an old version, or releases a draft. */
export function activateVersion(versions: Versions, parents: Parents): Action {
  return {
    ...configurable(activationSchema(versions.parameters)),
    invoke(config, call) {
      const { api, lock } = parents.get(versions, config);
      const given = member(config, "version");
      const version = isScalar(given) ? String(given) : "";
      return lock.run(async () => {
        const { goLive } = await import("../versions/go-live.js");
        const history = await api.settledHistory(call);
        if (!history.has(version)) {
          const latest = history.versions.at(-1)?.number;
          const hint = latest === undefined ? "Check the parent." : `The latest is ${latest}.`;
          const detail = `The API lists no version ${version}. ${hint}`;
          throw new ProviderError("The version does not exist", detail, ["version"]);
        }
        if (history.active === version) return `Version ${version} was already active.`;
        await api.validate({ version }, call);
        await goLive(api, { version, source: version, replaces: history.active }, call);
        return `Version ${version} is active.`;
      });
    },
  };
}
