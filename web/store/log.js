// The reader's recent results, kept across the book's pages.

import * as Saved from "./saved.js";

const MOST = 200;

/** Oldest first. */
export const entries = () => Saved.get("log") ?? [];

/** @type {(result: {title: string, text: string, id?: string}) => void} */
export const add = ({ title, text, id }) =>
  Saved.set("log", [...entries(), { title, text, time: Date.now(), id }].slice(-MOST));

export const clear = () => Saved.set("log", null);
