title: Accidents
dice: d66
columns: [Accident]
rows:
  11, 22, 33, 44, 55, 66: Lucidity/Magic Loss
  12-16, 21, 23-26, 31-32, 41-42, 51-52, 61-62:
    accident: Mutation
    then: mutations
  34-36, 43, 45-46, 53-54, 56, 63-65:
    accident: Injury
    then: injuries
