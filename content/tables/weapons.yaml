title: Weapons
key: Weapon
columns:
  Kind: text
  Stat: stats
  Rarity: text
  Bonus: number
rows:
  Battle axe: [Bludgeoning, Might, Uncommon, +1]
  Mace: [Bludgeoning, Might, Uncommon, +1]
  War hammer: [Bludgeoning, Might, Uncommon, +2]
  Arming sword: [Slashing, Might, Common, +1]
  Dagger: [Slashing, Might, Common, "-"]
  Estoc: [Slashing, Might, Uncommon, +1]
  Falchion: [Slashing, Might, Rare, +1]
  Katana: [Slashing, Might, Rare, +3]
  Knife: [Slashing, Might, Common, "-"]
  Longsword: [Slashing, Might, Uncommon, +2]
  Rapier: [Slashing, Might, Common, +1]
  Sabre: [Slashing, Might, Common, +1]
  Shortsword: [Slashing, Might, Common, +1]
  Glaive: [Polearm, Might, Rare, +1]
  Halberd: [Polearm, Might, Uncommon, +1]
  Lance: [Polearm, Might, Common, +1]
  Pike: [Polearm, Might, Common, +1]
  Swordstaff: [Polearm, Might, Rare, +1]
  War scythe: [Polearm, Might, Rare, +1]
  Longbow: [Bow, Agility, Common, +1]
  Crossbow: [Bow, Agility, Uncommon, +2]
  Bombard: [Firearm, Agility, Rare, +3]
  Cannon: [Firearm, Agility, Rare, +4]
  Culverin: [Firearm, Agility, Rare, +1]
  Hand cannon: [Firearm, Agility, Rare, +2]
  Mortar: [Firearm, Agility, Rare, +3]
  Musket: [Firearm, Agility, Uncommon, +2]
  Chakram: [Throwing, Agility, Uncommon, +1]
  Francisca: [Throwing, Agility, Common, +1]
  Kunai: [Throwing, Agility, Rare, +2]
  Shuriken: [Throwing, Agility, Rare, +1]
  Throwing knife: [Throwing, Agility, Common, +1]
  Throwing spear: [Throwing, Agility, Common, +2]
