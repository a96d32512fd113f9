// Answers and saved state are text by key. A collection has a key for each member, under its own.

/** @import { Budget, Input } from "../generated.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

/**
 * Whether an answer's key is that of this field, or of one of its members.
 * @type {(key: string, field: string) => boolean}
 */
export const isUnder = (key, field) => key === field || key.startsWith(`${field}.`);

/** @type {(answers: AnswerTexts, field: string) => boolean} */
export const isAnswered = (answers, field) => Object.keys(answers).some((key) => isUnder(key, field));

/** @type {(answers: AnswerTexts, keeps: (key: string) => boolean) => AnswerTexts} */
export const filtered = (answers, keeps) => Object.fromEntries(Object.entries(answers).filter(([key]) => keeps(key)));

/** @type {(answers: AnswerTexts, field: string) => AnswerTexts} */
export const without = (answers, field) => filtered(answers, (key) => !isUnder(key, field));

/** @type {(answers: AnswerTexts, fields: string[]) => AnswerTexts} */
export const only = (answers, fields) => filtered(answers, (key) => fields.some((field) => isUnder(key, field)));

/** @type {(one: AnswerTexts, other: AnswerTexts) => string[]} */
export const differing = (one, other) => Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key]);

/**
 * The answers to a point buy, less the fewest points that bring them within its budget.
 * @type {(buy: Input, answers: AnswerTexts) => AnswerTexts}
 */
export function trimmed(buy, answers) {
  /** @type {Budget} */
  const { points, choose, max } = Object(buy.budget);
  const rows = buy.answers.map(([key], index) => ({
    key,
    spent: buy.rows?.includes(index) ? Math.max(Math.min(parseInt(answers[key]) || 0, max), 0) : 0,
  }));
  const mostFirst = () => rows.sort((a, b) => b.spent - a.spent);
  for (const row of mostFirst().slice(choose ?? Infinity)) row.spent = 0;
  for (let total = rows.reduce((sum, { spent }) => sum + spent, 0); total > points; total--) mostFirst()[0].spent--;
  return Object.fromEntries(rows.map(({ key, spent }) => [key, `${spent}`]));
}
