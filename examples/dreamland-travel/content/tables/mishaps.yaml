title: Wilderness failures
dice: d10
outside: clamp
columns: { Dreamers: dice, Impairment: text, Vehicles: text }
rows:
  1: [1d6, Injured and Exhausted, Destroyed]
  2: [1d6, Injured, Destroyed]
  3: [1d6, Exhausted, Destroyed]
  4: [1d6, Exhausted, Safe]
  5-6: [1, Injured, Safe]
  7-8: [1, Exhausted, Safe]
  9-10: [—, Nothing but hunger, Safe]
