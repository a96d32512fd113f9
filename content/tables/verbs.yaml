title: Spell verbs
key: Verb
columns: [The spell can]
rows:
  Convey: Carry a thing, or a message, from one place to another
  Feel: Reveal what your senses would miss
  Create: Make something grow, change or mend
  Control: Make something obey you
  Destroy: Sap, harm or shatter
