title: The peoples of Dromar
key: Ancestry
columns: [Standing, Known for]
rows:
  Atlantean: [Ruling, "Cool, lordly manners"]
  Lemurian: [Ruling, Bright cosmetics and intricately painted skin]
  Egyptian: [Notable, "Public office, and the dress and gods of the old country"]
  Sumerian: [Notable, "Official posts, and faithfulness to ancient rites"]
  Japanese: [Common, "Farming; a few are as rich as notables, though never their equals"]
  Indian: [Common, Modest livings in Zissent Side and the southern suburbs]
  European: [Common, Living among their Indian neighbours and marrying them]
