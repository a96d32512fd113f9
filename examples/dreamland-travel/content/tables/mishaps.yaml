title: Wilderness failures
dice: d10
outside: clamp
columns: { Impairment: text, Dreamers: dice, Damage: text }
rows:
  1: [Injured and Exhausted, 1d6, Vehicles destroyed]
  2: [Injured, 1d6, Vehicles destroyed]
  3: [Exhausted, 1d6, Vehicles destroyed]
  4: [Exhausted, 1d6, Vehicles safe]
  5-6: [Injured, 1, Vehicles safe]
  7-8: [Exhausted, 1, Vehicles safe]
  9-10: [Nothing but hunger, —, Vehicles safe]
