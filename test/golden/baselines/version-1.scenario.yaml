formatVersion: 1
name: Every field of the lab
map:
  oneOf:
    - ["########", "#......#", "#.@..,.#", "#......#", "########"]
    - ["#########", "#...#...#", "#.@.'...#", "#..._...#", "#########"]
  markers: [{ name: exit, position: { x: 1, y: 2 } }]
config:
  hunt: { attemptChancePerSecond: 0.2 }
players:
  - { bot: { name: warden, options: { sageAt: chase } }, loadout: [crucifix, sage, salt], sanity: 0 }
  - { bot: thief }
  - { bot: { name: camper, options: { at: [3, 1] } } }
monsters:
  - { kind: { oneOf: [goblin, bat] }, minDistanceTiles: 3 }
entities:
  - { kind: { oneOf: [demon, spirit, wraith] }, position: { x: 5, y: 2 } }
lights:
  - { holder: { playerId: player-1 }, radius: 5, intensity: 220 }
groundItems:
  - { item: { type: torch, lit: yes } }
objective: [{ nearEntityMs: 10000, withinMeters: 4 }, { identify: true }]
end: { afterMs: 30000 }
