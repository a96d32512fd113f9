title: Cast a spell
about: Casts from the marker's hex, or through a messenger that you have just mastered.
button: Cast
steps:
  - if: trance.stage != "Free"
    then:
      - say: You cannot cast until you are up in the midlands with nothing in your way.
    else:
      - { ask: spell = "A spell", label: Name of the spell, setting: true }
      - ask: site = midlands.position
        label: Cast from
        setting: true
        from: h for h in midlands if distance(h, midlands.position) <= trance.messenger_reach
      - { ask: needs = site.terrain, from: terrains, label: Terrain that it needs, setting: true }
      - { ask: is_held = false, label: Hold it in reserve, setting: true }
      - { ask: casting, label: Your resolution roll, choices: [Not rolled yet, Success, Failure] }
      - if: needs != site.terrain
        then:
          - say: ${site} is ${site.terrain}, and the spell needs ${needs}.
        else:
          - if: is_held and midlands.marks[site] != ""
            then:
              - say: ${site} already holds ${midlands.marks[site]}.
            else:
              - if: casting != "Not rolled yet"
                then:
                  - { set: trance.messenger_reach = 0, show: false }
              - if: casting == "Failure"
                then:
                  - say: ${spell} fails.
              - if: casting == "Success"
                then:
                  - if: is_held
                    then:
                      - set: midlands.marks[site] = if spell == "" then "A spell" else spell
                        show: false
                      - say: ${midlands.marks[site]} waits at ${site}.
                    else:
                      - say: ${spell} takes effect.
examples:
  - { given: { spell: Sleep, casting: Success }, says: Sleep takes effect }
  - { given: { spell: Sleep, casting: Success, is_held: true }, expect: midlands.marks.F7 == "Sleep" }
  - { given: { casting: Failure, is_held: true }, expect: midlands.marks.F7 == "", says: fails }
  - { given: { needs: Forest, casting: Success }, says: "F7 is City, and the spell needs Forest" }
  - { given: { is_held: true, casting: Success, marks: { F7: Fog } }, says: F7 already holds Fog }
  - given: { messenger_reach: 4, site: G10, needs: Forest, casting: Success }
    expect: midlands.position == "F7" and trance.messenger_reach == 0
    says: takes effect
  - { given: { stage: Held }, says: cannot cast }
