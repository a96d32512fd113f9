title: Spell objects
key: Object
columns: [The spell acts on]
rows:
  Energy: Flame, lightning and forces like them
  Matter: Stone, sea, wind and whatever else can be touched
  Time: Hours and distances, though only those of the Dream
  Mind: Thoughts, memories and feelings
  Body: The flesh of anything that lives
  Soul: The spirit within
