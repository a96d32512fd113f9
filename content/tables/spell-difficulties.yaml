title: Spell difficulties
key: Caster's level
columns:
  Difficulty: difficulties
rows:
  Unskilled: Nearly Hopeless
  Skilled: Very hard
  Competent: Hard
  Professional: Routine
  Veteran: Routine
  Master: Easy
