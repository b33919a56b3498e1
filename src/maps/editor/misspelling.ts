/** Each is one slip away from a word for terrain, and may well be a designer's own name for some ground. */
const WORDS_OF_THEIR_OWN = new Set(
  "blocker collided doom flood flour slid sold solide solido wail wald wale walk well widow will".split(" "),
);

/** Whether `typed` is `word` with one slip. A slip is seldom in the first letter: `hall` and `moor` are none. */
export function isMisspelling(typed: string, word: string): boolean {
  if (typed === word || typed[0] !== word[0] || WORDS_OF_THEIR_OWN.has(typed)) return false;
  let same = 0;
  while (typed[same] === word[same]) same++;
  const [rest, wanted] = [typed.slice(same), word.slice(same)];
  const added = rest.slice(1) === wanted;
  const dropped = rest === wanted.slice(1);
  const replaced = rest.slice(1) === wanted.slice(1);
  const swapped = rest[0] === wanted[1] && rest[1] === wanted[0] && rest.slice(2) === wanted.slice(2);
  return added || dropped || replaced || swapped;
}
