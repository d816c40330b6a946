/** The cells stand in columns. A row's last cell is never padded, so it widens no column. */
export function table(rows: readonly (readonly string[])[], indent = "  ", gap = "  "): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, { length }] of row.slice(0, -1).entries())
      widths[at] = Math.max(widths[at] ?? 0, length);
  }
  const padded = (cell: string, at: number): string => cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => indent + row.map(padded).join(gap).trimEnd());
}
