title: Ancestries
dice: d66
repeats: true
columns:
  Ancestry: peoples
grid:
  - [Atlantean, Lemurian, Egyptian, Sumerian, Japanese, European]
  - [Atlantean, Lemurian, Egyptian, Sumerian, Japanese, European]
  - [Atlantean, Lemurian, Lemurian, Sumerian, Japanese, Indian]
  - [Atlantean, Lemurian, Lemurian, Sumerian, Japanese, Indian]
  - [Atlantean, Atlantean, Lemurian, Egyptian, European, Indian]
  - [Atlantean, Atlantean, Lemurian, Egyptian, European, Indian]
