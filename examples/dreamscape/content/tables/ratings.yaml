title: What a score means
key: Score
columns: [Meaning]
rows:
  1: Poor
  2: Below average
  3: Average
  4-6: Above average, more so with each point
  7: World class, and out of a character's reach
