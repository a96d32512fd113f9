title: The six stats
key: Stat
columns: [Short, Use it to]
rows:
  Might: [MIG, "Lift, shove and hit hard"]
  Agility: [AGI, "Dodge, aim and get there first"]
  Shape: [SHA, "Take a blow, keep going and stay alive"]
  Mind: [MIN, "Reason, judge well and draw on your spirit"]
  Knowledge: [KNO, Recall what study and life have taught you]
  Personality: [PER, "Keep your nerve, win people over and pull rank"]
