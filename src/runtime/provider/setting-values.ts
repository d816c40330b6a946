import { type ProviderSettings, settingName } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { ProviderError } from "../base/errors.js";
import { duration } from "../values/rules/duration.js";
import { entriesOf, isScalar, member, type ObjectValue, type Value } from "../values/value.js";

/** A longer timer would fire at once. */
const MAX_DURATION_MS = 24 * 86_400_000;

export function variableFor(providerName: string, setting: string): string {
  return `${providerName}_${setting}`.toUpperCase().replaceAll("-", "_");
}

export type NamedSettings = ProviderSettings & { readonly name: string };

/** The first of these environment variables that is set gives the setting. */
export function variablesFor(provider: NamedSettings, setting: string): string[] {
  const { env = [] } = own(provider.settings, setting) ?? {};
  return [...new Set([...env, variableFor(provider.name, settingName(provider, setting))])];
}

/** A setting comes from the provider block, or else the environment. Empty text is not set. */
export class SettingValues {
  constructor(
    private readonly provider: NamedSettings,
    private readonly config: ObjectValue,
  ) {}

  text(name: string): string | undefined {
    const configured = this.configured(name);
    const text = isScalar(configured) ? String(configured) : process.env[this.variable(name)];
    if (text === undefined || text === "") return undefined;
    const { suffix } = own(this.provider.settings, name) ?? {};
    if (suffix === undefined) return text;
    const stem = text.trim().replace(/\/+$/, "");
    return stem.endsWith(suffix) ? stem : stem + suffix;
  }

  /** The environment plays no part in this value. */
  configured(name: string): Value {
    return member(this.config, settingName(this.provider, name)) ?? null;
  }

  /** Text read from a file often ends in a line break. */
  trimmed(name: string): string | undefined {
    const text = this.text(name)?.trim();
    return text === "" ? undefined : text;
  }

  /** A setting that the block itself sets counts for more than one from the environment. */
  isWritten(name: string): boolean {
    return isScalar(this.configured(name)) && this.text(name) !== undefined;
  }

  map(name: string): [key: string, text: string][] {
    return entriesOf(this.configured(name)).flatMap(([key, value]) =>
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
    const url = URL.parse(text, base);
    if (url && ["http:", "https:"].includes(url.protocol)) return url;
    throw this.invalid(name, "must be a URL that starts with https:// or http://");
  }

  missing(name: string, alternative = ""): ProviderError {
    const shown = settingName(this.provider, name);
    const remedy = `Set ${shown} in the provider block, or ${this.variable(name)}. ${alternative}`;
    return new ProviderError(`The provider needs ${shown}`, remedy.trim());
  }

  /** The error never shows the value, which may be a secret in the wrong place. */
  invalid(name: string, problem: string): ProviderError {
    const shown = settingName(this.provider, name);
    const source = this.configured(name) === null ? this.variable(name) : shown;
    return new ProviderError(`Invalid ${shown}`, `${source} ${problem}.`);
  }

  private variable(name: string): string {
    const variables = variablesFor(this.provider, name);
    return variables.find((one) => process.env[one]) ?? variables[0] ?? "";
  }
}
