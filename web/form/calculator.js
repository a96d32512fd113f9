// A form that throws no dice and changes no state, and so can follow each edit.

import { attempt, flatten } from "./attempt.js";
import { FormRun } from "./run.js";

/** @import { View } from "./types.js" */

export class Calculator extends FormRun {
  /** @returns {View} */
  view() {
    const given = { seed: "0", asks: this.store.form.asks, state: this.state };
    const { events, asks, fault } = attempt(this.start, given);
    const all = flatten(events);
    const end = all.map(({ kind }) => kind).lastIndexOf("ask") + 1;
    return { fields: all.slice(0, end), result: all.slice(end), events, fault, given: { ...given, asks } };
  }
}
