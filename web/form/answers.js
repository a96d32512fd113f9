// Answers and saved state are text by key. A collection has a key for each member, under its own.

/** @import { AnswerTexts } from "../rules/types.js" */

/**
 * Whether an answer's key is that of this field, or of one of its members.
 * @type {(key: string, field: string) => boolean}
 */
export const isUnder = (key, field) => key === field || key.startsWith(`${field}.`);

/** @type {(answers: AnswerTexts, field: string) => AnswerTexts} */
export const without = (answers, field) =>
  Object.fromEntries(Object.entries(answers).filter(([key]) => !isUnder(key, field)));
