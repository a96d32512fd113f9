title: Create a creature
about: Choose a size, and the dice give it a body.
button: Roll a creature
steps:
  - ask: size = sizes.medium
  - let: might = roll(size.might)
  - let: agility = max(roll(size.agility), 0)
  - let: shape = roll(size.shape)
  - let: hit_points = shape * 2
  - let: might_modifier = floor(might / 3) - 2
  - let: agility_modifier = floor(agility / 3) - 2
  - let: shape_modifier = floor(shape / 3) - 2
  - say: It is wounded at ${ceil(hit_points / 3)} damage, and severely wounded at ${ceil(hit_points * 2 / 3)}.
examples:
  - given: { size: Large }
    dice: [4, 5, 6, 3, 3, 2, 4, 4]
    expect: might == 15 and agility == 8 and hit_points == 20 and might_modifier == 3
    says: wounded at 7 damage, and severely wounded at 14
  - given: { size: Colossal }
    dice: [6, 6, 6, 6, 6, 6, 1, 1, 3, 3, 3, 3, 3, 3]
    expect: might_modifier == 10 and agility == 0 and shape == 18
