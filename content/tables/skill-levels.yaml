title: Skill levels
key: Score
columns: [Level]
rows:
  0: Skilled
  1: Competent
  2: Professional
  3: Veteran
  4: Master
