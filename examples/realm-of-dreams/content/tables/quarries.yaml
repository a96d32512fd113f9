title: Search modifiers
key: Looking for
columns: { Modifier: number, Note: text }
rows:
  Another's Panorama: [-3, ""]
  A loved one's Panorama: [-1, "Your child, parent or partner, say"]
  Your own Panorama: [—, Needs no test]
  A creature: [—, Add its Willpower]
  A Gateway: [-5, ""]
