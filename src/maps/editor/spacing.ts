import type { Size } from "../cells.js";

/** How a designer spaced pictures of one size that are larger than a cell. */
export type Spacing =
  /** Edge to edge. A block with a face stands on a square, and the rest of its picture rises over the cells behind. */
  | { readonly kind: "blocks"; readonly hasFace: boolean }
  /** Over one another, so each is meant for its own cell. */
  | { readonly kind: "overlapping" }
  | { readonly kind: "scattered" };

/** Where those pictures are on a layer, whose cells are numbered row by row. */
interface Placements {
  readonly indexes: readonly number[];
  readonly rowLength: number;
  readonly has: (index: number) => boolean;
  readonly spendSteps: (steps: number) => void;
}

/** How many of the pictures overlap a neighbour, touch one to the side, or touch one only above or below. */
interface Contacts {
  overlapping: number;
  inRows: number;
  inColumns: number;
}

/** `picture` is in cells. */
export function spacingOf(picture: Size, placements: Placements): Spacing {
  const { width, height } = picture;
  const areMost = (count: number): boolean => 2 * count > placements.indexes.length;
  const contacts = contactsOf(picture, placements);
  if (height <= width) {
    // Pictures that are one cell high touch above and below whatever their width means.
    const joins = areMost(contacts.inRows + contacts.inColumns) && (width === height || contacts.inRows > 0);
    if (joins) return { kind: "blocks", hasFace: false };
    return { kind: areMost(contacts.overlapping) ? "overlapping" : "scattered" };
  }

  // Tall pictures that touch may be a row of trees, or the walls on both sides of a corridor.
  // Only blocks touch both ways.
  const runBothWays = ({ inRows, inColumns }: Contacts): boolean =>
    areMost(inRows + inColumns) && inRows * inColumns > 0;
  if (contacts.overlapping === 0 && runBothWays(contacts)) return { kind: "blocks", hasFace: false };
  if (width > 1 && runBothWays(contactsOf({ width, height: width }, placements)))
    return { kind: "blocks", hasFace: true };
  return { kind: contacts.overlapping > 0 ? "overlapping" : "scattered" };
}

function contactsOf({ width, height }: Size, { indexes, rowLength, has, spendSteps }: Placements): Contacts {
  const contacts = { overlapping: 0, inRows: 0, inColumns: 0 };
  for (const index of indexes) {
    const column = index % rowLength;
    const across = nearest(
      width,
      (step) => (column >= step && has(index - step)) || (column + step < rowLength && has(index + step)),
    );
    const down = nearest(height, (step) => has(index - step * rowLength) || has(index + step * rowLength));
    spendSteps(across + down);
    if (across < width || down < height) contacts.overlapping++;
    else if (across === width) contacts.inRows++;
    else if (down === height) contacts.inColumns++;
  }
  return contacts;
}

/** The fewest steps at which there is a neighbour, or one more than `most`. */
function nearest(most: number, hasNeighbourAt: (step: number) => boolean): number {
  let step = 1;
  while (step <= most && !hasNeighbourAt(step)) step++;
  return step;
}
