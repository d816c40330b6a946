import { resolve } from "node:path";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { nodeNotWanted } from "../../generator/diagnostics/package-codes.js";
import { downloadNodeBuild, NODE_MIRROR } from "./download-node.js";
import { isOwnNodePortable, type NodeBuild, readNodeBuild } from "./node-build.js";
import { parseTargets, type Target, THIS_MACHINE } from "./targets.js";

export interface NodeOptions {
  /** Each is `OS_ARCH` or `all`. The default is the targets of `nodeFiles`, or else this machine. */
  readonly targets?: readonly string[];
  /** These are official Node archives or executables. A target without one gets a download. */
  readonly nodeFiles?: readonly string[];
  /** The mirror stands in for `https://nodejs.org/dist`. */
  readonly nodeMirror?: string;
}

/** The given files are checked at once, but a download waits until its target is built. */
export function nodeSources(options: NodeOptions): Map<Target, () => Promise<NodeBuild>> {
  const asked = parseTargets(options.targets ?? []);
  const given = new Map<Target, NodeBuild>();
  for (const file of options.nodeFiles ?? []) {
    const build = readNodeBuild(file);
    const { target } = build;
    const isRepeated = given.has(target);
    if (isRepeated || (asked.length > 0 && !asked.includes(target))) {
      const location = { file: resolve(file) };
      throw new DiagnosticError([nodeNotWanted({ target, isRepeated }, { location })]);
    }
    given.set(target, build);
  }

  const obtain = async (target: Target): Promise<NodeBuild> =>
    given.get(target) ??
    (target === THIS_MACHINE && isOwnNodePortable()
      ? readNodeBuild(process.execPath)
      : await downloadNodeBuild(target, options.nodeMirror ?? NODE_MIRROR));
  const implied = given.size > 0 ? [...given.keys()] : [THIS_MACHINE];
  const targets = asked.length > 0 ? asked : parseTargets(implied);
  return new Map(targets.map((target) => [target, () => obtain(target)]));
}
