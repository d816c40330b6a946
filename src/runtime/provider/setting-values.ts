import { ProviderError } from "../base/errors.js";
import { duration } from "../values/rules/duration.js";
import { entriesOf, isScalar, member, type ObjectValue } from "../values/value.js";

/** A longer timer would fire at once. */
const MAX_DURATION_MS = 24 * 86_400_000;

export function variableFor(providerName: string, setting: string): string {
  return `${providerName}_${setting}`.toUpperCase().replaceAll("-", "_");
}

/** A setting comes from the provider block, or else the environment. Empty text is not set. */
export class SettingValues {
  constructor(
    private readonly providerName: string,
    private readonly config: ObjectValue,
  ) {}

  text(name: string): string | undefined {
    const configured = member(this.config, name);
    const text = isScalar(configured) ? String(configured) : process.env[this.variable(name)];
    return text === "" ? undefined : text;
  }

  /** Text read from a file often ends in a line break. */
  trimmed(name: string): string | undefined {
    const text = this.text(name)?.trim();
    return text === "" ? undefined : text;
  }

  /** A setting that the block itself sets counts for more than one from the environment. */
  isWritten(name: string): boolean {
    return isScalar(member(this.config, name)) && this.text(name) !== undefined;
  }

  map(name: string): [key: string, text: string][] {
    return entriesOf(member(this.config, name)).flatMap(([key, value]) =>
      typeof value === "string" ? [[key, value]] : [],
    );
  }

  required(name: string, fallback?: string): string {
    const text = this.text(name) ?? fallback;
    if (text === undefined) throw this.missing(name);
    return text;
  }

  number(name: string, fallback: number, least = 0): number {
    const value = Number(this.trimmed(name) ?? fallback);
    if (Number.isFinite(value) && value >= least) return value;
    throw this.invalid(name, `must be a number, at least ${least}`);
  }

  milliseconds(name: string, fallback: string): number {
    const ms = Number(duration.canonical(this.trimmed(name) ?? fallback)) * 1000;
    if (ms > 0) return Math.min(ms, MAX_DURATION_MS);
    throw this.invalid(name, 'must be a duration above zero, such as "500ms", "30s" or "2m"');
  }

  httpUrl(name: string, text: string, base?: string): URL {
    const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
    if (url && ["http:", "https:"].includes(url.protocol)) return url;
    throw this.invalid(name, "must be a URL that starts with https:// or http://");
  }

  missing(name: string, alternative = ""): ProviderError {
    const remedy = `Set ${name} in the provider block, or ${this.variable(name)}. ${alternative}`;
    return new ProviderError(`The provider needs ${name}`, remedy.trim());
  }

  /** The error never shows the value, which may be a secret in the wrong place. */
  invalid(name: string, problem: string): ProviderError {
    const source = member(this.config, name) == null ? this.variable(name) : name;
    return new ProviderError(`Invalid ${name}`, `${source} ${problem}.`);
  }

  private variable(name: string): string {
    return variableFor(this.providerName, name);
  }
}
