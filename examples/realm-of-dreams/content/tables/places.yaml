title: The way home
key: From
columns: { Modifier: number, You reach: text }
rows:
  Your own Panorama: [—, The waking world]
  Another's Panorama: [-2, Your own Panorama]
  The open Realm: [—, Your own Panorama]
  Another Outer Realm: [—, The open Realm]
