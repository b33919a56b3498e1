import { atHeightOf, type Offset, type Position, tileNumber } from "./position.js";

// A round body among square obstacles. It moves in short strides, and each stride is clipped so that the body comes no
// closer to an obstacle than its radius. Nothing ever pushes the body, so it never goes faster than it meant to.

type TileTest = (x: number, y: number) => boolean;

/** Short enough that a body rolls smoothly round a corner. */
const STRIDE_TILES = 0.1;
/** Farther than across the largest map. */
const LONGEST_WALK_TILES = 8192;
/** Rounding must not make a body stick to the wall that it slides along. */
const SLACK = 1e-12;

/** An obstacle nearby. A stride may go at most `gap` towards it, which is the direction of the unit vector (x, y). */
interface Contact extends Offset {
  readonly gap: number;
  readonly tile: Position;
}

/** Where a walk by `by` ends. `onPress` is told of each solid tile that holds the body back. */
export function slideAmong(
  isSolid: TileTest,
  from: Position,
  by: Offset,
  radius: number,
  onPress?: (tile: Position) => void,
): Position {
  const tiles = Math.sqrt(by.x * by.x + by.y * by.y);
  const strides = Math.ceil(tiles / STRIDE_TILES);
  const stride = { x: by.x / strides, y: by.y / strides };
  let { x, y } = from;
  let isFree = true;
  for (let count = 0; count < strides; count++) {
    const contacts = contactsAt(isSolid, x, y, radius);
    for (const contact of contacts) if (oversteps(stride, contact)) onPress?.(contact.tile);
    const allowed = nearestAllowed(stride, contacts);
    const isStuck = allowed !== stride && Math.abs(allowed.x) + Math.abs(allowed.y) <= SLACK;
    const isSpent = count * STRIDE_TILES > LONGEST_WALK_TILES;
    if (isStuck || isSpent || !canEnter(isSolid, x, y, x + allowed.x, y + allowed.y)) return atHeightOf(from, x, y);
    x += allowed.x;
    y += allowed.y;
    isFree &&= allowed === stride;
  }
  // A walk that met nothing ends at the exact sum, without the rounding of its strides.
  const isExact = isFree && canEnter(isSolid, x, y, from.x + by.x, from.y + by.y);
  return isExact ? atHeightOf(from, from.x + by.x, from.y + by.y) : atHeightOf(from, x, y);
}

/** The obstacles among the eight tiles round the body. Its own tile is none, so whoever is walled in can walk out. */
function contactsAt(isSolid: TileTest, x: number, y: number, radius: number): Contact[] {
  const [tileX, tileY] = [tileNumber(x), tileNumber(y)];
  const contacts: Contact[] = [];
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if ((dx === 0 && dy === 0) || !isSolid(tileX + dx, tileY + dy)) continue;
      // The corner of a tile in a straight wall is hidden by its neighbour, and would only snag the body.
      if (dx !== 0 && dy !== 0 && (isSolid(tileX + dx, tileY) || isSolid(tileX, tileY + dy))) continue;
      const across = dx === 0 ? 0 : Math.abs(tileX + dx / 2 - x);
      const down = dy === 0 ? 0 : Math.abs(tileY + dy / 2 - y);
      const distance = Math.sqrt(across * across + down * down);
      if (distance >= radius + STRIDE_TILES) continue;
      // A body whose centre is on the very edge of the tile has no distance to take a direction from.
      const unit = dx !== 0 && dy !== 0 ? Math.SQRT1_2 : 1;
      contacts.push({
        x: dx * (distance === 0 ? unit : across / distance),
        y: dy * (distance === 0 ? unit : down / distance),
        gap: Math.max(0, distance - radius),
        tile: { x: tileX + dx, y: tileY + dy },
      });
    }
  }
  return contacts;
}

function oversteps({ x, y }: Offset, contact: Contact): boolean {
  return x * contact.x + y * contact.y > contact.gap + SLACK;
}

/**
 * The allowed stride that is nearest to `wanted`: that itself,
 * a slide along one obstacle, or a move into the corner of two.
 */
function nearestAllowed(wanted: Offset, contacts: readonly Contact[]): Offset {
  const isAllowed = (stride: Offset): boolean => !contacts.some((contact) => oversteps(stride, contact));
  if (isAllowed(wanted)) return wanted;
  const miss = ({ x, y }: Offset): number => (x - wanted.x) * (x - wanted.x) + (y - wanted.y) * (y - wanted.y);
  return contacts
    .flatMap((contact, index) => [
      along(contact, wanted),
      ...contacts.slice(0, index).flatMap((other) => meet(contact, other)),
    ])
    .filter(isAllowed)
    .reduce((best, stride) => (miss(stride) < miss(best) ? stride : best), { x: 0, y: 0 });
}

function along(contact: Contact, wanted: Offset): Offset {
  const excess = wanted.x * contact.x + wanted.y * contact.y - contact.gap;
  return { x: wanted.x - excess * contact.x, y: wanted.y - excess * contact.y };
}

/** The stride that ends against both obstacles. There is none if they are parallel. */
function meet(a: Contact, b: Contact): Offset[] {
  const sine = a.x * b.y - a.y * b.x;
  if (Math.abs(sine) <= SLACK) return [];
  return [{ x: (a.gap * b.y - a.y * b.gap) / sine, y: (a.x * b.gap - a.gap * b.x) / sine }];
}

/** A last check that a stride enters no solid tile. It matters only where rounding carries a centre across an edge. */
function canEnter(isSolid: TileTest, fromX: number, fromY: number, toX: number, toY: number): boolean {
  const [lastX, lastY, x, y] = [tileNumber(fromX), tileNumber(fromY), tileNumber(toX), tileNumber(toY)];
  if (x === lastX && y === lastY) return true;
  return !isSolid(x, y) && (x === lastX || y === lastY || !isSolid(x, lastY) || !isSolid(lastX, y));
}
