import type { Terrain } from "wardlight";
import { oval, type Sprite } from "./paint.js";

// Figures face right, and stand at about y = 12.

export const SHADOW: Sprite = [["#0007", oval(0, 12, 11, 4)]];

export const HERO: Sprite = [
  ["#23202b", "M-5 8h4v5h-4ZM1 8h5v5h-5Z"],
  ["#2f7f9b", "M-10 10C-9 1-6-5 0-6C6-5 8 2 8 10Q0 13-10 10Z"],
  ["#215a75", "M-10 10C-9 1-6-5 0-6C-3 0-4 6-3 11.5Z"],
  ["#e0523f", "M-6-4Q0 0 6-4L6-1Q0 3-5 0L-11 3L-10-2Z"],
  ["#45a3bd", "M-7.5-8C-8-13-7-17-9-20C2-21 8-15 7.5-8C7-2-7-2-7.5-8Z"],
  ["#14202e", oval(2, -9, 4.8, 4.4)],
  ["#ffe9c4", oval(0.6, -9, 1, 1.4) + oval(4.2, -9, 1, 1.4)],
];

const GOBLIN: Sprite = [
  ["#4f7a2e", "M-5 8h3v5h-4ZM2 8h3l1 5h-4Z"],
  ["#7d4f2a", "M-6-1h12l1 11l-3-1.5l-3 2l-3-2l-5 1.5Z"],
  ["#3c2616", "M-6.5 4h13v2h-13Z"],
  ["#6c9e38", "M-4-9L-15-12L-6-2ZM4-9L14-13L6-2Z"],
  ["#8cbf48", oval(0, -5.5, 7, 6) + oval(8, 3, 2.2)],
  ["#ffe14d", "M-3.5-8L.5-6.5L-2.5-4.5ZM6-8L2.5-6.5L5-4.5Z"],
  ["#2a1a10", "M-2-2.8H5Q1.5.5-2-2.8Z"],
];

const ORC: Sprite = [
  ["#33261c", "M-7 7h5v6h-6ZM2 7h5l1 6h-6Z"],
  ["#5f7f52", `M-10-6h20l-2 14h-16Z${oval(-10, 2, 3, 5)}${oval(10, 2, 3, 4)}`],
  ["#6b3b24", "M-8 4h16v6h-16ZM-8-6l3-1L8 4H3Z"],
  ["#77747a", `${oval(-9, -5, 5, 3.5)}M-12-7l-1-6l5 5Z`],
  ["#7c9f68", oval(1, -10, 7, 6.5)],
  ["#20180f", "M-3-15q2-8 7-4l0 3ZM-3-7.5h9v2h-9Z"],
  ["#ff6a3c", "M-3-13L1-11.5L-2-10ZM7-13L3-11.5L6-10Z"],
  ["#fff4da", "M-3.5-5.5l.5-4.5l2 4.5ZM4.5-5.5l2-4.5l.5 4.5Z"],
];

const GUARD: Sprite = [
  ["#55596a", "M-6 7h5v6h-5ZM1 7h5v6h-5Z"],
  ["#9aa0b2", `M-8-6h16v14h-16Z${oval(9, 2, 2.6)}`],
  ["#a82f35", "M-4-6h9v16l-4.5 2l-4.5-2ZM0-17C-2-25-10-24-12-16C-8-20-4-19-2-15Z"],
  ["#c5cad8", "M-6-5V-12C-6-20 7-20 7-12V-5Z"],
  ["#181822", "M-2-13H7v2H4v5H2v-5H-2Z"],
  ["#d9ac4e", "M-15-4h11v8q0 5-5.5 8q-5.5-3-5.5-8Z"],
  ["#7c2329", "M-13.5-2.5h8v6.5q0 4-4 6q-4-2-4-6Z"],
];

const LURKER: Sprite = [
  ["#5b4390", "M-6 2L-13-3L-17 12L-12 2L-6 6ZM6 2L13-3L17 12L12 2L6 6ZM-4 6L-9 13L-2 9ZM4 6L9 13L2 9Z"],
  ["#45307a", "M-11 5C-13-3-9-7-10-14L-4-9L-1-16L2-9L9-14C8-7 13-3 11 5C8 12-8 12-11 5Z"],
  ["#1a1030", oval(1.5, 1, 8, 6.5)],
  ["#b8ff6a", `M-5-3L0-.5L-4 1ZM8-3L3-.5L7 1Z${oval(1.5, -3.5, 1)}`],
  ["#f4f0ff", "M-2.5 3.5h2l-1 3ZM.5 4h2l-1 3ZM3.5 3.5h2l-1 3Z"],
];

