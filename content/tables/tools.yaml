title: Some tools
columns: [Tool]
rows:
  - Bandages and salve
  - Crowbar
  - Lantern
  - Lockpicks
  - Rope
  - Spyglass
