title: Encounter chance by party
key: Party
columns: { Chances in six: number }
rows:
  Dreamers alone: 1
  With a wagon, ship or NPC group: 2
  With a caravan, herd, horde or army: 3
