title: The peoples of Dromar
key: Ancestry
columns: [Standing, Known for]
rows:
  Atlantean: [Ruling, "Cool, lordly manners"]
  Lemurian: [Ruling, Bright cosmetics and intricately painted skin]
  Egyptian: [Notable, "Public office, and the dress and gods of the old country"]
  Sumerian: [Notable, The same offices and the same loyalty to old ways]
  Japanese: [Common, "Farming; a few are as rich as notables, though never their equals"]
  Indian: [Common, Modest livings in Zissent Side and the southern suburbs]
  European: [Common, "Sharing those streets, and by now most of their families"]
