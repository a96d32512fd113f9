title: The ten encounters
key: Encounter
columns: { Strength: dice, Mastered: text, Not mastered: text }
rows:
  Dream Messenger:
    strength: 2d4
    mastered: You may cast one spell from any hex within its strength.
    not mastered: It leaves.
  Dream Smuggler:
    strength: 2d4
    mastered: You may ride it to any hex within its strength.
    not mastered: It leaves.
  Dream Flower:
    strength: 1d6
    mastered: Gain dream points equal to its strength.
    not mastered: It wilts.
  Dream Eater:
    strength: 1d6
    mastered: It goes hungry.
    not mastered: Lose dream points equal to its strength.
  Dream Changer:
    strength: 2d6
    mastered: Jump to a hex of your choice with the same terrain, however far.
    not mastered: The referee picks that hex in secret.
  Dream Breaker:
    strength: 2d6
    mastered: Your concentration holds.
    not mastered: You come down.
  Reflection of an Ancient Dream:
    strength: 2d6
    mastered: You are free.
    not mastered: It holds you here, at 1 fatigue a round.
  White Whirlwind:
    strength: 2d6
    mastered: You are free. Win or lose, each try takes 1 fatigue and 1 dream point.
    not mastered: It holds you, and blows you one hex a round.
  Black Whirlwind:
    strength: 2d8
    mastered: You are free. Win or lose, each try takes 1 fatigue and 2 dream points.
    not mastered: It holds you, and blows you two hexes a round.
  Dragon Dream:
    strength: 3d8
    mastered: Gain dream points equal to its strength.
    not mastered: Your sanity is at risk. A total failure brings two Dragon Tails.
