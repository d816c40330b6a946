// JavaScript, since a thread gets none of the loaders that run this project from its source.
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";
import { format } from "prettier/standalone";

/** @param {{ source: string, options: import("prettier").Options }} task */
export default function formatTask({ source, options }) {
  return format(source, { ...options, plugins: [babel, estree] });
}
