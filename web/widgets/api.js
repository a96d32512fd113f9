// `Rules`: what a book's own scripts may call, as docs/at-the-table.md promises, and what the shards call.

import { need, program, register } from "./book.js";
import { widgets } from "./mount.js";
import { rollAny } from "./roll.js";

Object.assign(window, { Rules: { roll: rollAny, need: need, program: program, widgets: widgets, register: register } });
