# What the other procedures remember between presses. Running it brings the dreamer down.
title: Coming down
state:
  stage: { start: Free, choices: [Below, Free, Facing, Held, Wading] }
  met:
    start: lookup(encounter-kinds, "Dream Messenger")
    label: Last encounter
  strength: { start: 0, label: Its strength }
  met_at:
    start: lookup(midlands, "F7")
    label: Its hex
  # One is enough: the dreamer cannot ascend anywhere else.
  is_waiting: { start: false, label: It waits }
  messenger_reach: 0
steps:
  - { set: stage = "Below", show: false }
  - { set: messenger_reach = 0, show: false }
  - say: You are back in your body. Your next ascent starts at ${midlands.position}.
