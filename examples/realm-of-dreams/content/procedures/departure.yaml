title: Depart
button: Work out
steps:
  - { ask: die = 5, label: Your roll, range: 0-100 }
  - let: total = die + dreamer.willpower + dreamer.lucid - 5
    label: Your total
  - success: total >= dreamer.target
  - if: total >= dreamer.target
    then:
      - say: You stand in the open Realm, next to your Panorama.
    else:
      - let: wait = max(0, 10 - dreamer.willpower)
        label: Minutes until you may try again
examples:
  - { given: { die: 9 }, expect: total == 9, says: open Realm }
  - { given: { die: 8 }, expect: total == 8 and wait == 7 }
