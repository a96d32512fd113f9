// The screen's box that throws any dice.

import { all } from "../page/dom.js";
import * as Dice from "../rules/dice.js";
import { rollAny } from "../widgets/roll.js";

/** @param {HTMLElement} form */
function addDiceBox(form) {
  const [input] = form.getElementsByTagName("input");
  /** @param {string} dice */
  const cast = async (dice) =>
    all("[role=status]", form)[0].replaceChildren(Dice.parse(dice) ? (await rollAny(dice)).node : WORDS.not_dice);
  form.onsubmit = (event) => {
    event.preventDefault();
    cast(input.value.trim() || input.placeholder);
  };
  for (const button of form.getElementsByTagName("button")) if (button.value) button.onclick = () => cast(button.value);
}

all(".cup").forEach(addDiceBox);
