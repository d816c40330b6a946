// Who may import whom in src/, and the ESLint rule that holds to it. See docs/architecture.md.
import { dirname, join, relative, resolve, sep } from "node:path";

const words = (text) => text.match(/\S+/g) ?? [];

/** Code outside the runtime imports only these modules of it. */
const ENTRY_POINTS =
  "runtime/index runtime/schemas runtime/values/index runtime/api runtime/launcher";

/** Each part may import itself and these. A part that is not listed may import nothing else. */
const PARTS = {
  definition: "",
  runtime: "definition",
  generator: `definition ${ENTRY_POINTS}`,
  release: `definition generator ${ENTRY_POINTS}`,
  lab: `definition generator release ${ENTRY_POINTS}`,
  cli: `definition generator release lab ${ENTRY_POINTS}`,
  index: "definition generator release",
};

/** Inside these parts, a folder or top-level module may import only those listed before it. */
const ORDERS = {
  runtime: `launcher base values wire http calls lifecycle remote builders modules
    versions data-sources features hooks protocol provider schemas api index`,
  generator: `util diagnostics provider-name hooks load infer
    samples emit output docs compatibility inspect migrate generate`,
};

/** The lifecycle works over any `Remote`, and the protocol serves any provider. */
const KEPT_APART = {
  "runtime/lifecycle": "runtime/http runtime/calls",
  "runtime/protocol": "runtime/http runtime/calls runtime/remote",
  "generator/emit": "generator/load generator/infer generator/inspect",
};

/** Only these folders may import these packages. */
const OWNERS = [
  [/^@apidevtools\/swagger-parser/, "generator/load"],
  [/^(handlebars|prettier)/, "generator/emit"],
  [/^ts-morph/, "generator/emit generator/hooks release/build"],
  [/^yargs/, "cli"],
  [/^(@msgpack\/|pbf$)/, "runtime/protocol"],
  [/^node:(https?|http2|net|tls)$/, "lab/mock runtime/http runtime/protocol"],
];

const SRC = join(import.meta.dirname, "../src");

/** A module is named by its path below src/, such as `runtime/http/client`. */
function moduleOf(file) {
  return relative(SRC, file.replace(/\.[cm]?[jt]s$/, "")).replaceAll(sep, "/");
}

function isWithin(module, places = "") {
  return words(places).some((place) => `${module}/`.startsWith(`${place}/`));
}

function isAllowed(file, source) {
  const from = moduleOf(file);
  if (!source.startsWith(".")) {
    return OWNERS.every(([name, owners]) => !name.test(source) || isWithin(from, owners));
  }
  const to = moduleOf(resolve(dirname(file), source));
  const [[part, folder], [toPart, toFolder]] = [from.split("/"), to.split("/")];
  if (toPart !== part) return isWithin(to, PARTS[part]);
  if (toFolder === folder || !(part in ORDERS)) return true;
  const order = words(ORDERS[part]);
  const below = order.slice(0, Math.max(order.indexOf(folder), 0));
  return below.includes(toFolder) && !isWithin(to, KEPT_APART[`${part}/${folder}`]);
}

/** Unlike `no-restricted-imports`, it sees `import()`, by which commands and features are loaded. */
export const importDirections = {
  meta: {
    messages: { against: "{{from}} may not import {{source}}: see scripts/import-directions.js." },
  },
  create(context) {
    const check = ({ source: node }) => {
      if (typeof node?.value !== "string" || isAllowed(context.filename, node.value)) return;
      const data = { from: moduleOf(context.filename), source: node.value };
      context.report({ node, messageId: "against", data });
    };
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": check,
    };
  },
};
