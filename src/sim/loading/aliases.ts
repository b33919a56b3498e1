import { type Alias, isAlias, isCollection, isNode, isPair, isScalar } from "yaml";
import { limits } from "../../index.js";
import { formatCount } from "../words/format.js";

/** The most values that aliases may add to a file when they are expanded. */
const MOST_COPIED_VALUES = 1_000_000;
/** Each alias itself counts as this many values, since the parser searches all earlier nodes to resolve it. */
const VALUES_PER_ALIAS = 100;
/** A long string counts as one more value for each this many characters. */
const CHARACTERS_PER_VALUE = 64;

interface AliasFault {
  readonly offset: number;
  readonly message: string;
}

/**
 * Finds the alias at which a document would grow too large, without expanding any. The parser's own guard counts uses
 * and not sizes: it refuses a hundred uses of a small anchor, but lets a billion empty lists through.
 */
export function findAliasFault(root: unknown): AliasFault | undefined {
  /** An anchor's size is infinite until its node ends, which catches an alias inside its own anchor. */
  const anchors = new Map<string, { size: number }>();
  let copied = 0;
  let fault: AliasFault | undefined;

  const sizeOfAlias = ({ source, range }: Alias): number => {
    const size = VALUES_PER_ALIAS + (anchors.get(source)?.size ?? 0);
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
      1 + Math.floor(characters / CHARACTERS_PER_VALUE),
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
