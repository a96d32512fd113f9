title: The midlands
about: Step to a neighbouring hex. A mark is a spell in reserve.
terrains: terrains
legend:
  P: { name: Plain, color: "#dfe3b4" }
  H: { name: Hills, color: "#cdc08e" }
  F: { name: Forest, color: "#92b286" }
  M: { name: Mountains, color: "#b1a8a0" }
  C: { name: City, color: "#d9a08a" }
  S: { name: Sanctuary, color: "#f6efe2" }
  D: { name: Desert, color: "#efd9a2" }
  A: { name: Waste, color: "#d2c7bd" }
  X: { name: Chasm, color: "#998a88" }
  N: { name: Necropolis, color: "#b7a6c6" }
  R: { name: River, color: "#a5cbe0" }
  L: { name: Lake, color: "#86b1d3" }
  W: { name: Swamp, color: "#9fbfb2" }
  B: { name: Bridge, color: "#c5d6e2" }
map: |
  M M M M H F F F F H H A A A
  M S R M H F F S F H A A X A
  M H R H F F F F P H A X N A
  H H R B P P F P P C H X A D
  H P P C R R P P P P H X D D
  F P P P P P B L P P H D D D
  F F P N P C L L L P P D C D
  F F F P P P W L R B P D D S
  F S F H P P P P C P R P D D
  F F H H H P F F P P R W P D
  H H X X H P P F P P B W W P
  M H H X A H C P P W R R W N
  M M H A A N H P S W W R L W
  M . M . A . H . P . W . L .
start: F7
names:
  B2: Springhead
  H2: Owl Chapel
  M3: Cinder Tombs
  D4: Yawning Arch
  J4: Lantern
  D5: Drowse
  L5: The Long Sigh
  G6: Moth Bridge
  D7: Quiet Acre
  F7: Vesper
  H7: Mirrormere
  M7: Glass
  J8: Tollgate
  N8: Last Well
  B9: Moss Abbey
  I9: Eiderdown
  D11: The Stumble
  K11: Heron Bridge
  G12: Matins
  N12: Sunken Vaults
  F13: Old Kings
  I13: Reed Shrine
state:
  dream_points: { start: 12, range: 0-99 }
  fatigue: { start: 0, range: 0-99 }
steps:
  - if: trance.stage == "Free"
    then:
      - run: arrive
    else:
      - set: position = previous
        show: false
      - if: trance.stage == "Below"
        then:
          - say: You are in your body. Press **Ascend** to go on.
        else:
          - say: You cannot leave ${position} yet. Settle it under **Carry on**.
# In each example the first die picks the default hex, and the second is the d7.
examples:
  - { given: { hex: F8 }, dice: [1, 6], expect: position == "F8" and trance.stage == "Free" }
  - given: { hex: F8 }
    dice: [1, 7, 21, 2, 3]
    expect: trance.met == "Dream Smuggler" and trance.strength == 5 and trance.stage == "Facing"
  - given: { position: F8, hex: F7 }
    dice: [1, 7, 21, 2, 3]
    expect: trance.met == "Dream Messenger"
  - { given: { hex: G7 }, dice: [1, 1], expect: trance.stage == "Wading" }
  - { given: { position: F6, hex: G6 }, dice: [1, 1], expect: trance.stage == "Free" }
  - { given: { hex: F8, stage: Below }, expect: position == "F7", says: Ascend }
  - { given: { hex: F8, stage: Held, met: Reflection of an Ancient Dream }, expect: position == "F7" }
