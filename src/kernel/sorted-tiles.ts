interface Tile {
  readonly x: number;
  readonly y: number;
}

/** A binary search of tiles that come row by row, as those of a view do. */
export function includesTile(tiles: readonly { readonly position: Tile }[], { x, y }: Tile): boolean {
  let low = 0;
  let high = tiles.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const order = tiles[middle].position.y - y || tiles[middle].position.x - x;
    if (order === 0) return true;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return false;
}
