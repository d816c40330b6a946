import { LAUNCHER } from "../../runtime/launcher.js";
import { BUNDLE_NAME, NODE_BUILD, type Rehearsed } from "./rehearse.js";

/**
 * A provider lives for seconds, too short for V8's inlining to repay what it costs. The flag waits,
 * because Node's own modules load without their code cache once any flag has changed.
 */
const DISABLE_INLINING = `setTimeout(() => {
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining");
}, 100).unref();`;

/**
 * The launcher is a script that starts a bundle from a code cache, with its schemas ready. Under another
 * build of Node the cache is passed over. Like the bundle, the result needs no file beside it.
 */
export function withLauncher(script: string, { code, replies }: Rehearsed): string {
  const recorded = Object.entries(replies).map(
    ([path, reply]) => `${JSON.stringify(path)}: () => inflate(bytesOf(${held(reply)})),`,
  );
  return `((source, cache) => {
const textOf = (holder) => String(holder).slice("()=>{/*".length, -"*/}".length);
const bytesOf = (holder) => Buffer.from(textOf(holder), "base64");
const inflate = (bytes) => process.getBuiltinModule("node:zlib").inflateRawSync(bytes);
globalThis[Symbol.for("${LAUNCHER}")] = { replies: {
${recorded.join("\n")}
} };
const suits = ${NODE_BUILD} === ${JSON.stringify(code?.nodeBuild)};
new (process.getBuiltinModule("node:vm").Script)(textOf(source).replaceAll("*\\\\", "*"), {
  filename: "${BUNDLE_NAME}",
  cachedData: suits ? bytesOf(cache) : undefined,
}).runInThisContext();
${DISABLE_INLINING}
})(${held(script.replace(/\*(?=[/\\])/g, "*\\"))},
${held(code?.cache ?? "")});
`;
}

/** A comment is the text that Node passes over fastest, and a function gives it back uncopied. */
function held(text: string): string {
  return `()=>{/*${text}*/}`;
}