const MONSTERS: Readonly<Record<string, Sprite | undefined>> = { guard: GUARD, orc: ORC, lurker: LURKER };

export function monsterSprite(kind: string): Sprite {
  return MONSTERS[kind] ?? GOBLIN;
}

export const LANTERN: Sprite = [
  ["#3a3038", "M-1-8h2v2l3 2v9h-8v-9l3-2Z"],
  ["#fff0b0", "M-2.7-3h5.4v6.5h-5.4Z"],
];

export const KEY: Sprite = [
  ["#ffd45e", `${oval(-6, 0, 5.5)}M-2-1.6h14v7h-3v-3.8h-2v2.8h-2.5v-2.8h-6.5Z`],
  ["#4a3410", oval(-6, 0, 2.3)],
];

export const ALARM: Sprite = [["#ffe9a8", `M-1.6-37h3.2l-.7 7h-1.8Z${oval(0, -27, 1.3)}`]];

export function ghostSprite(shroud: string, eyes: string): Sprite {
  return [
    [shroud, "M-10-8C-10-23 10-23 10-8L16-1L10 0L10 11L6 7L2 14L-2 8L-7 15L-9 8L-14 11L-10 0L-16-2Z"],
    [eyes, oval(-2.5, -10, 2.2, 3.2) + oval(4.5, -10, 2.2, 3.2) + oval(1, -2, 1.8, 3)],
  ];
}

/** Its head is at the origin, where the flame goes. */
export const TORCH: Sprite = [
  ["#8a5a30", "M-1.5 0h3l-.5 15h-2Z"],
  ["#3a2a20", "M-2.8-1h5.6l-.8 5h-4Z"],
];

export const FLAME: Sprite = [
  ["#ff7a24", "M0 2C-7 1-5-6-2-9C-1-11-1-13 0-15C2-10 5-8 5-3C5 0 3 2 0 2Z"],
  ["#ffcf4f", "M0 1.5C-4 1-3-4 0-9C3-4 4 1 0 1.5Z"],
  ["#fffbe6", oval(0, -1, 1.6, 2.6)],
];

export const CRUCIFIX: Sprite = [
  ["#a8792c", "M-2.5-14h5v6h6v5h-6v9h3v3h-11v-3h3v-9h-6v-5h6Z"],
  ["#ffe29a", "M-1.2-12.8h2.4v6h6v2.5h-6v10h-2.4v-10h-6v-2.5h6Z"],
];

export const FOOTPRINT: Sprite = [
  ["#c6ffb0", `${oval(4, -4, 4, 2.2) + oval(-2.5, -4, 2, 1.7) + oval(-3, 4, 4, 2.2) + oval(-9.5, 4, 2, 1.7)}`],
];

const CLOSED_DOOR: Sprite = [
  ["#2b1c12", "M-16-16h32v32h-32Z"],
  ["#a8703c", "M-13-14h8v30h-8ZM-4-14h8v30h-8ZM5-14h8v30h-8Z"],
  ["#45424a", "M-13-8h26v3h-26ZM-13 8h26v3h-26Z"],
  ["#f0c860", oval(8, 1.5, 2)],
];

const OPEN_DOOR: Sprite = [["#8a5a30", "M-16-16h4v4h-4ZM12-16h4v4h-4ZM-16 12h4v4h-4ZM12 12h4v4h-4Z"]];

const LOCKED_DOOR: Sprite = [
  ["#1c1e28", "M-16-16h32v32h-32Z"],
  ["#aab4cc", "M-13-14h26v30h-26Z"],
  ["#5c6480", "M-13-9h26v3h-26ZM-13 9h26v3h-26ZM-5-14h1v30h-1ZM4-14h1v30h-1Z"],
  ["#ffd45e", "M-6-4h12v11h-12Z"],
  ["#1c1e28", `${oval(0, 0, 2)}M-1 0h2v5h-2Z`],
];

