import { camelCase, pascalCase } from "change-case";

/** These characters end a line, or make a reviewer see other text than the compiler does. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

const MAX_NAME_LENGTH = 60;

/** The literal's value is exactly `text`. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (character) => {
    return `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
  });
}

/** The result is one line, which cannot end a comment or hold a directive such as `@ts-nocheck`. */
export function commentText(text: string): string {
  return text.replace(INVISIBLE, " ").replaceAll("*/", "*\\/").replaceAll("@", "\\@").trim();
}

/**
 * Only the letters and digits of `words` remain. The suffix is the emitter's own word, and keeps
 * the result from being a keyword, a global or an import.
 */
export function identifier(words: string, suffix: string, style: "type" | "value"): string {
  const plain = words.replace(/[^A-Za-z0-9]+/g, " ").slice(0, MAX_NAME_LENGTH);
  const convert = style === "type" ? pascalCase : camelCase;
  const name = convert(plain, { mergeAmbiguousCharacters: true });
  return (/^[A-Za-z]/.test(name) ? name : `_${name}`) + suffix;
}

export function memberName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringLiteral(name);
}

/** Unless its key is computed, `__proto__` in an object literal sets the prototype. */
export function propertyKey(name: string): string {
  return name === "__proto__" ? `[${stringLiteral(name)}]` : memberName(name);
}
