title: Halt at a cairn
button: Roll for an encounter
steps:
  - { ask: party, from: parties }
  - { ask: forest = false, label: In forest or jungle }
  - let: chances = party.chances_in_six + (if forest then 1 else 0)
    label: Chances in six of an encounter
  - { let: die = 1d6, label: Encounter die }
  - success: die > chances
    label: A quiet night
  - if: die > chances
    then:
      - say: Nobody comes.
    else:
      - say: "**An encounter.** Something has found you."
examples:
  - { dice: [1], says: An encounter }
  - { dice: [2], says: Nobody comes }
  - { given: { party: "With a wagon, ship or NPC group" }, dice: [2], says: An encounter }
  - { given: { party: "With a caravan, herd, horde or army", forest: true }, dice: [4], expect: chances == 4, says: An encounter }
