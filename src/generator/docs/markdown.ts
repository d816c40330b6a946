import { memoize } from "../util/memoize.js";

const CONTROLS = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\uFEFF\uFFFE\uFFFF]/gu;
/** A token is a code span, a link, a bare URL, an escape, or a character that could start markup. */
const TOKEN =
  /(?<!`)(`{1,3})(?!`).{1,2000}?(?<!`)\1(?!`)|!?\[([^[\]]{0,300})\]\(([^\s()]{0,2000})\)|https?:\/\/[^\s<>`[\]\\]+|\\[!-/:-@[-`{-~]|[\\`<[\]]/g;
const BREAK_TAGS = /<\/?(?:br|p|div|li|ul|ol) ?\/?>/gi;

function oneLine(text: string): string {
  return text.replace(CONTROLS, " ").replace(/ {2,}/g, " ").trim();
}

/** The span shows exactly this text, with control characters as escapes. */
export const code = memoize((text): string => {
  const shown = text.replace(
    CONTROLS,
    (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const longest = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const ticks = "`".repeat(longest + 1);
  const space = longest > 0 || shown === "" ? " " : "";
  return ticks + space + shown + space + ticks;
});

/**
 * A spec's Markdown is put on one line. Code, emphasis and web links stay. HTML becomes text, an
 * image becomes a link, and a link into the API's own site becomes its label.
 */
export const inline: (text: string) => string = memoize((text) => {
  return oneLine(text.replace(BREAK_TAGS, " ")).replace(
    TOKEN,
    (token, _ticks, label: string | undefined, target: string | undefined) => {
      if (label === undefined) return token.length === 1 ? `\\${token}` : token;
      const isWeb = /^https?:\/\/[^<>`\\]+$/.test(target ?? "");
      return isWeb ? `[${inline(label)}](${target ?? ""})` : inline(label);
    },
  );
});

/** The text is as `inline` gives it, in paragraphs and bullets that open no heading, fence or callout. */
export function paragraphs(text: string): string {
  const blocks = text.split(/\n[ \t\r]*\n|\n(?=[ \t]{0,8}[-*] )/).flatMap((block) => {
    const isBullet = /^\s*[-*] /.test(block);
    const line = inline(block.replace(/^\s*(?:[-*]|#{1,6}) /, ""));
    const safe = line.replace(/^(?:[-#>+=~!|]|[*_](?=[*_ ]{2}| )|`(?=``))/, "\\$&");
    return line === "" ? [] : [isBullet ? `- ${safe}` : safe];
  });
  return blocks.join("\n\n").replace(/^(- .*)\n(?=\n- )/gm, "$1");
}

/** The text gets the end of a sentence, so that another can follow. */
export function sentence(text: string): string {
  return text === "" || /[.!?:]$/.test(text) ? text : `${text}.`;
}

/** The front matter takes the first paragraph, as a YAML string. */
export function summary(text: string): string {
  const [first = ""] = text.trim().split(/\n[ \t\r]*\n/);
  return JSON.stringify(oneLine(first));
}
