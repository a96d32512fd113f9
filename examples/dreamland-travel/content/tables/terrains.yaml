title: What each road adds
key: Terrain
columns: { Short road: number, Week: number, Any stretch of it means: text }
rows:
  Pasture or marsh: [+1, +2, No special danger]
  Forest or jungle: [+2, +4, More encounters if you halt there]
  Mountains: [+2, +4, −2 on the failure roll]
  Desert: [+3, +6, Double hunger on a failure]
  Sea or lake: [+3, +6, "A vessel, or a swim"]
