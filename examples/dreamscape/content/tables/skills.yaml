title: The fifteen skills
key: Skill
columns: { Attribute: attributes, Use it to: text }
rows:
  Climbing: [Body, "Scale something, with or without a rope"]
  Melee Combat: [Body, "Punch, kick and grapple"]
  Swimming: [Body, "Stay afloat, and with practice dive and race"]
  Driving: [Action, Keep a car under control when it counts]
  Fire Combat: [Action, Hit a target with any firearm]
  Stealth: [Action, Go unseen and unheard]
  Computers: [Mind, "Search, set up or break into a system"]
  Electronics: [Mind, Work or mend a device]
  Languages: [Mind, Read and get by in a foreign tongue]
  Mechanics: [Mind, Fix an engine or other machine]
  Medicine: [Mind, "Dress a wound, choose a drug or even operate"]
  Observation: [Mind, Catch the detail that others miss]
  Contacts: [Appeal, Call someone who will help]
  Persuasion: [Appeal, "Change a mind by charm, menace or money"]
  Streetwise: [Appeal, Do business in rough company and draw no notice]
