title: Create a Roamer
about: Roll a whole character, then swap stats about and change whatever you would rather choose. The two items are only suggestions.
button: Roll a Roamer
steps:
  - ask: stat = each(2d6 for s in stats)
    label: Stats
    range: 2-12
    swap: true
  - let: modifier = each(floor(stat[s] / 3) - 2 for s in stats)
    label: Modifiers
  - let: level = each(lookup(stat_scores, stat[s]).level for s in stats)
    label: Levels
  - let: hit_points = stat.shape * 2
  - ask: occupation = roll(occupations)
  - ask: trait = roll(traits)
    label: Trait (optional)
  - let: skill_budget = stat.mind + stat.knowledge
    label: Skill limit
  - buy: skill
    label: Skills
    from: s for s in skills if s != "Lucidity" and s != "Magic"
    points: min(6, skill_budget)
    choose: 3
    max: 3
  # As text, so that a player can type a name of their own.
  - ask: name = text(roll(names))
  - ask: age = 16 + 5d6
    range: 21-46
  - ask: temperament = roll(temperaments).temperament
  - let: fixation = temperament.fixation
  - let: holy_idea = temperament.holy_idea
  - let: temptation = temperament.temptation
  - let: vice = temperament.vice
  - let: virtue = temperament.virtue
  - ask: ancestry = roll(ancestries).ancestry
  - ask: lucidity = 2 + 1d2
    range: 3-4
  - let: lucidity_level = lookup(skill_levels, lucidity)
  - ask: first_item = text(pick(w for w in weapons if w.rarity == "Common"))
  - ask: second_item = if 1d3 == 1 then "Leather armour" else text(pick(tools))
examples:
  # Six pairs of dice for the stats, then a d66 each for occupation and trait.
  - dice: [1, 1, 2, 3, 4, 4, 4, 5, 6, 6, 3, 4, 3, 4, 2, 6]
    expect: >-
      stat.shape == 8 and hit_points == 16 and skill_budget == 21
      and modifier.might == -2 and modifier.agility == -1 and modifier.knowledge == 2
      and level.mind == "Good" and occupation == "Healer" and trait == "Fearless"
  - given: { stat: { mind: 2, knowledge: 3 } }
    expect: sum(skill) == 5
  - given: { name: Mathal, temperament: Helper, lucidity: 4, skill: { intellectual: 3, social: 2, primal: 1 } }
    expect: name == "Mathal" and vice == "Pride" and lucidity_level == "Master" and skill.social == 2
