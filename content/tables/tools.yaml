title: Some tools
key: Tool
columns: [Adds 1 when you]
rows:
  Bandages and salve: Tend the hurt
  Crowbar: Force a door or a lid
  Lantern: Search in the dark
  Lockpicks: Open what is not yours
  Rope: "Climb, haul or tie"
  Spyglass: Keep watch from afar