export const DOORS: Readonly<Partial<Record<Terrain, Sprite>>> = {
  closedDoor: CLOSED_DOOR,
  openDoor: OPEN_DOOR,
  lockedDoor: LOCKED_DOOR,
};

export const PILLAR: Sprite = [
  ["#4a4546", oval(0, 9, 15, 8)],
  ["#958d88", oval(0, 6.5, 15, 8)],
  ["#b9b0a8", "M-11-13h22V6a11 6 0 0 1-22 0Z"],
  ["#7b7472", "M-7-13h1.5V11L-7 10.5ZM-1-13h2V12h-2ZM5.5-13H11V6q0 3.5-5.5 5Z"],
  ["#d8d0c6", oval(0, -13, 13.5, 7.5)],
  ["#a59c96", oval(0, -13.5, 11, 5.5)],
];

export const WARDROBE: Sprite = [
  ["#4a2a1a", "M-14-18h28v32h-28Z"],
  ["#b07844", "M-15-20h30v4h-30ZM-12-14h11v26h-11ZM1-14h11v26h-11Z"],
  ["#8a5630", "M-10-11h7v9h-7ZM3-11h7v9h-7ZM-10 2h7v8h-7ZM3 2h7v8h-7Z"],
  ["#ffd878", oval(-2.5, 0, 1.2) + oval(2.5, 0, 1.2)],
];

const STAIRS: Sprite = [
  ["#08080e", "M-14-14h28v28h-28Z"],
  ["#fff", "M-13 8h26v5h-26Z"],
  ["#c4c8dc", "M-11 1.5h22v5h-22Z"],
  ["#868aa4", "M-9-4.5h18v4.5h-18Z"],
  ["#4a4e66", "M-7-10h14v4h-14Z"],
];

/** By the name of the marker that they stand on. */
export const DECOR: Readonly<Record<string, Sprite | undefined>> = {
  exit: STAIRS,
  stairs: STAIRS,
  sconce: [
    ["#17121a", "M-8 1h16q0 7-5 8v6h-6v-6q-5-1-5-8Z"],
    ["#f0c060", "M-6.5 2.5h13q-1 5-5 5.5v6h-3v-6q-4-.5-5-5.5Z"],
  ],
  key: [
    ["#c9a66a", "M0-17L17 0L0 17L-17 0Z"],
    ["#6a2c44", "M0-14L14 0L0 14L-14 0Z"],
  ],
  bones: [
    ["#e9e0c8", `${oval(-4, -3, 4.5, 4)}M-6.5 0h5v3h-5ZM0 8L11 2l1 2L1 10ZM3 1l8 9l-1.5 1.5l-8-9Z`],
    ["#2a2622", oval(-5.8, -3, 1.2) + oval(-2.2, -3, 1.2)],
  ],
  bell: [
    ["#0003", oval(0, 0, 13)],
    ["#d0a85a", "M-7 5C-4 2-6-7 0-7C6-7 4 2 7 5ZM-2 6h4q-2 4-4 0Z"],
  ],
  mushrooms: [
    ["#c8f4ee", "M-5-2h2.5v10h-2.5ZM4 3h2v7h-2ZM-11 6h1.5v4h-1.5Z"],
    ["#5ff5e4", "M-11-1C-10-11 3-11 3.5-1ZM0 4C1-3 9-3 10 4ZM-13.5 7C-13 2-7.5 2-7 7Z"],
  ],
  candles: [
    ["#8a6a30", oval(0, 8, 9, 3.5)],
    ["#fff3d8", "M-6-1h3v9h-3ZM-1.5-6h3.5v15h-3.5ZM3.5 1h3v7h-3Z"],
    ["#ffc850", oval(-4.5, -3.5, 1.3, 2.4) + oval(0.2, -9, 1.5, 2.8) + oval(5, -1.5, 1.3, 2.4)],
  ],
  table: [
    ["#3c2414", "M-16-13h32v28h-32Z"],
    ["#b98450", "M-16-16h32v26h-32Z"],
    ["#f2ead8", oval(0, -3, 6, 5)],
    ["#cfc4ac", oval(0, -3, 3.5, 2.8)],
  ],
};
