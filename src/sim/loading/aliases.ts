import { type Alias, isAlias, isCollection, isNode, isPair, isScalar } from "yaml";
import { limits } from "../../index.js";
import { formatCount } from "../words/format.js";

/** What aliases may add to a file, were they written out. */
const MOST_COPIED_VALUES = 1_000_000;
/** An alias itself counts as this many, since the parser looks each one up among all those before it. */
const VALUES_AN_ALIAS = 100;
/** A long text counts as one more value for each so many characters. */
const CHARACTERS_A_VALUE = 64;

interface AliasFault {
  readonly offset: number;
  readonly message: string;
}

/**
 * Finds the alias at which a document would grow too large, without writing any out. The parser's own guard counts
 * uses and not sizes: it refuses a hundred uses of a small anchor, and lets a billion empty lists through.
 */
export function findAliasFault(root: unknown): AliasFault | undefined {
  /** The size of an anchor's node is endless until that node ends. */
  const anchors = new Map<string, { size: number }>();
  let copied = 0;
  let fault: AliasFault | undefined;

  const sizeOfAlias = ({ source, range }: Alias): number => {
    const size = VALUES_AN_ALIAS + (anchors.get(source)?.size ?? 0);
    copied += size;
    if (copied > MOST_COPIED_VALUES) fault ??= { offset: range?.[0] ?? 0, message: tooLarge(source, size) };
    return size;
  };
  const sizeOf = (node: unknown): number => {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) return sizeOfAlias(node);
    const anchor = { size: Number.POSITIVE_INFINITY };
    if (isNode(node) && node.anchor) anchors.set(node.anchor, anchor);
    const items: readonly unknown[] = isCollection(node) ? node.items : [];
    const characters = isScalar(node) ? String(node.value).length : 0;
    anchor.size = items.reduce<number>(
      (sum, item) => sum + sizeOf(item),
      1 + Math.floor(characters / CHARACTERS_A_VALUE),
    );
    return anchor.size;
  };
  sizeOf(root);
  return fault;
}

function tooLarge(name: string, size: number): string {
  return Number.isFinite(size)
    ? `with *${name}, aliases copy more than the limit of ${formatCount(MOST_COPIED_VALUES)} values. Use fewer of them, above all inside anchors.`
    : `*${name} is inside its own anchor, so nesting is past the limit of ${limits.nestingDepth}. Move it out.`;
}
