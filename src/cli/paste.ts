// Commands for a reader to paste: into sh, bash or zsh, and wherever it can be done into PowerShell or cmd too.

/** What no shell gives a meaning. PowerShell makes a list at a comma and splits `-a.b`, and zsh expands `=a`. */
const BARE = /^(?:--)?[\w+./:][\w+./:=-]*%?$/;
/** What some shell still reads between double quotes. PowerShell takes curly quotes for straight ones. */
const ACTIVE_IN_DOUBLE_QUOTES = /["$`!“”„]|\\\\|\\$|%\w+%|^$/;
/** What a page would not show, or a clipboard or terminal would change. */
const UNSEEN = /(?![ \n])[\p{Cc}\p{Cf}\p{Z}]/gu;

/** The line that runs a local install of the command with exactly these words. */
export function commandLine(words: readonly string[]): string {
  return ["npx", "wardlight", ...words.map(quote)].join(" ");
}

/** A file's name that cannot be taken for an option. */
export function fileWord(path: string): string {
  return path.startsWith("-") ? `./${path}` : path;
}

/** An option and its value, as one word where the value could be taken for another option. */
export function optionWords(name: string, value: string): string[] {
  return value.startsWith("-") ? [`--${name}=${value}`] : [`--${name}`, value];
}

function quote(word: string): string {
  if (BARE.test(word)) return word;
  // `$(…)` drops a line break at its end, so that one character stands as it is.
  const posix = word.replaceAll("'", "'\\''").replace(UNSEEN, (character) => `'"$(printf '${octal(character)}')"'`);
  const needsPosix = ACTIVE_IN_DOUBLE_QUOTES.test(word) || word.includes("\n") || word.search(UNSEEN) >= 0;
  return needsPosix ? `'${posix}'` : `"${word}"`;
}

function octal(character: string): string {
  return [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}
