# What the other procedures remember between presses. Running it brings the dreamer down.
title: Coming down
state:
  stage: { start: Free, choices: [Below, Free, Facing, Held, Wading] }
  met: lookup(encounter-kinds, "Dream Messenger")
  strength: 0
  met_at: lookup(midlands, "F7")
  # One is enough: the dreamer cannot ascend anywhere else.
  is_waiting: false
  messenger_reach: 0
steps:
  - { set: stage = "Below", show: false }
  - { set: messenger_reach = 0, show: false }
  - say: You are back in your body. Your next ascent starts at ${midlands.position}.
