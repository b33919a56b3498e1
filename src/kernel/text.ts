const LONGEST_QUOTE = 60;
const MOST_CHOICES_LISTED = 16;
/** A game may have 100,000 ids, and a refusal must not take longer than the action would have. */
const MOST_CHOICES_COMPARED = 500;

/** Escapes control and direction characters, so that a user's text cannot drive the terminal that prints it. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Any value in a few safe words, for a message. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return printable(JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value));
  }
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (value === undefined) return "nothing";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The fix for a value that is not among `choices`: the nearest one, or else the list. */
export function suggest(found: unknown, choices: readonly string[]): string {
  const nearest = typeof found === "string" ? nearestChoice(found, choices.slice(0, MOST_CHOICES_COMPARED)) : undefined;
  if (nearest !== undefined) return `Did you mean ${show(nearest)}?`;
  if (choices.length === 0) return "There are none.";
  const listed = choices.slice(0, MOST_CHOICES_LISTED).map(show).join(", ");
  return `Use one of ${listed}${choices.length > MOST_CHOICES_LISTED ? ", …" : "."}`;
}

function nearestChoice(word: string, choices: readonly string[]): string | undefined {
  const typed = word.slice(0, LONGEST_QUOTE).toLowerCase();
  let nearest: string | undefined;
  let fewestEdits = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const candidate = choice.slice(0, LONGEST_QUOTE).toLowerCase();
    // So short a word with another first letter is another word: "xp" is no slip for "hp".
    if (typed.length <= 2 && typed[0] !== candidate[0]) continue;
    const edits = editDistance(typed, candidate);
    if (edits < fewestEdits) [nearest, fewestEdits] = [choice, edits];
  }
  // A name without its unit, such as "radius" for "radiusMeters", is many edits away but plainly meant.
  return nearest ?? choices.find((choice) => typed.length > 2 && choice.toLowerCase().startsWith(typed));
}

/** Insertions, deletions, replacements and swaps of neighbours, at one edit each. */
export function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    const above = rows[i - 1];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
