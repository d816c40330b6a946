const PLACEHOLDER = String.raw`(?:<[\w -]+>|\{+[\w -]+\}+|\[[\w -]+\](?!\()|\$?[A-Z]+_[A-Z_]+|\w+_here)`;
const SCHEME = String.raw`[A-Za-z][\w-]{1,20}`;

const FORMS = [
  // A sample of the header stands in quotes or after its name: `Key key=<SECRET>`.
  new RegExp(
    String.raw`(?:["'\`]|Authorization: )(${SCHEME} (?:\w+=)?)${PLACEHOLDER}(?:["'\`]|\.?\s*$)`,
    "m",
  ),
  new RegExp(String.raw`\b(?:prefix|pre(?:pend|fix)ed with|word) ["'\`](${SCHEME}) ?["'\`]`),
  /^(Bearer) token\b/i,
];

/** A scheme's description may show what goes before the token in an `Authorization` header. */
export function describedPrefix(description: string): string | undefined {
  const prefix = FORMS.map((form) => form.exec(description)?.[1]).find(Boolean);
  return prefix === undefined || /[ =]$/.test(prefix) ? prefix : `${prefix} `;
}
