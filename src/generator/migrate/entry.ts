/** An entry of the overlay comes with the reasons why its author should check it. */
export class OverlayEntry {
  constructor(
    readonly value: unknown,
    readonly doubts: readonly string[] = [],
  ) {}
}

export type Entries = Record<string, OverlayEntry>;
