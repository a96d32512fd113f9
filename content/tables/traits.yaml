title: Traits
dice: d66
repeats: true # Classy is both 33 and 36 in the original.
grid:
  - [Hilarious, Jittery, Foolish, Ritzy, Lethal, Hideous]
  - [Puny, Literate, Pure, Sneaky, Weary, Fearless]
  - [Clumsy, Mushy, Classy, Disillusioned, Witty, Classy]
  - [Gentle, Fierce, Greedy, Ruthless, Whimsical, Greasy]
  - [Ill-fated, Wacky, Craven, Wise, Rude, Judicious]
  - [Quaint, Spiritual, Quixotic, Elfin, Wandering, Cheerful]
