import type { Wording } from "./diagnostic.js";

export function quote(text: string): string {
  return JSON.stringify(text);
}

/** The remedy is the name that was probably meant, if there is one. */
export function suggest(nearest: string | undefined, otherwise: string): string {
  return nearest === undefined ? otherwise : `Did you mean ${quote(nearest)}?`;
}

/** This remedy holds whether or not a name was misspelt. */
export function suggestBefore(nearest: string | undefined, remedy: string): string {
  return nearest === undefined ? remedy : `${suggest(nearest, "")} ${remedy}`;
}

/** A long list ends as in "a, b and 3 more". */
export function someOf(names: readonly string[], shown = 5): string {
  const more = names.length - shown;
  return names.slice(0, shown).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Where there are more lines than are shown, a last one counts the rest. */
export function firstLines(lines: readonly string[], shown: number): readonly string[] {
  const more = lines.length - shown;
  return more > 0 ? [...lines.slice(0, shown), `and ${more} more`] : lines;
}

/** A name that is unknown comes with the known one that is nearest to it, if any is near. */
export interface Misspelt {
  readonly name: string;
  readonly nearest: string | undefined;
}

/** The reason says why the named thing cannot be generated. */
export interface Obstacle {
  readonly name: string;
  readonly reason: string;
  readonly remedy: string;
}

/** The caller words the whole of such a diagnostic. */
export function asStated({ problem, remedy }: { problem: string; remedy: string }): Wording {
  return { message: problem, remedy };
}
