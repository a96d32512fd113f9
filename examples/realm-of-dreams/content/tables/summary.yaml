title: The actions at a glance
key: Action
columns: [Test, Resisted by, Result]
rows:
  Awakening: [Willpower, Whatever holds you, One step towards waking]
  Conjuration: [Willpower, The maker of what you counter, A thing or person appears]
  Departure: [Willpower −5, —, You leave your Panorama]
  Dream Attack: [Willpower, —, 3 × Willpower in Essence damage]
  Flight: ["None, or Dexterity", —, 100 × Willpower km/h]
  Search: [Perception, A creature in hiding, You find it]
  Shift: [Willpower, The Panorama's owner, The scene changes]
  Transformation: [Willpower, —, Your shape changes]
