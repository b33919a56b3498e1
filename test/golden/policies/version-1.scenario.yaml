formatVersion: 1
name: Orchard
module: orchard.mjs
map:
  text: |
    t..,,..#k..
    .@.,,..*..>
    w......#...
  legend:
    t: { marker: tree }
    w: { marker: well }
    k: { marker: trap }
depth: 1
players:
  - bot: { name: learned, options: { policy: version-1.policy.json } }
    knowsMap: yes
    loadout: [sage]
    inventory: [{ type: torch }]
groundItems:
  - { item: { type: other, name: key }, position: { x: 5, y: 2 } }
pace: { thinkMs: 500, sneakMetersPerSecond: 2, walkMetersPerSecond: 2 }
end: { afterMs: 60000 }
