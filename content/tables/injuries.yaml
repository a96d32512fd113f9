title: Injuries
dice: 2d6
columns: [Injury]
rows:
  2: The backlash strikes you dead.
  3: Your Might falls by ${2+1d3}.
  4: Your Mind falls by 2.
  5: Take 3 from Might, Agility or Shape, whichever you prefer.
  6: Take 2 from Might, Agility or Shape, whichever you prefer.
  7: Take 1 from Might, Agility or Shape, whichever you prefer.
  8: Take 2 from Might, Agility or Shape, whichever you prefer.
  9: Take 3 from Might, Agility or Shape, whichever you prefer.
  10: Your Knowledge falls by 2.
  11: Your Shape falls by ${2+1d3}.
  12: By some wonder, it leaves no mark on you.
