title: The four attributes
key: Attribute
columns: [What it measures]
rows:
  Body: How strong you are, and how much punishment you can take
  Action: How fast you move, and how steady your hands are
  Mind: How well you think, and how much you remember
  Appeal: How readily people like you and listen to you
