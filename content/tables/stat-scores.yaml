title: Stat scores
key: Score
columns:
  Level: text
  Modifier: number
rows:
  0-2: [Abysmal, -2]
  3-5: [Poor, -1]
  6-8: [Mediocre, 0]
  9-11: [Good, +1]
  12-14: [Great, +2]
  15-17: [Superb, +3]
