# yaml-language-server: $schema=../../.vscode/rollbook.schema.json
format: 1
title: Keepsakes
dice: d66
layout: grid
rows:
  11: Bent key
  12: Brass button
  13: Candle stub
  14: Chipped cup
  15: Clay whistle
  16: Copper ring
  21: Cracked lens
  22: Dried rose
  23: Empty locket
  24: Faded map
  25: Fish hook
  26: Glass eye
  31: Goose quill
  32: Horn comb
  33: Iron nail
  34: Ivory die
  35: Jar of soil
  36: Knotted cord
  41: Lock of hair
  42: Lone glove
  43: Milk tooth
  44: Old coin
  45: Painted egg
  46: Pressed fern
  51: Red ribbon
  52: River stone
  53: Sealed letter
  54: Seed pouch
  55: Silver thimble
  56: Snail shell
  61: Tin soldier
  62: Tiny bell
  63: Torn flag
  64: Wax seal
  65: Wooden spoon
  66: ${1d6+1} marbles
