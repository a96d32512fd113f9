title: Terrains
key: Terrain
columns: [Water, On this map]
rows:
  Plain: [Dry, Open grass down the middle of the country]
  Hills: [Dry, The rim of the river valley]
  Forest: [Dry, Two great woods and a copse]
  Mountains: [Dry, The corners of the west]
  City: [Dry, "Six of them, half beside the water"]
  Sanctuary: [Dry, Five lonely shrines]
  Desert: [Dry, Dunes along the eastern edge]
  Waste: [Dry, Ash and broken stone]
  Chasm: [Dry, One rift in the north-east and one in the south-west]
  Necropolis: [Dry, Four towns of tombs]
  River: [Wet, From the north-western peaks to the south-eastern shore]
  Lake: [Wet, "One at the heart, one at the river's end"]
  Swamp: [Wet, Mostly the delta]
  Bridge: [Bridged, Four crossings]
