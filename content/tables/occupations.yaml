title: Occupations
dice: d66
grid:
  - [Windwalker, Hunter, Inquisitor, Stalker, Jester, Arachnomaster]
  - [Adept, Valkyrie/Berserker, Mystic, Binder, Spellsword, Warpriest]
  - [Transmuter, Arcanist, Shadowblade, Healer, Chameleon, Stormcaster]
  - [Scavenger, Conjurer, Seer, Mauler, Totemist, Beastmaster]
  - [Spellsinger, Trickster, Soulknife, Outrider, Geomancer, Shadowsmith]
  - [Lorechaser, Shadowstalker, Elementalist, Pathfinder, Doomcaster, Shaman]
