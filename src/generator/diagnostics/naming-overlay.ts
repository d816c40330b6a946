import { stringify } from "yaml";

/** The user can paste this overlay, which puts `entries` under the spec's `x-terraform`. */
export function namingOverlay(title: string, entries: object): string {
  const overlay = {
    overlay: "1.0.0",
    info: { title, version: "1" },
    actions: [{ target: "$", update: { "x-terraform": entries } }],
  };
  return stringify(overlay, { lineWidth: 0 }).trimEnd();
}
