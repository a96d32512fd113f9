// Rewrites the styles that the oldest browsers get wrong and esbuild leaves alone.

import postcss from "postcss";
import parseValue from "postcss-value-parser";

const LINE = /^(none|underline|overline|line-through)$/;
const STYLE = /^(solid|double|dotted|dashed|wavy)$/;
const THICKNESS = /^([\d.]|auto$|from-font$|(calc|min|max|clamp)\()/;

/**
 * Safari before 26.2 drops a shorthand that has more than its line. A `var()` in one is taken for the colour.
 * @param {postcss.Declaration} shorthand
 */
function splitTextDecoration(shorthand) {
  const parts = postcss.list.space(shorthand.value);
  if (parts.length === 1) return;
  for (const value of parts.filter((part) => !LINE.test(part))) {
    const longhand = STYLE.test(value) ? "style" : THICKNESS.test(value) ? "thickness" : "color";
    shorthand.cloneAfter({ prop: `text-decoration-${longhand}`, value });
  }
  shorthand.value = parts.filter((part) => LINE.test(part)).join(" ") || "none";
}

/**
 * Makes `var(--if-light, X)` give X in a light scheme and nothing in a dark one, and `--if-dark` the reverse.
 * @param {postcss.Declaration} scheme
 */
function addSwitches(scheme) {
  const rule = scheme.parent;
  /** @type {(chosen: string) => postcss.Declaration[]} */
  const switches = (chosen) =>
    ["light", "dark"].map((name) => scheme.clone({ prop: `--if-${name}`, value: name === chosen ? "initial" : " " }));
  const [hasLight, hasDark] = ["light", "dark"].map((name) => scheme.value.includes(name));
  scheme.after(switches(hasDark && !hasLight ? "dark" : "light"));
  if (hasLight && hasDark) rule.after(wrap("media", "(prefers-color-scheme:dark)", rule, switches("dark")));
}

/** @type {(name: string, params: string, rule: postcss.Rule, declarations: postcss.NewChild) => postcss.AtRule} */
const wrap = (name, params, rule, declarations) =>
  postcss.atRule({ name, params }).append(rule.clone().removeAll().append(declarations));

/** @type {(value: string) => string} */
function switched(value) {
  const parsed = parseValue(value);
  return parseValue.stringify(parsed.nodes, (node) => {
    if (node.type !== "function" || node.value !== "light-dark") return;
    const [light, dark] = postcss.list.comma(parseValue.stringify(node.nodes)).map(switched);
    return `var(--if-light,${light}) var(--if-dark,${dark})`;
  });
}

/**
 * A browser that has `light-dark()` keeps it, so that it follows a `color-scheme` or a `book.css` of the author's own.
 * The whole rule is repeated, which keeps its declarations in order and compresses to almost nothing.
 * @param {postcss.Rule} rule
 */
function replaceLightDark(rule) {
  if (!rule.some(({ value }) => value?.includes("light-dark(")) || /keyframes$/.test(rule.parent.name)) return;
  rule.after(wrap("supports", "(color:light-dark(red,red))", rule, rule.clone().nodes));
  rule.walkDecls((declaration) => void (declaration.value = switched(declaration.value)));
}

/**
 * @param {string} css with no nested rules
 * @returns {string}
 */
export function lower(css) {
  const sheet = postcss.parse(css);
  sheet.raws = { ...sheet.raws, indent: "", beforeDecl: "", beforeRule: "", beforeOpen: "", beforeClose: "" };
  const rules = [];
  sheet.walkRules((rule) => void rules.push(rule));
  for (const rule of rules) {
    rule.walkDecls("text-decoration", splitTextDecoration);
    replaceLightDark(rule);
    rule.walkDecls("color-scheme", addSwitches);
  }
  return sheet.toString();
}
