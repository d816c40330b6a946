import { oncePerObject } from "../../../definition/records.js";
import { isObject } from "../../load/pointer.js";

const ISO = /ISO ?-?8601|\bP(\d+[YMWD]|T\d)/;
const WITH_UNITS = /^\d+(ms|[smhd])?$/;

/**
 * To JSON Schema, `format: duration` means `PT1H`, but some specs mean `1h` by it. This says whether
 * more of a spec's durations show that by their defaults and examples than show the standard's form.
 */
export const writesDurationsWithUnits = oncePerObject((document: object) => votesIn(document) > 0);

function votesIn(document: object): number {
  let votes = 0;
  const nodes = new Set<object>([document]);
  for (const node of nodes) {
    if (isObject(node) && node.format === "duration") {
      const texts = [node.default, node.example, node.description].map(String);
      if (texts.some((text) => ISO.test(text))) votes--;
      else if (texts.some((text) => WITH_UNITS.test(text))) votes++;
    }
    for (const inner of Object.values(node) as unknown[]) {
      if (typeof inner === "object" && inner !== null) nodes.add(inner);
    }
  }
  return votes;
}
