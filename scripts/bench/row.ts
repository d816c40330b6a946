/** What one run cost. */
export interface Sample {
  readonly seconds: number;
  /** Peak resident memory. */
  readonly megabytes: number;
  readonly cpuSeconds: number;
}

/** Does the work once, and throws if it went wrong. */
export type Contender = () => Promise<Sample>;

/** One line of the table: our work, and what it is compared with. */
export interface Comparison {
  readonly work: string;
  readonly beside: string;
  /** The largest ratios that pass. */
  readonly limit: { readonly time: number; readonly memory?: number };
  /** How many timed runs each side gets. */
  readonly runs: number;
  readonly ours: Contender;
  readonly theirs: Contender;
}

/** Sets up, yields each comparison to be measured, and cleans up. */
export type Row = () => AsyncGenerator<Comparison>;

/** The corpus file of this name, which is not part of the repository. */
export function corpusSpec(file: string): string | undefined {
  const folder = process.env.OPENAPI_CORPUS;
  if (folder) return `${folder}/${file}`;
  console.error(`Skipped: set OPENAPI_CORPUS to a folder that holds ${file}.`);
  return undefined;
}
