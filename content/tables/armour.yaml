title: Armour
key: Armour
columns:
  Damage: number
rows:
  Leather: -1
  Chain: -2
  Plate: -3
