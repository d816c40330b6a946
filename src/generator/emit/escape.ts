import { camelCase, pascalCase } from "change-case";

/** Characters that end a line, or make a reviewer see other text than the compiler does. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

const MAX_NAME_LENGTH = 60;

/** A string literal whose value is exactly `text`. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (character) => {
    return `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`;
  });
}

/** One line that cannot end a comment or hold a directive such as `@ts-nocheck`. */
export function commentText(text: string): string {
  return text.replace(INVISIBLE, " ").replaceAll("*/", "*\\/").replaceAll("@", "\\@").trim();
}

/**
 * An identifier made of the letters and digits in `words`. The suffix is the emitter's own word,
 * and keeps the result from being a keyword, a global or an import.
 */
export function identifier(words: string, suffix: string, style: "type" | "value"): string {
  const plain = words.replace(/[^A-Za-z0-9]+/g, " ").slice(0, MAX_NAME_LENGTH);
  const convert = style === "type" ? pascalCase : camelCase;
  const name = convert(plain, { mergeAmbiguousCharacters: true });
  return (/^[A-Za-z]/.test(name) ? name : `_${name}`) + suffix;
}

/** The name of a member of an interface. */
export function memberName(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringLiteral(name);
}

/** The key in an object literal. Unless it is computed, `__proto__` sets the prototype. */
export function propertyKey(name: string): string {
  return name === "__proto__" ? `[${stringLiteral(name)}]` : memberName(name);
}
