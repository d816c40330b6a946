import type { Attributes } from "../../definition/attribute.js";
import { member, type ObjectValue } from "../../runtime/values/index.js";
import { areIdentifiers } from "../sandbox/likeness.js";
import type { EnginePlanChange } from "./workspace.js";

/** This class watches plans and applies for an identifier that is unknown without need. */
export class Identifiers {
  /** Each object that the subject has been has its states here, one for each apply. */
  readonly #objects: ObjectValue[][] = [];
  #unknown: ObjectValue = {};

  applied(action: string | undefined, state: ObjectValue): void {
    if (action === "create" || action === "replace") this.#objects.push([]);
    this.#objects.at(-1)?.push(state);
  }

  plannedUpdate({ after_unknown: unknown }: EnginePlanChange): void {
    this.#unknown = unknown;
  }

  /** A value that holds `mark` is made from a name, and may follow it. */
  needlesslyUnknown(attributes: Attributes, mark: string): string[] {
    return Object.entries(attributes).flatMap(([name, { mode, stable, volatile, importId }]) => {
      if (mode !== "computed" || stable || volatile || importId) return [];
      const lives = this.#objects.map((states) => states.map((one) => member(one, name)));
      const values = lives.flat();
      const isSteady = lives.every((life) => new Set(life).size === 1);
      const isNamed = values.some(
        (one) => typeof one === "string" && one.toLowerCase().includes(mark),
      );
      const isUnknown = member(this.#unknown, name) === true;
      return isUnknown && isSteady && !isNamed && areIdentifiers(values) ? [name] : [];
    });
  }
}
