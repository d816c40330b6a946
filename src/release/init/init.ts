import { existsSync, lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { own } from "../../definition/records.js";
import {
  badSource,
  configKept,
  initFailed,
  inputOutside,
} from "../../generator/diagnostics/release-codes.js";
import { CONFIG_FILE } from "./config-name.js";
import type { Diagnostic } from "../../generator/diagnostics/diagnostic.js";
import { inspect, type InspectOptions } from "../../generator/inspect.js";
import { readSourceFile } from "../../generator/load/source-file.js";
import { planPackageJson } from "./package-json.js";
import { PROBED_OVERLAY, scaffold, type Settings, STARTER_OVERLAY } from "./scaffold.js";

export interface InitOptions extends InspectOptions {
  readonly name: string;
  /** The other paths are written relative to this folder, the repository. */
  readonly dir: string;
  /** The provider's TypeScript goes into this folder. */
  readonly out?: string;
  /** Configurations name the provider by this address. */
  readonly source?: string;
}

export interface InitResult {
  readonly files: readonly { path: string; outcome: "Created" | "Completed" | "Kept" }[];
  readonly diagnostics: readonly Diagnostic[];
}

/** `init` writes the files that a provider's repository lacks. Nothing that is there is lost. */
export async function init(options: InitOptions): Promise<InitResult> {
  const { dir, name, source = `example.test/me/${name}` } = options;
  if (!new RegExp(`^([a-z0-9.-]+(:\\d+)?/)?[A-Za-z0-9-]+/${name}$`).test(source)) {
    throw badSource.asError({ source, name });
  }
  // A spec that cannot be read throws here. Other faults are for the overlay to mend.
  await inspect(options);

  const stored = (file: string): unknown =>
    existsSync(resolve(dir, file)) ? readSourceFile(resolve(dir, file)).data : undefined;
  const [config, manifest] = [stored(CONFIG_FILE), stored("package.json")];
  // A configuration that is kept would not read a new overlay.
  const isProbed = config === undefined || [own(config, "overlay")].flat().includes(PROBED_OVERLAY);
  const settings = settingsOf(options, isProbed);
  const packageJson = planPackageJson(name, dir, manifest);

  const files: InitResult["files"][number][] = [];
  const put = (path: string, text?: string | Buffer, isStub = false): void => {
    const isWritten = text !== undefined && write(resolve(dir, path), text, isStub);
    files.push({ path, outcome: !isWritten ? "Kept" : isStub ? "Completed" : "Created" });
  };
  const { vendored, lock } = packageJson;
  if (vendored) put(vendored.path, vendored.content);
  if (lock !== undefined) put("package-lock.json", lock, true);
  put("package.json", packageJson.text, manifest !== undefined);
  for (const file of scaffold(dir, settings, source)) put(file.path, await file.render());
  return { files, diagnostics: [...packageJson.diagnostics, ...doubtsAbout(settings, config)] };
}

function settingsOf(options: InitOptions, isProbed: boolean): Settings {
  const { dir, name, only, hashicorpConfig, allowExternalRefs } = options;
  const inRepository = (path: string): string => relative(dir, path).replaceAll(sep, "/") || ".";
  const overlays = (options.overlays ?? []).map(inRepository);
  return {
    spec: inRepository(options.spec),
    name,
    out: inRepository(options.out ?? resolve(dir, "src")),
    overlay: [...new Set([...(isProbed ? [PROBED_OVERLAY] : []), ...overlays, STARTER_OVERLAY])],
    ...(only?.length && { only }),
    ...(hashicorpConfig && { "hashicorp-config": inRepository(hashicorpConfig) }),
    ...(allowExternalRefs && { "allow-external-refs": true }),
  };
}

function doubtsAbout(settings: Settings, config: unknown): Diagnostic[] {
  if (config === undefined) {
    const inputs = [settings.spec, settings.overlay, settings["hashicorp-config"] ?? []].flat();
    const outside = inputs.map(String).filter((path) => path.startsWith("../") || isAbsolute(path));
    return outside.map((path) => inputOutside({ path }));
  }
  const text = (value: unknown): string => JSON.stringify([value].flat()).replaceAll('"./', '"');
  const keys = Object.keys(settings).filter(
    (key) => text(own(config, key)) !== text(settings[key]),
  );
  return keys.length > 0 ? [configKept({ keys })] : [];
}

/** The result is false if something is at that path already, even a link to nothing. */
function write(file: string, text: string | Buffer, mayExist: boolean): boolean {
  try {
    if (!mayExist && lstatSync(file, { throwIfNoEntry: false })) return false;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: mayExist ? "w" : "wx" });
    return true;
  } catch (error) {
    const reason = (error as Error).message;
    throw initFailed.asError({ reason }, { location: { file } });
  }
}
